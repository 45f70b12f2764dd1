/** The camera: high over the shoulder of a free map, and beside a plane. It always looks north. */
import type { ArenaMap, Point } from "@riposte/client";
import { MathUtils, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";

const FIELD_OF_VIEW = 34;
const HALF_TANGENT = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
/** How many metres the screen must span, for a hero of 1.8 m. */
const FREE = { pitch: 0.74, width: 11.5, height: 12.5 };
const PLANE = { pitch: 0.17, width: 11, height: 10.5 };
const EDGE = 22;

/** In CSS pixels from the stage's top left. */
export interface Spot {
    x: number;
    y: number;
}

export class Rig {
    readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
    readonly focus = new Vector3();
    distance = 1;
    /** How far from the focus the ground can be seen. */
    range = 1;

    #size = new Vector2(1, 1);
    #zoom = 1;
    #trauma = 0;
    #time = 0;
    #isCut = true;
    #calm = matchMedia("(prefers-reduced-motion: reduce)");

    constructor(
        private map: ArenaMap,
        private unit: number,
    ) {}

    resize(width: number, height: number): void {
        this.#size.set(Math.max(width, 1), Math.max(height, 1));
        this.camera.aspect = MathUtils.clamp(this.#size.x / this.#size.y, 0.2, 6);
    }

    /** The next move is made at once. */
    cut(): void {
        this.#isCut = true;
        this.#trauma = 0;
    }

    /** From 0 to 1. */
    shake(strength: number): void {
        if (!this.#calm.matches) this.#trauma = Math.min(Math.max(this.#trauma, strength), 1);
    }

    follow(target: Point, zoom: number, seconds: number): void {
        const { camera, focus, map, unit } = this;
        const framing = map.plane ? PLANE : FREE;
        const share = this.#isCut ? 1 : 1 - Math.exp(-7 * seconds);
        this.#zoom = MathUtils.lerp(this.#zoom, zoom, this.#isCut ? 1 : share / 3);
        this.#isCut = false;

        const height = Math.max(framing.height, framing.width / camera.aspect) * unit * this.#zoom;
        const width = height * camera.aspect;
        this.distance = height / 2 / HALF_TANGENT;
        this.range = map.plane ? width * 0.62 + 2 * unit : Math.max(width * 0.74, height * 1.1);

        // Near an edge it stops short, to show more of the map and less of what is outside.
        const inside = (at: number, span: number, seen: number) => {
            const most = Math.max(span / 2 - seen, 0);
            return MathUtils.clamp(at, -most, most);
        };
        const goal = new Vector3(
            inside(target.x, map.width, width * 0.26),
            target.y + (map.plane ? 1.7 : -0.1) * unit,
            map.plane ? 0 : inside(target.z, map.depth, height * 0.16),
        );
        goal.y = MathUtils.lerp(focus.y, goal.y, share === 1 ? 1 : 0.5);
        focus.lerp(goal, share);

        this.#time += seconds;
        this.#trauma = Math.max(this.#trauma - seconds * 3, 0);
        const tremor = this.#trauma ** 2 * 0.35 * unit;
        camera.rotation.x = -framing.pitch;
        camera.position
            .set(0, Math.sin(framing.pitch), Math.cos(framing.pitch))
            .multiplyScalar(this.distance)
            .add(focus);
        camera.position.x += Math.sin(this.#time * 71) * tremor;
        camera.position.y += Math.sin(this.#time * 89) * tremor;
        camera.near = this.distance / 5;
        camera.far = this.distance * 3 + 130 * unit;
        camera.updateProjectionMatrix();
        camera.updateMatrixWorld();
    }

    /** From -1 to 1 across the screen each way, with y up. */
    project(at: Point): Vector3 {
        return new Vector3().copy(at).project(this.camera);
    }

    /** Absent if the point is off the screen by more than `margin` of it. */
    spotOf(at: Point, margin = 0.1): Spot | undefined {
        const { x, y, z } = this.project(at);
        if (Math.max(Math.abs(x), Math.abs(y)) > 1 + margin || z > 1) return undefined;
        return { x: ((x + 1) / 2) * this.#size.x, y: ((1 - y) / 2) * this.#size.y };
    }

    /** Just inside the edge of the screen, on the way from its middle to a point that is off it. */
    edgeTowards(at: Point): { spot: Spot; angle: number } {
        const { x, y } = new Vector3().copy(at).applyMatrix4(this.camera.matrixWorldInverse);
        const half = this.#size.clone().divideScalar(2);
        const scale = Math.min((half.x - EDGE) / Math.abs(x), (half.y - EDGE) / Math.abs(y));
        return { spot: { x: half.x + x * scale, y: half.y - y * scale }, angle: Math.atan2(-y, x) };
    }

    /** What a spot points at: on the plane if the map is one, and otherwise at height `y`. */
    pointAt(spot: Spot, y: number): Vector3 | undefined {
        const caster = new Raycaster();
        const screen = new Vector2(
            (spot.x / this.#size.x) * 2 - 1,
            1 - (spot.y / this.#size.y) * 2,
        );
        const surface = this.map.plane
            ? new Plane(new Vector3(0, 0, 1))
            : new Plane(new Vector3(0, 1, 0), -y);
        caster.setFromCamera(screen, this.camera);
        return caster.ray.intersectPlane(surface, new Vector3()) ?? undefined;
    }
}
