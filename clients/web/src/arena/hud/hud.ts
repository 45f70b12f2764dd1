/** Everything that is laid over the picture. */
import type { ArenaRoom } from "@riposte/client";
import { Vector3 } from "three";
import { Chronicle } from "../../kit/chronicle.ts";
import { type Child, fill, h } from "../../kit/dom.ts";
import { until } from "../../kit/lifetime.ts";
import type { StageContext } from "../../stage.ts";
import { KEY } from "../action/overlay.ts";
import type { Rig } from "../common/camera.ts";
import type { Frame } from "../common/frame.ts";
import { play } from "../common/noises.ts";
import type { Sides } from "../common/sides.ts";
import type { Command, DeviceName, Grip } from "../controls/device.ts";
import type { Shelf } from "../models/kit.ts";
import { Feed } from "./feed.ts";
import { Hint } from "./hint.ts";
import { Labels } from "./labels.ts";
import { nameOf, refill, write } from "./parts.ts";
import { Scores, secondsUntil } from "./scores.ts";
import { Vitals } from "./vitals.ts";

const SLOW_PING_MS = 150;

export interface Status {
    device: DeviceName;
    grip: Grip;
    hasOverlay: boolean;
    isPictureLost: boolean;
    /** What the button that changes it says. */
    quality: string;
}

/** It takes itself away when its animation ends. */
function fleeting(element: HTMLElement): HTMLElement {
    element.onanimationend = () => element.remove();
    return element;
}

export class Hud {
    readonly element: HTMLElement;
    readonly labels: Labels;

    #vitals: Vitals;
    #scores: Scores;
    #hint: Hint;
    #feed: Feed;
    #chronicle = new Chronicle();
    #herald = h("div", { class: "arena-herald", "aria-live": "polite" });
    #notice = h("div", "arena-notice");
    #wound = h("div", "arena-wound");
    #ping = h("span", { class: "arena-ping", title: "Round trip to the server" });
    #watched = h("span", "arena-watched");
    #key = h("div", "arena-key");
    #overlay: HTMLElement;
    #quality: HTMLElement;

    constructor(
        private context: StageContext<ArenaRoom>,
        rig: Rig,
        private sides: Sides,
        shelf: Shelf,
        obey: (command: Command) => void,
    ) {
        const { room, settings, role, signal } = context;
        const button = (command: Command, title: string, text = "") =>
            h(
                "button",
                { type: "button", title, "aria-label": title, on: { click: () => obey(command) } },
                text,
            );
        this.labels = new Labels(rig, sides);
        this.#vitals = new Vitals(room, shelf, obey);
        this.#scores = new Scores(room, sides);
        this.#feed = new Feed(room, sides, shelf, signal);
        this.#hint = new Hint(settings);
        this.#scores.top.append(this.#chronicle.tallies);
        // From the room and not the scene, so that a slow frame loses none.
        const stop = room.onEvent("signal", ({ signal }) => {
            this.#chronicle.tell(signal);
            play(context.sound, "signal");
        });
        until(signal, stop);
        this.#overlay = button("overlay", "Show the server's hit shapes (O)", "Hit shapes");
        this.#quality = button("quality", "Change the graphics quality");
        const watching = h(
            "div",
            "arena-watching",
            button("previous", "Previous view (Q)", "‹"),
            this.#watched,
            button("next", "Next view (E)", "›"),
        );
        this.element = h(
            "div",
            "arena-hud",
            this.#wound,
            this.labels.element,
            this.#scores.top,
            this.#scores.leaders,
            h(
                "div",
                "arena-side",
                h(
                    "div",
                    "arena-tools",
                    this.#overlay,
                    this.#quality,
                    role !== "replay" && this.#ping,
                ),
                this.#key,
                this.#feed.element,
            ),
            this.#herald,
            this.#notice,
            h(
                "div",
                "arena-bottom",
                this.#chronicle.signals,
                role === "player" ? this.#hint.element : watching,
                this.#vitals.element,
            ),
            this.#scores.board,
        );
    }

    update(frame: Frame, status: Status): void {
        const { room, role } = this.context;
        const { followed, scene, seconds } = frame;
        const exit = room.rules.goal === "exit" ? room.map.exit?.at : undefined;
        this.labels.update(frame, exit && new Vector3(...exit));
        this.#vitals.update(frame);
        this.#feed.update(frame);
        this.#chronicle.show(scene.state, followed?.seat ?? -1);
        this.#scores.update(frame, !!status.grip.scoreboard);
        this.#showNotice(frame, status);
        this.#showTools(status);
        this.#wound.classList.toggle(
            "grave",
            !!scene.self && scene.self.health < scene.self.health_max * 0.3,
        );
        if (role === "player")
            this.#hint.update(status.device, status.grip, !!scene.self?.swing, seconds);
        else
            refill(this.#watched, followed && [followed.side, this.sides.name(followed)], () =>
                followed ? nameOf(followed, this.sides) : "Whole map",
            );
    }

    announce(text: string): void {
        fill(this.#herald, fleeting(h("h2", "", text)));
    }

    wince(): void {
        fill(this.#wound, fleeting(h("i")));
    }

    /** Forgets what was showing, when time has jumped. */
    clear(): void {
        this.labels.clear();

        for (const element of [this.#herald, this.#wound]) fill(element);
    }

    #showTools({ hasOverlay, quality }: Status): void {
        const { client, room } = this.context;
        write(this.#ping, `${Math.max(Math.round(client.ping), 1)} ms`);
        write(this.#quality, quality);
        this.#ping.classList.toggle("slow", client.ping > SLOW_PING_MS);
        this.#overlay.ariaPressed = `${hasOverlay}`;
        refill(
            this.#key,
            hasOverlay && room.corrections,
            () =>
                hasOverlay && [
                    Object.entries(KEY).map(([name, colour]) =>
                        h("span", { style: { color: colour.getStyle() } }, name),
                    ),
                    h("span", "muted", `Corrections: ${room.corrections}`),
                ],
        );
    }

    #showNotice(frame: Frame, { isPictureLost }: Status): void {
        const { room, sound } = this.context;
        const { match, scene } = frame;
        const show = (title: string, detail: string, more?: () => Child) =>
            refill(this.#notice, [title, detail], () => [
                title && [h("h2", "name", title), h("p", "", detail)],
                more?.(),
            ]);
        if (isPictureLost) show("The picture was lost", "Waiting for the browser to bring it back");
        else if (room.ending || match?.stage === "over") show("", "");
        else if (room.roster.paused) show("Paused", "Waiting for players who are away");
        else if (match?.stage === "waiting" && match.deadline)
            show(
                `${secondsUntil(match.deadline, frame) || 1}`,
                "Get ready",
                () => void play(sound, "count"),
            );
        else if (scene.self?.state === "dead") {
            const left = secondsUntil(room.state.own.respawn_at, frame);
            const isOut = room.rules.sides === "coop" && !match?.lives && !left;
            const { slayer } = this.#feed;
            const title = slayer ? `Slain by ${this.sides.name(slayer)}` : "You are down";
            show(title, isOut ? "No lives are left" : `Back in ${left || 1}`);
        } else show("", "");
    }
}
