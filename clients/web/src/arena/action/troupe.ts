/** Keeps a figure for each body that is near enough to be seen. */
import type { Pose } from "@riposte/client";
import { Group } from "three";
import type { Rig } from "../common/camera.ts";
import type { Frame } from "../common/frame.ts";
import type { Level } from "../common/quality.ts";
import type { Sides } from "../common/sides.ts";
import type { Shelf } from "../models/kit.ts";
import type { World } from "../world/world.ts";
import { Figure } from "./figure.ts";

export class Troupe {
    readonly root = new Group();
    readonly figures = new Map<number, Figure>();
    #outfits = new WeakMap<Figure, string>();

    constructor(
        private shelf: Shelf,
        private sides: Sides,
        private world: World,
        /** See `Figure.update`. */
        private cheat: number,
    ) {}

    update({ bodies, seconds }: Frame, { focus, range }: Rig, { figures }: Level): void {
        const gap = ({ x, z, type }: Pose) => Math.hypot(x - focus.x, z - focus.z) - type.radius;
        const near = [...bodies.values()].filter((body) => gap(body) < range * 1.4);
        // In a crowd, players come before monsters, and then the near before the far.
        const order = (a: Pose, b: Pose) =>
            Number(a.seat < 0) - Number(b.seat < 0) || gap(a) - gap(b);
        if (near.length > figures) near.sort(order).length = figures;
        const shown = new Map(near.map((body) => [body.id, body]));

        // A body that cannot return leaves the state as it dies, and still has to fall.
        for (const [id, figure] of this.figures) {
            if (!bodies.has(id) && !figure.isGone)
                shown.set(id, { ...figure.body, state: "dead", swing: undefined });
            else if (!shown.has(id)) this.#dismiss(id);
        }
        for (const body of shown.values()) {
            const ground = this.world.groundAt(body, body.type.radius);
            this.#figureFor(body).update(body, seconds, ground, this.cheat);
        }
    }

    clear(): void {
        for (const id of this.figures.keys()) this.#dismiss(id);
    }

    #figureFor(body: Pose): Figure {
        const outfit = this.sides.outfit(body);
        const known = this.figures.get(body.id);
        if (known && this.#outfits.get(known) === outfit) return known;
        this.#dismiss(body.id);
        const figure = new Figure(body, this.sides.look(body), this.shelf);
        this.figures.set(body.id, figure);
        this.#outfits.set(figure, outfit);
        this.root.add(figure.root);
        return figure;
    }

    #dismiss(id: number): void {
        this.figures.get(id)?.dispose();
        this.figures.delete(id);
    }
}
