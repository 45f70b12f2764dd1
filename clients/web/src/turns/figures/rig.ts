/** A figure is a few parts, each of which turns about a pivot. It faces right, has its feet at the
 * origin, and is about 100 units from them to the top of its head. */
import type { Shape } from "../shapes.ts";

export type Joint = "body" | "head" | "jaw" | "arm" | "offArm" | "leg" | "offLeg" | "tail";

export interface Part {
    joint: Joint;
    x: number;
    y: number;
    shapes: Shape[];
}

export function part(joint: Joint, x: number, y: number, ...shapes: (Shape | Shape[])[]): Part {
    return { joint, x, y, shapes: shapes.flat() };
}

/** Gripped at the origin, and pointing up. */
export interface Weapon {
    shapes: Shape[];
    /** Degrees forwards, at rest. */
    tilt: number;
    /** One for each hand. */
    paired?: boolean;
}

export interface Gear {
    weapon: Weapon;
    /** In place of the model's own, with the middle of its brim at the origin. */
    hat?: Shape[];
}

export interface Model {
    /** From back to front. */
    parts(gear: Gear): Part[];
    /** What a portrait shows: its middle, and half its width. */
    face: [x: number, y: number, radius: number];
    /** In metres, and as a weapon's name, for a pack that does not say. */
    height: number;
    weapon?: string;
    /** In units; a person's is 64. */
    width?: number;
    floats?: boolean;
}
