/** Any gamepad with the standard layout. */
import { type Command, type Device, type Grip, type Report, stick } from "./device.ts";

const [A, B, X, Y, LEFT_BUMPER, RIGHT_BUMPER, LEFT_TRIGGER, RIGHT_TRIGGER, BACK] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8,
];
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
const COMMANDS = new Map<number, Command>([
    [A, "jump"],
    [B, "dodge"],
    [X, "attack"],
    [Y, "next"],
    [LEFT_BUMPER, "previous"],
    [RIGHT_BUMPER, "next"],
    [LEFT_TRIGGER, "dodge"],
    [RIGHT_TRIGGER, "attack"],
]);

export class Pad implements Device {
    #down = new Set<number>();

    constructor(private report: Report) {}

    read(): Grip {
        // Some browsers offer gamepads only to secure pages.
        const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
        const pad = pads.sort((a, b) => b.timestamp - a.timestamp)[0];
        const before = this.#down;
        this.#down = new Set(
            pad?.buttons.flatMap(({ pressed }, index) => (pressed ? [index] : [])),
        );
        for (const button of this.#down) if (!before.has(button)) this.report(COMMANDS.get(button));

        const held = (button: number) => +this.#down.has(button);
        const [moveX = 0, moveY = 0, lookX = 0, lookY = 0] = pad?.axes ?? [];
        const move = stick(moveX + held(RIGHT) - held(LEFT), moveY + held(DOWN) - held(UP), 0.2);
        const look = stick(lookX, lookY, 0.35);
        if (move || look) this.report();
        return { move, look, attack: !!(held(X) || held(RIGHT_TRIGGER)), scoreboard: !!held(BACK) };
    }
}
