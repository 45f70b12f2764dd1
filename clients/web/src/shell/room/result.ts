/** After a match: how it went, what it earned, and what to do next. */
import type { Ending, Progress, Result } from "@riposte/client";
import { button, row } from "../../kit/controls.ts";
import { closeDialogs, keepKeys } from "../../kit/dialog.ts";
import { type Child, fill, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { until } from "../../kit/lifetime.ts";
import { explain, toast } from "../../kit/toasts.ts";
import { type Someone, standings } from "../players.ts";
import { celebrate } from "../rewards.ts";
import * as words from "../words.ts";
import { gains } from "./gains.ts";
import type { RoomView } from "./view.ts";
import { waysOn, whatFollows } from "./ways.ts";

/** Whoever is still hammering a key or a button should not pick something by it. */
const GRACE_MS = 700;

const JINGLES: Record<string, number[]> = { win: [60, 64, 67, 72, 76], loss: [62, 58, 55, 50] };

/** Made when the seat is taken, since it must hear what happens before it is shown. */
export class Aftermath {
    #known = new Map<number, Someone>();
    #gains = h("div", { class: "gains", role: "status" });
    #invitation = h("p", { class: "challenge", role: "status" });
    /** Rewards would give the outcome away while the stage is still showing it. */
    #withheld?: Progress[] = [];

    constructor(private view: RoomView) {
        const { client, room, signal } = view;
        const meet = () => {
            for (const player of room.roster.players) this.#known.set(player.account, player);
        };
        meet();
        until(
            signal,
            room.on("roster", meet),
            client.on("progress", (progress) => this.#reward(progress)),
            client.on("rematch", ({ room: id, name }) => {
                if (id === room.id) fill(this.#invitation, h("bdi", {}, name), " wants a rematch.");
            }),
            client.on("moving_on", ({ room: id, name }) => {
                if (id !== room.id) return;
                const words = () => [h("bdi", {}, name), " has gone ahead. Continue to join them."];
                fill(this.#invitation, words());
                if (document.querySelector("dialog[open]"))
                    toast(icon("people"), "The party moves on", words());
            }),
            () => this.#release(),
        );
    }

    show(parent: HTMLElement, { result, error }: Ending): void {
        const { client, sound, exit } = this.view;
        const own = result?.players.find(({ account }) => account === client.account?.account);
        const outcome = own?.outcome ?? "none";
        const actions = row(
            result && waysOn(this.view, result, outcome),
            button("Leave", () => exit(), "quiet"),
        );
        const content = result
            ? this.#report(result, outcome)
            : [h("h2", {}, "You are out of this room"), h("p", "muted", explain(error))];
        const panel = h(
            "section",
            { class: "result panel stack", "data-outcome": outcome, "aria-label": "Result" },
            content,
            actions,
        );
        closeDialogs();
        document.exitPointerLock?.();
        parent.append(h("div", "veil", keepKeys(panel)));
        actions.inert = true;
        setTimeout(() => {
            actions.inert = false;
            actions.querySelector("button")?.focus({ preventScroll: true });
        }, GRACE_MS);
        sound.jingle(JINGLES[outcome] ?? [60, 67], 0.12);
        this.#release();
    }

    #report(result: Result, outcome: string): Child {
        const { client, room } = this.view;
        const players = result.players.map((player) => ({
            ...this.#known.get(player.account),
            ...player,
        }));
        const puzzle = room.mode === "puzzle" ? room.state.first("match") : undefined;
        const effort =
            puzzle &&
            words.dotted(words.count(puzzle.moves, "move"), words.count(puzzle.undos, "undo"));
        return [
            h("h2", "verdict", words.verdict(outcome, result.ending)),
            h(
                "p",
                "muted",
                words.aboutEnding(result.ending) || effort,
                result.practice && " Practice earns nothing.",
            ),
            this.#gains,
            !puzzle &&
                players.length > 0 &&
                h("div", "scroller", standings(room.pack, players, client.account?.account)),
            outcome === "win" && whatFollows(this.view, result),
            this.#invitation,
        ];
    }

    #reward(progress: Progress): void {
        const { room } = this.view;
        if (this.#withheld) return void this.#withheld.push(progress);
        if (progress.room === room.id) fill(this.#gains, gains(room.pack, progress));
        celebrate(this.view, room.pack, progress);
    }

    #release(): void {
        const withheld = this.#withheld ?? [];
        this.#withheld = undefined;
        for (const progress of withheld) this.#reward(progress);
    }
}
