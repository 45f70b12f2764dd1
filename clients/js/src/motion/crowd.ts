/** Being blocked by other bodies. A client reckons only with those that stand still. */
import { type Point, UNITS_PER_METRE } from "../units.ts";
import {
    add,
    along,
    dot,
    flat,
    length,
    scale,
    subtract,
    toPoint,
    toVector,
    unit,
    type Vector,
    ZERO,
} from "./vector.ts";
import type { Size } from "./world.ts";

export interface Bystander {
    feet: Point;
    size: Size;
}

/** Another body as the walker meets it: how far off its centre, and how near the two can come. */
interface Obstacle {
    offset: Vector;
    radii: number;
}

interface Bump {
    t: number;
    normal: Vector;
}

const SLIDES_MAX = 3;
const TOUCHING_METRES = 1 / 1024;
const SEPARATION_METRES_PER_TICK = 1 / 16;
const NOT_CLOSING = -1e-9;

function bumpInto(offset: Vector, radii: number, motion: Vector): Bump | undefined {
    const distanceSquared = dot(offset, offset);
    let t = 0;
    if (distanceSquared > (radii + TOUCHING_METRES) * (radii + TOUCHING_METRES)) {
        const closing = -dot(offset, motion);
        const excess = distanceSquared - radii * radii;
        const discriminant = closing * closing - dot(motion, motion) * excess;
        if (excess > 2 * closing || discriminant < 0) return undefined;
        t = excess / (closing + Math.sqrt(discriminant));
    }
    const normal = unit(along(offset, motion, t));
    return t <= 1 && dot(motion, normal) < NOT_CLOSING ? { t, normal } : undefined;
}

function compareBumps(a: Bump, b: Bump): number {
    return a.t - b.t || a.normal.x - b.normal.x || a.normal.z - b.normal.z;
}

function slidePast(obstacles: Obstacle[], motion: Point): Point {
    let done = ZERO;
    let rest = flat(toVector(motion));
    for (let slides = 0; slides < SLIDES_MAX && (rest.x !== 0 || rest.z !== 0); slides++) {
        const [first] = obstacles
            .flatMap(({ offset, radii }) => bumpInto(add(offset, done), radii, rest) ?? [])
            .sort(compareBumps);
        if (!first) return toPoint(add(done, rest));
        done = along(done, rest, first.t);
        rest = scale(rest, 1 - first.t);
        rest = along(rest, first.normal, -dot(rest, first.normal));
    }
    return toPoint(done);
}

/** Bodies come to overlap by spawning or landing on each other, and ease apart. */
function easeApart(obstacles: Obstacle[]): Point {
    let sum = ZERO;
    for (const { offset, radii } of obstacles) {
        const clear = radii - TOUCHING_METRES;
        if (dot(offset, offset) >= clear * clear) continue;
        const outward = offset.x === 0 && offset.z === 0 ? { x: -1, y: 0, z: 0 } : unit(offset);
        sum = add(sum, toPoint(scale(outward, (radii - length(offset)) / 2)));
    }
    const away = toVector(sum);
    const size = length(away);
    return toPoint(
        size > SEPARATION_METRES_PER_TICK ? scale(away, SEPARATION_METRES_PER_TICK / size) : away,
    );
}

/** What becomes of a motion along the ground among the others. */
export function giveWay({ feet, size }: Bystander, motion: Point, others: Bystander[]): Point {
    const obstacles = others
        .filter(
            (other) =>
                feet.y - other.feet.y < other.size.height && other.feet.y - feet.y < size.height,
        )
        .map((other) => ({
            offset: flat(toVector(subtract(feet, other.feet))),
            radii: (size.radius + other.size.radius) / UNITS_PER_METRE,
        }));
    return add(slidePast(obstacles, motion), easeApart(obstacles));
}
