/** One tick of a body's movement: walking, jumping, falling and being pushed. */
import { type Point, UNITS_PER_METRE } from "../units.ts";
import { type Bystander, giveWay } from "./crowd.ts";
import { add, direction, divide, round, scale, subtract, toPoint } from "./vector.ts";
import { hasRoom, type Size, slide, type World } from "./world.ts";

export interface Mover {
    feet: Point;
    rise: number;
    /** The knockback still to be covered, and the ticks left to cover it in. */
    push: Point;
    pushTicks: number;
}

export interface Stride {
    heading: number;
    speed: number;
    /** 0 unless it tries to jump now. */
    jumpHeight: number;
}

export function isGrounded({ feet, rise }: Mover, world: World, size: Size): boolean {
    return rise <= 0 && (feet.y === 0 || !hasRoom(world, { ...feet, y: feet.y - 1 }, size));
}

/** Returns the height that it meant to gain. */
export function move(
    mover: Mover,
    world: World,
    size: Size,
    stride: Stride,
    bystanders: Bystander[],
): number {
    let motion = toPoint(scale(direction(stride.heading), stride.speed / UNITS_PER_METRE));

    if (mover.pushTicks > 0) {
        const share = {
            x: divide(mover.push.x, mover.pushTicks),
            y: 0,
            z: divide(mover.push.z, mover.pushTicks),
        };
        motion = add(motion, share);
        mover.push = subtract(mover.push, share);
        mover.pushTicks--;
    }

    const grounded = isGrounded(mover, world, size);
    if (grounded) mover.rise = round(Math.sqrt(2 * world.gravity * stride.jumpHeight));
    if (!grounded || mover.rise > 0) {
        // The speed halfway through the tick, which puts each step on the true parabola.
        motion.y = mover.rise - divide(world.gravity, 2);
        mover.rise -= world.gravity;
    }
    if (world.plane) motion.z = 0;

    const { feet } = mover;
    const planned = subtract(slide(world, feet, size, motion), feet);
    const allowed = giveWay({ feet, size }, planned, bystanders);
    const isHindered = allowed.x !== planned.x || allowed.z !== planned.z;
    mover.feet = isHindered
        ? slide(world, feet, size, { ...allowed, y: motion.y })
        : add(feet, planned);
    if (mover.feet.y !== feet.y + motion.y) mover.rise = 0;
    return motion.y;
}
