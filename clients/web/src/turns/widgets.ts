/** The controls that both turn modes have. */
import { RiposteError, TICKS_PER_SECOND } from "@riposte/client";
import { fill, h } from "../kit/dom.ts";
import type { Sound } from "../kit/sound.ts";
import { explain } from "../kit/toasts.ts";
import { type Icon, icon } from "./icons.ts";
import { stillPen } from "./shapes.ts";
import { SOUNDS } from "./sounds.ts";
import "./turns.css";

/** A button that names its key. A click leaves the focus where it was, so that Enter and the
 * space bar keep their meaning in the game. */
export function tool(picture: Icon, label: string, key: string, click: () => void) {
    const on = { click, mousedown: (event: Event) => event.preventDefault() };
    return h(
        "button",
        { class: "button turns-tool", type: "button", "aria-keyshortcuts": key, on },
        icon(picture),
        h("span", {}, label),
        h("kbd", { "aria-hidden": true }, key),
    );
}

/** A canvas can stand in only one place. */
export function copyOf(picture: HTMLCanvasElement): HTMLCanvasElement {
    const copy = h("canvas", { width: picture.width, height: picture.height });
    stillPen(copy).drawImage(picture, 0, 0);
    return copy;
}

/** `handle` is given a letter in lower case, and returns whether the key was its own. */
export function onKey(
    handle: (key: string, event: KeyboardEvent) => boolean,
    signal: AbortSignal,
): void {
    const listener = (event: KeyboardEvent) => {
        const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
        const pressesButton =
            (key === "Enter" || key === " ") &&
            event.target instanceof Element &&
            event.target.closest("button, a");
        if (!event.altKey && !pressesButton && handle(key, event)) event.preventDefault();
    };
    // On the document, it hears a key before the shell does on the window.
    document.addEventListener("keydown", listener, { signal });
}

/** A remark that goes away by itself. */
export class Notice {
    readonly element = h("div", { class: "turns-notice", role: "status" });

    say(text: string): void {
        fill(this.element, h("p", {}, text));
    }

    /** Gives the server's reason for a refusal. Anything else that was thrown is a fault. */
    explain(thrown: unknown): void {
        if (!(thrown instanceof RiposteError)) throw thrown;
        this.say(explain(thrown));
    }
}

const URGENT_SECONDS = 5;

/** The time that is left for a turn. */
export class Countdown {
    readonly element = h("div", { class: "turns-countdown", role: "timer", hidden: true });
    #seconds?: number;

    constructor(
        private room: { deadline?: number; rules: { turn_time: number } },
        private sound: Sound,
    ) {}

    update(isMine: boolean): void {
        const { deadline, rules } = this.room;
        const seconds = deadline && Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
        if (seconds === this.#seconds) return;
        this.#seconds = seconds;
        this.element.hidden = seconds === undefined;
        if (seconds === undefined) return;
        const isUrgent = seconds <= URGENT_SECONDS;
        this.element.classList.toggle("urgent", isUrgent);
        this.element.style.setProperty(
            "--left",
            `${(seconds * TICKS_PER_SECOND) / rules.turn_time}`,
        );
        this.element.textContent = briefly(seconds);
        if (isUrgent && isMine) SOUNDS.tick(this.sound);
    }
}

/** A turn may last a week. */
function briefly(seconds: number): string {
    if (seconds < 100) return `${seconds}`;
    if (seconds < 6000) return `${Math.floor(seconds / 60)}m`;
    return seconds < 360_000
        ? `${Math.floor(seconds / 3600)}h`
        : `${Math.floor(seconds / 86_400)}d`;
}
