/** All the devices as one. The last to be used is the one that aims, and that hints are about. */
import type { BodyType } from "@riposte/client";
import type { Command, Device, DeviceName, Grip } from "./device.ts";
import { Pad } from "./gamepad.ts";
import { Keyboard } from "./keyboard.ts";
import { Touch } from "./touch.ts";

export interface ControlsOptions {
    root: HTMLElement;
    /** Where the mouse aims and attacks. */
    surface: HTMLElement;
    body: BodyType;
    isPlane: boolean;
    isPlaying(): boolean;
    obey(command: Command): void;
    signal: AbortSignal;
}

export class Controls {
    device: DeviceName = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
    readonly touch: Touch;
    #devices: Record<DeviceName, Device>;

    constructor({ root, surface, body, isPlane, isPlaying, obey, signal }: ControlsOptions) {
        const from = (device: DeviceName) => (command?: Command) => {
            this.device = device;
            if (command) obey(command);
        };
        this.touch = new Touch(from("touch"), [
            "attack",
            ...(body.jump ? ["jump" as const] : []),
            ...(body.dodge ? ["dodge" as const] : []),
        ]);
        this.#devices = {
            keyboard: new Keyboard(
                surface,
                from("keyboard"),
                { isPlaying, upJumps: isPlane },
                signal,
            ),
            gamepad: new Pad(from("gamepad")),
            touch: this.touch,
        };
        const notice = ({ pointerType }: PointerEvent) =>
            from(pointerType === "touch" ? "touch" : "keyboard")();
        root.addEventListener("pointerdown", notice, { signal, capture: true });
    }

    read(): Grip {
        const grips = Object.entries(this.#devices).map(([name, device]) => ({
            name,
            ...device.read(),
        }));
        return {
            ...grips.find(({ name }) => name === this.device),
            move: grips.find(({ move }) => move)?.move,
            attack: grips.some(({ attack }) => attack),
            scoreboard: grips.some(({ scoreboard }) => scoreboard),
        };
    }
}
