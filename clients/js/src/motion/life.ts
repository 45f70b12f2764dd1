/** What a player's body does with its intent in one tick: turning, changing weapon, dodging,
 * attacking and walking. */
import { TICKS_PER_SECOND, TURN } from "../units.ts";
import type { Mover, Stride } from "./mover.ts";
import { direction, divide } from "./vector.ts";

export const BUTTONS = {
    attack: 1,
    jump: 2,
    dodge: 4,
    slot_1: 8,
    slot_2: 16,
    slot_3: 32,
    slot_4: 64,
};
export const FULL_PACE = 100;

export type Will = Record<"heading" | "pace" | "facing" | "held" | "pressed", number>;

/** All that acting needs to know of the pack, with lengths in units. */
export interface Kit {
    energy: number;
    energy_regen: number;
    speed: number;
    jump: number;
    dodge: Record<"distance" | "time" | "cooldown" | "energy_cost", number> | null;
    weapons: (Record<"attack_time" | "combo" | "energy_cost" | "health_cost", number> | null)[];
    plane: boolean;
}

/** A body from one spawn to its death. Times are the tick at which something happens. */
export interface Life extends Mover {
    facing: number;
    health: number;
    /** So that a second's regeneration divides into ticks. */
    energySixtieths: number;
    slot: number;
    wantedSlot: number;
    /** 0 between attacks. */
    attackPeakAt: number;
    attackEndsAt: number;
    comboStep: number;
    stunnedUntil: number;
    dodgeHeading: number;
    dodgeEndsAt: number;
    dodgeReadyAt: number;
}

export interface Action {
    switches: boolean;
    dodges: boolean;
    swings: boolean;
    stride: Stride;
}

export function stateOf(life: Life, now: number): "free" | "attacking" | "stunned" | "dodging" {
    if (now < life.stunnedUntil) return "stunned";
    if (life.attackPeakAt) return "attacking";
    return now < life.dodgeEndsAt ? "dodging" : "free";
}

function face(life: Life, facing: number, plane: boolean): void {
    const { x } = direction(facing);
    if (!plane) life.facing = facing;
    else if (x !== 0) life.facing = x > 0 ? 0 : TURN / 2;
}

/** Pays all of a cost or none of it, and never with the last of its health. */
function pay(life: Life, energy: number, health: number): boolean {
    if (life.energySixtieths < energy * TICKS_PER_SECOND || life.health <= health) return false;
    life.energySixtieths -= energy * TICKS_PER_SECOND;
    life.health -= health;
    return true;
}

function switchWeapon(life: Life): boolean {
    if (life.wantedSlot === life.slot) return false;
    life.slot = life.wantedSlot;
    life.comboStep = 0;
    return true;
}

function startDodge(life: Life, { dodge }: Kit, will: Will, now: number): boolean {
    if (!dodge || now < life.dodgeReadyAt || !pay(life, dodge.energy_cost, 0)) return false;
    life.dodgeHeading = will.pace > 0 ? will.heading : (life.facing + TURN / 2) % TURN;
    life.dodgeEndsAt = now + dodge.time;
    life.dodgeReadyAt = life.dodgeEndsAt + dodge.cooldown;
    return true;
}

function startAttack(life: Life, kit: Kit, now: number): boolean {
    const weapon = kit.weapons[life.slot];
    if (!weapon || now < life.attackEndsAt || !pay(life, weapon.energy_cost, weapon.health_cost))
        return false;
    life.attackPeakAt = now + divide(weapon.attack_time + 1, 2);
    life.attackEndsAt = now + weapon.attack_time;
    life.comboStep = (life.comboStep % weapon.combo) + 1;
    return true;
}

function strideOf(life: Life, kit: Kit, will: Will, now: number): Stride {
    const state = stateOf(life, now);
    if (state === "dodging" && kit.dodge)
        return {
            heading: life.dodgeHeading,
            speed: divide(kit.dodge.distance, kit.dodge.time),
            jumpHeight: 0,
        };
    if (state !== "free") return { heading: 0, speed: 0, jumpHeight: 0 };
    return {
        heading: will.heading,
        speed: divide(kit.speed * will.pace, FULL_PACE),
        jumpHeight: will.pressed & BUTTONS.jump ? kit.jump : 0,
    };
}

export function act(life: Life, kit: Kit, will: Will, now: number): Action {
    const { held, pressed } = will;
    life.energySixtieths = Math.min(
        life.energySixtieths + kit.energy_regen,
        kit.energy * TICKS_PER_SECOND,
    );
    // A switch asked for in mid-attack waits until the hands are free.
    for (const [slot, weapon] of kit.weapons.entries())
        if (weapon && pressed & (BUTTONS.slot_1 << slot)) life.wantedSlot = slot;
    if (life.attackPeakAt && now >= life.attackEndsAt) {
        life.attackPeakAt = 0;
        if (!held) life.comboStep = 0;
    }

    let [switches, dodges, swings] = [false, false, false];
    if (stateOf(life, now) === "free") {
        face(life, will.facing, kit.plane);
        switches = switchWeapon(life);
        dodges = !!(pressed & BUTTONS.dodge) && startDodge(life, kit, will, now);
        swings = !dodges && !!(held || pressed & BUTTONS.attack) && startAttack(life, kit, now);
        if (!swings) life.comboStep = 0;
    }
    return { switches, dodges, swings, stride: strideOf(life, kit, will, now) };
}
