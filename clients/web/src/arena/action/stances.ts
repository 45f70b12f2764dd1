/** How a body holds and swings each kind of weapon. Angles are radians, and lengths metres. */
import { MathUtils } from "three";
import type { WeaponModel } from "../common/looks.ts";

const REST = {
    /** Of the torso: forwards, and to the left. */
    lean: 0,
    twist: 0,
    /** Of the whole body. */
    lunge: 0,
    crouch: 0,
    /** Of the weapon arm: up from hanging, then round to the left, then about its own length. */
    raise: 0.65,
    sweep: -0.5,
    roll: 0,
    /** At 0 the weapon is square to the arm, and at π/2 in line with it. */
    wrist: -0.15,
    offRaise: 0.15,
    offSweep: 0.3,
};

export type Stance = typeof REST;

export interface Move {
    wound: Partial<Stance>;
    struck: Partial<Stance>;
    /** The mark that it leaves in the air. */
    trail: "leftward" | "rightward" | "downward" | "straight" | "none";
}

const slash: Move = {
    wound: {
        twist: -0.9,
        lean: -0.1,
        raise: 1.8,
        sweep: -1.3,
        roll: -1.5,
        wrist: 0.5,
        crouch: 0.06,
    },
    struck: { twist: 0.7, lean: 0.25, lunge: 0.3, raise: 1.6, sweep: 0.6, roll: -1.5, wrist: 1.5 },
    trail: "leftward",
};
const backhand: Move = {
    wound: { twist: 0.9, raise: 1.6, sweep: 1.2, roll: 1.5, wrist: 0.4, crouch: 0.08 },
    struck: { twist: -0.6, lean: 0.2, lunge: 0.3, raise: 1.7, sweep: -0.8, roll: 1.5, wrist: 1.5 },
    trail: "rightward",
};
const chop: Move = {
    wound: {
        lean: -0.35,
        twist: -0.3,
        raise: 3.1,
        sweep: 0,
        wrist: 0.7,
        offRaise: 2.6,
        crouch: -0.1,
    },
    struck: { lean: 0.5, twist: 0.3, lunge: 0.4, raise: 1.5, sweep: 0, wrist: 1.45, crouch: 0.14 },
    trail: "downward",
};
const thrust: Move = {
    wound: { twist: -0.8, lunge: -0.15, raise: -0.5, sweep: 0.8, wrist: -0.5, offRaise: 1.2 },
    struck: {
        twist: 0.6,
        lean: 0.25,
        lunge: 0.5,
        raise: 1.7,
        sweep: -0.5,
        wrist: 1.5,
        offRaise: -0.6,
    },
    trail: "straight",
};
const jab: Move = {
    wound: { twist: 0.7, offRaise: -0.5, offSweep: -0.6 },
    struck: { twist: -0.6, lean: 0.25, lunge: 0.35, offRaise: 1.7, offSweep: 0.5, raise: -0.4 },
    trail: "straight",
};
const AIMING = { twist: 0.9, raise: 1.6, sweep: -0.85, wrist: 0 };
const shoot: Move = {
    wound: { ...AIMING, lean: -0.12, offRaise: 1.6, offSweep: -1.5 },
    struck: { ...AIMING, lunge: -0.12, offRaise: 1.3, offSweep: 0.9 },
    trail: "none",
};
const cast: Move = {
    wound: { lean: -0.25, raise: 2.5, wrist: 0.9, offRaise: 2, offSweep: 0.7 },
    struck: { lean: 0.3, lunge: 0.2, raise: 1.6, sweep: 0.1, wrist: 0.9, offRaise: -0.5 },
    trail: "none",
};
const pounce: Move = {
    wound: { lean: -0.3, lunge: -0.25, crouch: 0.12, raise: -0.6, offRaise: -0.6 },
    struck: { lean: 0.25, lunge: 0.6, crouch: -0.12, raise: 1.6, offRaise: 1.6 },
    trail: "straight",
};

interface Style {
    guard?: Partial<Stance>;
    /** The steps of a combo take these in turn. */
    moves: Move[];
    /** From the grip to the end that does the harm. */
    length: number;
}

const SHOULDERED = { raise: 1, wrist: -0.9, sweep: -0.4 };
const UPRIGHT = { raise: 0.9, wrist: -0.45, sweep: -0.35 };

export const STYLES: Record<WeaponModel, Style> = {
    sword: { moves: [slash, backhand, chop], length: 1.1 },
    daggers: { moves: [thrust, jab, slash, jab, backhand], length: 0.6, guard: { offRaise: 0.6 } },
    spear: { moves: [thrust], length: 1.9, guard: { raise: 0.35, wrist: -0.2, sweep: -0.15 } },
    glaive: { moves: [slash, backhand, chop], length: 1.7, guard: UPRIGHT },
    axe: { moves: [chop, slash], length: 0.85 },
    hammer: { moves: [chop, slash], length: 1.05, guard: SHOULDERED },
    club: { moves: [chop, slash], length: 1, guard: SHOULDERED },
    scythe: { moves: [slash, backhand], length: 1.3, guard: UPRIGHT },
    bow: { moves: [shoot], length: 0, guard: { raise: 0.8, wrist: -0.1 } },
    staff: { moves: [cast], length: 1.15, guard: UPRIGHT },
    none: { moves: [pounce], length: 0, guard: { raise: 0.15 } },
};

export function moveOf(model: WeaponModel, step: number): Move {
    const { moves } = STYLES[model];
    return moves[(step - 1) % moves.length] ?? slash;
}

export function guardOf(model: WeaponModel): Stance {
    return { ...REST, ...STYLES[model].guard };
}

/** Moves a stance some share of the way to another. */
export function approach(stance: Stance, goal: Partial<Stance>, share: number): Stance {
    for (const joint of Object.keys(goal) as (keyof Stance)[])
        stance[joint] = MathUtils.lerp(stance[joint], goal[joint] as number, share);
    return stance;
}

/** The weapon is drawn back early, so that it can be read, and crosses the target at the peak. */
export function swingStance(model: WeaponModel, step: number, progress: number): Stance {
    const { wound, struck, trail } = moveOf(model, step);
    const guard = guardOf(model);
    const release = trail === "none" ? 0.48 : 0.38;
    const stance = approach({ ...guard }, wound, MathUtils.smoothstep(progress, -0.1, 0.28));
    approach(stance, { ...guard, ...struck }, MathUtils.smoothstep(progress, release, 0.55));
    return approach(stance, guard, MathUtils.smoothstep(progress, 0.74, 1.1));
}
