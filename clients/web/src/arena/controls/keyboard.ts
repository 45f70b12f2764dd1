/** The keyboard and the mouse. Keys go by their place, so WASD is ZQSD on a French keyboard. */
import type { Spot } from "../common/camera.ts";
import { type Command, type Device, type Grip, type Report, stick } from "./device.ts";

const COMMANDS: Record<string, Command> = {
    KeyJ: "attack",
    Space: "jump",
    KeyK: "dodge",
    ShiftLeft: "dodge",
    ShiftRight: "dodge",
    Digit1: "slot_1",
    Digit2: "slot_2",
    Digit3: "slot_3",
    Digit4: "slot_4",
    KeyQ: "previous",
    KeyE: "next",
    KeyO: "overlay",
};
const WAYS = {
    left: ["KeyA", "ArrowLeft"],
    right: ["KeyD", "ArrowRight"],
    up: ["KeyW", "ArrowUp"],
    down: ["KeyS", "ArrowDown"],
};
const WATCHING = new Set(["KeyQ", "KeyE", "KeyO"]);
const PLAYING = new Set([...Object.keys(COMMANDS), ...Object.values(WAYS).flat(), "Tab"]);
/** A touchpad sends dozens of wheel events for one flick. */
const WHEEL_REST_MS = 180;

export class Keyboard implements Device {
    #down = new Set<string>();
    #cursor?: Spot;
    #buttons = 0;
    #wheeledAt = 0;

    constructor(
        private surface: HTMLElement,
        private report: Report,
        private options: { isPlaying: () => boolean; upJumps: boolean },
        signal: AbortSignal,
    ) {
        const release = () => {
            this.#down.clear();
            this.#buttons = 0;
        };
        addEventListener("keydown", (event) => this.#press(event), { signal });
        addEventListener("keyup", ({ code }) => this.#down.delete(code), { signal, capture: true });
        // The key would be let go where this cannot hear it.
        for (const name of ["blur", "visibilitychange"])
            addEventListener(name, release, { signal });
        for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
            surface.addEventListener(name, (event) => this.#point(event), { signal });
        surface.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
        surface.addEventListener("wheel", (event) => this.#wheel(event), { signal, passive: true });
    }

    read(): Grip {
        const held = (way: keyof typeof WAYS) => +WAYS[way].some((code) => this.#down.has(code));
        const y = this.options.upJumps ? 0 : held("down") - held("up");
        return {
            move: stick(held("right") - held("left"), y, 0),
            cursor: this.#cursor,
            attack: !!(this.#buttons & 1) || this.#down.has("KeyJ"),
            scoreboard: this.#down.has("Tab"),
        };
    }

    #press(event: KeyboardEvent): void {
        const { code, target } = event;
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (!(this.options.isPlaying() ? PLAYING : WATCHING).has(code)) return;
        // Shift+Tab is the way out to the page's buttons, where these keys have their usual use.
        const isOnControl =
            target instanceof Element && target.matches("button:focus-visible, a:focus-visible");
        if (code === "Tab" ? event.shiftKey || isOnControl : code === "Space" && isOnControl)
            return;
        event.preventDefault();
        this.#down.add(code);
        if (event.repeat) return;
        if (code === "KeyJ") this.#cursor = undefined;
        this.report(this.options.upJumps && WAYS.up.includes(code) ? "jump" : COMMANDS[code]);
    }

    /** A second button that joins the first comes as a move, so presses are read off `buttons`. */
    #point(event: PointerEvent): void {
        if (event.pointerType === "touch") return;
        const { left, top } = this.surface.getBoundingClientRect();
        const pressed = event.button < 0 ? 0 : event.buttons & ~this.#buttons;
        this.#buttons = (this.#buttons | pressed) & event.buttons;
        this.#cursor = { x: event.clientX - left, y: event.clientY - top };
        if (event.type === "pointerdown") this.surface.setPointerCapture(event.pointerId);
        if (pressed & 1) this.report("attack");
        if (pressed & 2) this.report("dodge");
    }

    #wheel({ deltaY, timeStamp }: WheelEvent): void {
        const isNew = timeStamp - this.#wheeledAt > WHEEL_REST_MS;
        if (!deltaY || !isNew) return;
        this.#wheeledAt = timeStamp;
        this.report(deltaY > 0 ? "next" : "previous");
    }
}
