/** This folder is proto/motion in TypeScript, and must give the same bits: keep every operation, and
 * their order. A `Point` is whole units of 1/65,536 m, and a `Vector` is metres. */
import { type Point, TURN, UNITS_PER_METRE } from "../units.ts";

export type Vector = Point;

export const ZERO: Readonly<Point> = { x: 0, y: 0, z: 0 };

/** Halves round away from zero, so that mirrored motion stays mirrored. */
export function round(value: number): number {
    return (value + (value < 0 ? -0.5 : 0.5)) | 0;
}

/** As C divides integers. */
export function divide(whole: number, by: number): number {
    return (whole / by) | 0;
}

export function add(a: Point, b: Point): Point {
    return { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z };
}

export function subtract(a: Point, b: Point): Point {
    return { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z };
}

export function scale(v: Vector, factor: number): Vector {
    return { x: v.x * factor, y: v.y * factor, z: v.z * factor };
}

export function along(from: Vector, direction: Vector, amount: number): Vector {
    return add(from, scale(direction, amount));
}

export function between(from: Vector, to: Vector, part: number): Vector {
    return along(from, subtract(to, from), part);
}

export function dot(a: Vector, b: Vector): number {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function length(v: Vector): number {
    return Math.sqrt(dot(v, v));
}

export function unit(v: Vector): Vector {
    const size = length(v);
    return size > 0 ? scale(v, 1 / size) : v;
}

export function flat({ x, z }: Vector): Vector {
    return { x, y: 0, z };
}

export function toUnits(metres: number): number {
    return round(metres * UNITS_PER_METRE);
}

export function toPoint({ x, y, z }: Vector): Point {
    return { x: toUnits(x), y: toUnits(y), z: toUnits(z) };
}

export function toVector(point: Point): Vector {
    return scale(point, 1 / UNITS_PER_METRE);
}

/** Engines differ in the last bits of a sine, but none of these is so near a half as to show it. */
function sine(angle: number): number {
    return toUnits(Math.sin((2 * Math.PI * angle) / TURN));
}

/** One metre towards an angle in 1/1,024 of a turn. */
export function direction(angle: number): Vector {
    return toVector({ x: sine(angle + TURN / 4), y: 0, z: sine(angle) });
}
