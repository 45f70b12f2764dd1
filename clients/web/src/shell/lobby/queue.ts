/** A place in the ranked queue, which follows the player from screen to screen. */
import type { Queueing } from "@riposte/client";
import { button, redraw } from "../../kit/controls.ts";
import { fill, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { until } from "../../kit/lifetime.ts";
import { spinner } from "../../kit/loading.ts";
import { toast } from "../../kit/toasts.ts";
import type { View } from "../app.ts";
import { invitation } from "../invite.ts";
import { linkTo } from "../links.ts";
import { playerTag } from "../players.ts";
import { clock, count, fullName } from "../words.ts";

const heardAt = new WeakMap<Queueing, number>();

export function queueDock({ client, pack, signal }: View): HTMLElement {
    const dock = h("aside", { class: "dock panel stack", "aria-label": "Queue" });
    const waited = h("span");
    let isCancelling = false;
    const cancel = async () => {
        isCancelling = true;
        await client.unqueue().finally(() => {
            isCancelling = false;
        });
    };
    const tick = () => {
        const since = client.queueing && heardAt.get(client.queueing);
        if (since) fill(waited, clock((Date.now() - since) / 1000));
    };
    const draw = () => {
        const { queueing } = client;
        dock.hidden = !queueing;
        if (!queueing) return;
        const { state, rules, size, party, players } = queueing;
        if (!heardAt.has(queueing)) heardAt.set(queueing, Date.now());
        tick();
        const isForming = state === "forming";
        const title = isForming
            ? `Waiting for ${count(size - players.length, "friend")}`
            : "Finding a match";
        const words = [
            h("strong", {}, title),
            h("p", "note", fullName(pack, rules), " · ", waited),
        ];
        redraw(
            dock,
            h("div", "item", spinner(), h("div", "words", words), button("Cancel", cancel)),
            size > 1 &&
                h(
                    "div",
                    "row",
                    players.map((player) => playerTag(pack, player)),
                ),
            isForming && party && invitation(linkTo("party", party), party),
        );
    };
    const timer = setInterval(tick, 1000);
    const stop = client.on("queue", ({ state }) => {
        if (state === "disbanded" && !isCancelling)
            toast(icon("people"), "You are out of the queue.");
        draw();
    });
    until(signal, stop, () => clearInterval(timer));
    draw();
    return dock;
}
