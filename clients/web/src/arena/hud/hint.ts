/** The controls, shown until the player has tried them on this kind of device. */
import { h } from "../../kit/dom.ts";
import type { Settings } from "../../kit/settings.ts";
import type { DeviceName, Grip } from "../controls/device.ts";
import { refill } from "./parts.ts";

/** It stays for this long after the player has both moved and attacked. */
const LINGER_SECONDS = 5;

const HINTS: Record<DeviceName, Record<string, string>> = {
    keyboard: {
        WASD: "Move",
        "Hold click": "Combo",
        Space: "Jump",
        Shift: "Dodge",
        "1–4": "Weapon",
        Tab: "Scores",
    },
    gamepad: {
        "Left stick": "Move",
        "Right stick": "Aim",
        "Hold X or RT": "Combo",
        A: "Jump",
        B: "Dodge",
        "LB RB": "Weapon",
    },
    touch: { "Left thumb": "Move", "Hold the sword": "Combo" },
};

export class Hint {
    readonly element = h("div", "arena-hint");
    #hasMoved = false;
    #hasAttacked = false;
    #lingered = 0;

    constructor(private settings: Settings) {}

    update(device: DeviceName, { move }: Grip, isSwinging: boolean, seconds: number): void {
        const setting = `arena_hint_${device}`;
        this.element.hidden = !this.settings.get(setting, true);
        if (this.element.hidden) return;
        refill(this.element, device, () => {
            [this.#hasMoved, this.#hasAttacked, this.#lingered] = [false, false, 0];
            return Object.entries(HINTS[device]).map(([keys, deed]) =>
                h("span", "", h("kbd", "", keys), deed),
            );
        });
        this.#hasMoved ||= !!move;
        this.#hasAttacked ||= isSwinging;
        if (this.#hasMoved && this.#hasAttacked) this.#lingered += seconds;
        if (this.#lingered > LINGER_SECONDS) this.settings.set(setting, false);
    }
}
