/** From the pack and a state, in metres, to the whole numbers that the movement step works in. */
import type { Arena } from "../modes.ts";
import type { Bystander } from "../motion/crowd.ts";
import type { Kit, Life } from "../motion/life.ts";
import { add, flat, length, subtract, toPoint, toUnits } from "../motion/vector.ts";
import type { Size, World } from "../motion/world.ts";
import type { ArenaMap, Triple, Weapon } from "../pack.ts";
import type { State } from "../state.ts";
import { TICKS_PER_SECOND, toAngle } from "../units.ts";
import type { Body } from "./scene.ts";

type Own = State<Arena>["own"];

const BYSTANDER_GAP_METRES = 4;
const BYSTANDERS_MAX = 32;

export function worldOf({ width, depth, gravity, plane, boxes }: ArenaMap): World {
    const corner = ([x, y, z]: Triple) => toPoint({ x, y, z });
    return {
        width: toUnits(width),
        depth: toUnits(depth),
        gravity: toUnits(gravity),
        plane,
        boxes: boxes.map(({ min, max }) => ({ min: corner(min), max: corner(max) })),
    };
}

/** The boxes that stop anything in a state: all but the doors that are open. */
export function standing<Box>(boxes: Box[], state: State<Arena>): Box[] {
    const open = state.all("door").flatMap((door) => (door.open ? door.box : []));
    return open.length ? boxes.filter((_, index) => !open.includes(index)) : boxes;
}

export function sizeOf({ type }: Body): Size {
    return { radius: toUnits(type.radius), height: toUnits(type.height) };
}

export function kitOf(
    { type }: Body,
    own: Own,
    plane: boolean,
): Kit & { weapons: (Weapon | null)[] } {
    return {
        energy: type.energy,
        energy_regen: type.energy_regen,
        speed: toUnits(type.speed),
        jump: toUnits(type.jump),
        dodge: type.dodge && { ...type.dodge, distance: toUnits(type.dodge.distance) },
        weapons: [own.weapon_1, own.weapon_2, own.weapon_3, own.weapon_4],
        plane,
    };
}

export function lifeOf(body: Body, own: Own): Life {
    return {
        feet: toPoint(add(body, { x: own.x_rest, y: own.y_rest, z: own.z_rest })),
        rise: toUnits(own.rise),
        push: toPoint({ x: own.push_x, y: 0, z: own.push_z }),
        pushTicks: own.push_ticks,
        facing: toAngle(body.facing),
        health: body.health,
        energySixtieths: own.energy * TICKS_PER_SECOND + own.energy_rest,
        slot: own.slot,
        wantedSlot: own.wanted_slot,
        attackPeakAt: own.attack_peak_at,
        attackEndsAt: own.attack_ready_at,
        comboStep: own.combo_step,
        stunnedUntil: own.stunned_until,
        dodgeHeading: toAngle(own.dodge_heading),
        dodgeEndsAt: own.dodge_ends_at,
        dodgeReadyAt: own.dodge_ready_at,
    };
}

/** Only those who stand still: where the others will be when our input arrives is anyone's guess. */
export function bystandersOf(self: Body, state: State<Arena>, earlier: State<Arena>): Bystander[] {
    const standsNear = (body: Body) => {
        const reach = BYSTANDER_GAP_METRES + self.type.radius + body.type.radius;
        if (body === self || body.state === "dead" || length(flat(subtract(body, self))) > reach)
            return false;
        const before = earlier.get(body.id, "body");
        return before !== undefined && length(subtract(body, before)) === 0;
    };
    return state
        .all("body")
        .filter(standsNear)
        .slice(0, BYSTANDERS_MAX)
        .map((body) => ({ feet: toPoint(body), size: sizeOf(body) }));
}
