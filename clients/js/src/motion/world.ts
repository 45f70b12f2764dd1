/** What stands still in a map: the floor, four edges, and boxes. */
import { type Point, UNITS_PER_METRE } from "../units.ts";
import { add, divide } from "./vector.ts";

export interface Box {
    min: Point;
    max: Point;
}

export interface Size {
    radius: number;
    height: number;
}

export interface World {
    width: number;
    depth: number;
    gravity: number;
    plane: boolean;
    boxes: Box[];
}

const CEILING = 1000 * UNITS_PER_METRE;
const SLIDING_ORDER = ["x", "z", "y"] as const;

function boundsOf({ width, depth }: World): Box {
    const [x, z] = [divide(width, 2), divide(depth, 2)];
    return { min: { x: -x, y: 0, z: -z }, max: { x, y: CEILING, z } };
}

/** The box around a body at both ends of its way. */
function pathOf(from: Point, to: Point, { radius, height }: Size): Box {
    const { min, max } = Math;
    return {
        min: { x: min(from.x, to.x) - radius, y: min(from.y, to.y), z: min(from.z, to.z) - radius },
        max: {
            x: max(from.x, to.x) + radius,
            y: max(from.y, to.y) + height,
            z: max(from.z, to.z) + radius,
        },
    };
}

function overlap(a: Box, b: Box): boolean {
    return (
        a.min.x < b.max.x &&
        b.min.x < a.max.x &&
        a.min.z < b.max.z &&
        b.min.z < a.max.z &&
        a.min.y < b.max.y &&
        b.min.y < a.max.y
    );
}

function isFree(world: World, space: Box): boolean {
    const { min, max } = boundsOf(world);
    return (
        SLIDING_ORDER.every(
            (axis) => space.min[axis] >= min[axis] && space.max[axis] <= max[axis],
        ) && !world.boxes.some((box) => overlap(box, space))
    );
}

export function hasRoom(world: World, feet: Point, size: Size): boolean {
    return isFree(world, pathOf(feet, feet, size));
}

function slideAlong(
    world: World,
    feet: Point,
    size: Size,
    axis: keyof Point,
    motion: number,
): Point {
    if (motion === 0) return feet;
    const [front, back, nearer] =
        motion > 0 ? (["max", "min", Math.min] as const) : (["min", "max", Math.max] as const);
    const path = pathOf(feet, { ...feet, [axis]: feet[axis] + motion }, size);
    const start = path[front][axis] - motion;
    let end = nearer(path[front][axis], boundsOf(world)[front][axis]);
    for (const box of world.boxes) if (overlap(box, path)) end = nearer(end, box[back][axis]);
    return { ...feet, [axis]: feet[axis] + end - start };
}

/** Where a body that has room at `feet` ends after `motion`, sliding along what stops it. */
export function slide(world: World, feet: Point, size: Size, motion: Point): Point {
    const end = add(feet, motion);
    if (isFree(world, pathOf(feet, end, size))) return end;

    // One long move per axis could walk round a wall that the straight line crosses.
    const pieces =
        1 + divide(Math.abs(motion.x) + Math.abs(motion.y) + Math.abs(motion.z), size.radius);
    let reached = feet;
    for (let piece = 0; piece < pieces; piece++)
        for (const axis of SLIDING_ORDER) {
            const share =
                divide(motion[axis] * (piece + 1), pieces) - divide(motion[axis] * piece, pieces);
            reached = slideAlong(world, reached, size, axis, share);
        }
    return reached;
}
