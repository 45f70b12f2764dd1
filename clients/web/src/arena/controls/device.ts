import type { Button } from "@riposte/client";
import type { Spot } from "../common/camera.ts";

export type DeviceName = "keyboard" | "gamepad" | "touch";

export type Command = Button | "next" | "previous" | "overlay" | "quality";

/** On the screen, with y down, and no longer than 1. */
export interface Stick {
    x: number;
    y: number;
}

/** What is being held on one device. */
export interface Grip {
    move?: Stick;
    look?: Stick;
    cursor?: Spot;
    attack?: boolean;
    scoreboard?: boolean;
}

/** A device calls it for each press, and with no command when it is merely used. */
export type Report = (command?: Command) => void;

export interface Device {
    read(): Grip;
}

/** Absent within the dead zone, and rising smoothly from its edge. */
export function stick(x: number, y: number, deadZone: number): Stick | undefined {
    const length = Math.hypot(x, y);
    if (length <= deadZone) return undefined;
    const scale = Math.min((length - deadZone) / (0.9 - deadZone), 1) / length;
    return { x: x * scale, y: y * scale };
}
