/** A room's chat: a panel to write in, and the latest lines while that is closed. */
import type { ChatLine } from "@riposte/client";
import { busy, button, iconButton, redraw } from "../../kit/controls.ts";
import { keepKeys } from "../../kit/dialog.ts";
import { h } from "../../kit/dom.ts";
import { until } from "../../kit/lifetime.ts";
import { playerTag, type Someone } from "../players.ts";
import type { RoomView } from "./view.ts";

const LINES_MAX = 200;
const GLIMPSES_MAX = 4;
const GLIMPSE_MS = 7000;
const ROOMY = "(min-width: 900px)";

/** The server's mute is for one seat. This one lasts from room to room. */
const muted = new Set<number>();

const lineOf = ({ account, name, seat, text }: ChatLine) =>
    h(
        "p",
        { class: "line", "data-account": account },
        h(
            "b",
            {
                class: "name",
                style: { color: seat < 0 ? "var(--muted)" : `var(--side-${seat % 8})` },
            },
            name,
        ),
        seat < 0 && h("span", "note", " (watching)"),
        " ",
        h("bdi", {}, text),
    );

export class Chat {
    readonly opener = iconButton("Chat", "chat", () =>
        this.#panel.hidden ? this.open() : this.close(),
    );
    readonly element: HTMLElement;

    #input = h("input", {
        "aria-label": "Message",
        placeholder: "Say something",
        maxlength: 500,
        autocomplete: "off",
    });
    #log = h("div", { class: "log", role: "log" });
    #glimpses = h("div", "glimpses");
    #people = h("div", "people");
    #panel: HTMLElement;
    /** Spectators are not in the roster, and are known only by what they say. */
    #speakers = new Map<number, Someone>();

    constructor(private view: RoomView) {
        const { room, signal } = view;
        const send = h("button", { type: "submit", class: "button" }, "Send");
        const form = h("form", "joined", this.#input, send);
        form.addEventListener("submit", (event) => {
            event.preventDefault();
            void busy(send, () => this.#send());
        });
        const head = h(
            "div",
            "item",
            h("h2", "words", "Chat"),
            iconButton("Close chat", "close", () => this.close()),
        );
        this.#panel = keepKeys(
            h(
                "aside",
                { class: "chat panel glass", "aria-label": "Chat", hidden: true },
                head,
                this.#people,
                this.#log,
                form,
            ),
        );
        this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
        this.element = h("div", "contents", this.#glimpses, this.#panel);
        until(
            signal,
            room.on("chat", (line) => this.#hear(line)),
            room.on("roster", () => this.#drawPeople()),
            room.on("ended", () => this.element.remove()),
        );
    }

    open(): void {
        document.exitPointerLock?.();
        this.#show();
        this.#input.focus();
    }

    close(): void {
        this.#panel.hidden = true;
        this.#glimpses.hidden = false;
    }

    /** Where there is room for it beside the ready-up. */
    showUntilPlay(): void {
        if (!matchMedia(ROOMY).matches) return;
        this.#show();
        void this.view.room.next("roster", ({ gathering }) => !gathering).then(() => this.close());
    }

    #show(): void {
        this.#panel.hidden = false;
        this.#glimpses.hidden = true;
        this.opener.classList.remove("unread");
        this.#drawPeople();
        this.#log.scrollTop = this.#log.scrollHeight;
    }

    async #send(): Promise<void> {
        const { room } = this.view;
        const typed = this.#input.value;
        // The server refuses a tab, as it does any control character.
        const text = typed.replace(/\s/g, " ").trim();
        if (text) await room.chat(text);
        if (this.#input.value.startsWith(typed))
            this.#input.value = this.#input.value.slice(typed.length);
        // The fight goes on, and needs the keys back.
        const isFighting = room.mode === "arena" && !room.spectating && !room.roster.gathering;
        if (isFighting || !text) this.close();
    }

    #hear(line: ChatLine): void {
        if (muted.has(line.account)) return;
        const log = this.#log;
        const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
        log.append(lineOf(line));
        if (log.childElementCount > LINES_MAX) log.firstElementChild?.remove();
        if (isAtEnd) log.scrollTop = log.scrollHeight;

        const glimpse = this.#glimpses.appendChild(lineOf(line));
        if (this.#glimpses.childElementCount > GLIMPSES_MAX)
            this.#glimpses.firstElementChild?.remove();
        setTimeout(() => glimpse.remove(), GLIMPSE_MS);

        if (line.account === this.view.client.account?.account) return;
        this.#speakers.set(line.account, line);
        this.#drawPeople();
        this.opener.classList.toggle("unread", !!this.#panel.hidden);
        this.view.sound.jingle([81], 0.03, { volume: 0.1 });
    }

    async #setMuted(account: number, isMuted: boolean): Promise<void> {
        if (isMuted) muted.add(account);
        else muted.delete(account);
        if (isMuted)
            for (const line of this.element.querySelectorAll(`[data-account="${account}"]`))
                line.remove();
        this.#drawPeople();
        await this.view.room.mute(account, isMuted);
    }

    #drawPeople(): void {
        if (this.#panel.hidden) return;
        const { client, room } = this.view;
        const people = new Map(this.#speakers);
        for (const player of room.roster.players)
            if (!player.ai) people.set(player.account, player);
        people.delete(client.account?.account ?? 0);
        const rows = [...people.values()].map((person) => {
            const isMuted = muted.has(person.account);
            const mute = button(
                isMuted ? "Unmute" : "Mute",
                () => this.#setMuted(person.account, !isMuted),
                "quiet small",
            );
            return h("div", "item", h("div", "words", playerTag(room.pack, person)), mute);
        });
        redraw(this.#people, rows);
    }
}
