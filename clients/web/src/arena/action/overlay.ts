/** The shapes that the server fights with, as lines over the scene. */
import type { ArenaRoom, BodyType, Point, Scene, Triple } from "@riposte/client";
import { Color, Vector3 } from "three";
import { above, ahead, Ink } from "../common/ink.ts";

export const KEY = {
    Capsule: new Color("#4dff88"),
    Safe: new Color("#59d0ff"),
    "Wind-up": new Color("#ffe14d"),
    Sweep: new Color("#ff3b6b"),
    Box: new Color("#c9cfe6"),
};

const WIDTH = 0.03;
const CAPSULES_MAX = 64;

export class Overlay {
    readonly ink = new Ink({ seesThroughWalls: true });

    constructor(private room: ArenaRoom) {}

    /** Capsules are those of the latest update, so they show what smoothing and prediction add. */
    draw(scene: Scene, isSeen: (at: Point) => boolean): void {
        const { ink, room } = this;
        const living = room.state
            .all("body")
            .filter((body) => body.state !== "dead" && isSeen(body));
        for (const body of living.slice(0, CAPSULES_MAX)) {
            const { type, facing } = body;
            const middle = above(body, type.height / 2);
            ink.pen(body.safe ? KEY.Safe : KEY.Capsule);
            this.#capsule(body, type, facing);
            ink.line(middle, ahead(middle, facing, type.radius * 2), WIDTH);
            const swing = scene.bodies.find(({ id }) => id === body.id)?.swing;
            if (!swing?.weapon.damage || swing.progress > 0.8) continue;
            ink.pen(swing.progress < 0.5 ? KEY["Wind-up"] : KEY.Sweep);
            this.#sweep(body, type, facing, swing.weapon.reach);
        }
        ink.pen(KEY.Sweep);
        for (const shot of scene.projectiles.filter(isSeen))
            this.#sphere(shot, shot.weapon.projectile?.radius ?? 0);
        ink.pen(KEY.Safe, 0.6);
        for (const pickup of scene.state.all("pickup").filter(isSeen))
            if (pickup.available) this.#sphere(pickup, pickup.type.radius);
        ink.pen(KEY.Box, 0.5);
        const { width, depth } = room.map;
        this.#box([-width / 2, 0, -depth / 2], [width / 2, 0, depth / 2]);
        for (const { min, max } of room.boxes()) this.#box(min, max);
    }

    #loop(pieces: number, pointAt: (angle: number) => Point): void {
        const at = (piece: number) => pointAt(((piece + 0.5) / pieces) * 2 * Math.PI);
        for (let piece = 0; piece < pieces; piece++) this.ink.line(at(piece), at(piece + 1), WIDTH);
    }

    /** Two hemispheres, whose centres are at the heights `low` and `high` over `foot`. */
    #pill(foot: Point, radius: number, low: number, high: number, facing: number): void {
        for (const y of new Set([low, high]))
            this.#loop(16, (angle) => ahead(foot, angle, radius, y));
        for (const turn of [facing, facing + Math.PI / 2])
            this.#loop(16, (angle) =>
                ahead(
                    foot,
                    turn,
                    Math.cos(angle) * radius,
                    Math.sin(angle) * radius + (angle % (2 * Math.PI) < Math.PI ? high : low),
                ),
            );
    }

    #sphere(centre: Point, radius: number): void {
        this.#pill(centre, radius, 0, 0, 0);
    }

    #capsule(foot: Point, { radius, height }: BodyType, facing: number): void {
        this.#pill(foot, radius, radius, height - radius, facing);
    }

    /** The blade's axis is the body's whole height, and goes from a radius behind it to `reach`. */
    #sweep(foot: Point, { radius, height }: BodyType, facing: number, reach: number): void {
        const [start, end] = [ahead(foot, facing, -radius), ahead(foot, facing, reach)];
        this.#pill(end, radius, 0, height, facing);
        for (const y of [0, height])
            this.#loop(16, (angle) =>
                ahead(Math.cos(angle) > 0 ? end : start, facing + angle, radius, y),
            );
    }

    #box(min: Triple, max: Triple): void {
        const corner = (bits: number) =>
            new Vector3(...min.map((least, axis) => (bits & (1 << axis) ? max[axis] : least)));
        for (let bits = 0; bits < 8; bits++)
            for (const axis of [1, 2, 4])
                if (!(bits & axis)) this.ink.line(corner(bits), corner(bits | axis), WIDTH);
    }
}
