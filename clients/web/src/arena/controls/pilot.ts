/** Plays the seat: sends what the controls say to the room. */
import type { ArenaRoom, Button, Scene, Weapon } from "@riposte/client";
import type { Aim } from "./aim.ts";
import type { Grip } from "./device.ts";

/** What each of a player's slots holds. */
export function carried({ state }: ArenaRoom, slots: number): (Weapon | null)[] {
    const { weapon_1, weapon_2, weapon_3, weapon_4 } = state.own;
    return [weapon_1, weapon_2, weapon_3, weapon_4].slice(0, slots);
}

/** The server drops a press while the body is busy, so one that is a little early is repeated. */
const BUFFER_MS = 200;

export class Pilot {
    #hasTapped = false;
    #early?: { button: Button; until: number };
    #wanted?: { slot: number; until: number };

    constructor(
        private room: ArenaRoom,
        private aim: Aim,
    ) {}

    press(button: Button, { self }: Scene): void {
        const isBusy = self?.state !== "free" && !button.startsWith("slot");
        this.#early = isBusy ? { button, until: performance.now() + BUFFER_MS } : undefined;
        this.#hasTapped ||= button === "attack";
        this.room.press(button);
    }

    /** To the next slot that holds something, counting from one just asked for. */
    cycle(step: number, scene: Scene): void {
        if (!scene.self) return;
        const now = performance.now();
        const weapons = carried(this.room, scene.self.type.slots);
        let slot = this.#wanted && now < this.#wanted.until ? this.#wanted.slot : scene.self.slot;
        for (const _ of weapons) {
            slot = (slot + step + weapons.length) % weapons.length;
            if (weapons[slot]) break;
        }
        this.#wanted = { slot, until: now + 2 * BUFFER_MS };
        if (weapons[slot]) this.press(`slot_${slot + 1}` as Button, scene);
    }

    steer(grip: Grip, scene: Scene): void {
        const { self, bodies } = scene;
        if (!self) return;
        const early = this.#early && performance.now() < this.#early.until && this.#early.button;
        if (early) this.room.press(early);
        if (self.state === "free") this.#early = undefined;
        // Tapping in time carries a combo on, as holding does.
        const attack = grip.attack || early === "attack";
        const isAttacking = attack || this.#hasTapped || !!self.swing;
        this.room.steer(this.aim.intent({ ...grip, attack }, self, bodies, isAttacking));
        this.#hasTapped = false;
    }
}
