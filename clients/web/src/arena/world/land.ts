/** The ground, the walls round it and the country beyond, built one square plot at a time. */
import type { Triple } from "@riposte/client";
import { type Color, MathUtils } from "three";
import { dice, hash, noise } from "../common/chance.ts";
import type { MapLook } from "../common/looks.ts";
import { blend, bothSides, Kit, shade } from "../models/kit.ts";
import { masonry, overlap, pave, type Rect } from "./masonry.ts";
import { banner, boulder, brazier, bush, litter, tree, tuft } from "./props.ts";

export const PLOT_SIZE = 12;
/** From one post of the boundary wall to the next, roughly. */
const BAY = 8;

export interface Site {
    look: MapLook;
    bounds: Rect;
    plane: boolean;
    /** Of the boxes that stand on the ground. */
    footprints: Rect[];
}

/** Negative inside. */
function distanceTo([west, north, east, south]: Rect, x: number, z: number): number {
    return Math.max(west - x, x - east, north - z, z - south);
}

export class Plot {
    /** What lies too flat to cast a shadow. */
    readonly ground: Kit;
    readonly standing: Kit;

    #area: Rect;
    #footprints: Rect[];

    constructor(
        private site: Site,
        column: number,
        row: number,
        isFine: boolean,
    ) {
        [this.ground, this.standing] = [new Kit(isFine), new Kit(isFine)];
        const [west, north] = [column * PLOT_SIZE, row * PLOT_SIZE];
        const [east, south] = [west + PLOT_SIZE, north + PLOT_SIZE];
        this.#area = site.plane ? [west, -Infinity, east, Infinity] : [west, north, east, south];
        const around: Rect = [west - 4, this.#area[1] - 4, east + 4, this.#area[3] + 4];
        this.#footprints = site.footprints.filter((footprint) => overlap(footprint, around));
        if (site.plane) this.#buildRampart();
        else this.#buildYard();
    }

    #buildYard(): void {
        const { bounds, look } = this.site;
        const [west, north, east, south] = bounds;
        this.#layTurf();
        if (look.ground === "flagstones" || look.ground === "overgrown")
            pave(this.ground, bounds, [1.25, 1], (x, z) => this.#pavingAt(x, z), this.#area);
        this.#scatter();
        // The camera looks north, so the nearer a wall is the lower it must be.
        const tall = look.ground === "grass" ? 0.4 : 1;
        this.#buildWall([0, 0, north], 0, east - west, 3 * tall);
        this.#buildWall([0, 0, south + 1], 0, east - west, 0.6);
        bothSides((side) =>
            this.#buildWall(
                [side * east, 0, 0],
                (-side * Math.PI) / 2,
                south - north,
                1.5 * tall,
                false,
            ),
        );
    }

    /** A plane is the walk on top of a high wall, seen from the side. */
    #buildRampart(): void {
        const { bounds, look } = this.site;
        const depth = MathUtils.clamp(bounds[3], 1.5, 3);
        const [west, east] = [this.#area[0], this.#area[2]];
        pave(this.ground, [west, -depth, east, depth], [1.5, 1], (x, z) => this.#pavingAt(x, z));
        this.ground.within([0, 0, depth], 1, [Math.PI / 2, 0, 0], () => {
            pave(this.ground, [west, 0, east, 0.5], [2, 0.5], () => shade(look.stone, 1.1));
            pave(this.ground, [west, 0.5, east, 20.5], [2, 1], (x, down) =>
                blend(look.stone, look.foliage, noise(x / 3, down / 3) ** 3 * 0.5).multiplyScalar(
                    0.75 / (1 + down * 0.45),
                ),
            );
        });
        for (let x = west + 1; x < east; x += 2)
            this.ground.drum(
                shade(look.stone, 0.7),
                [x, -0.85, depth],
                [0.4, 0.7, 0.3],
                2,
                undefined,
                4,
            );
        this.ground.within([west + PLOT_SIZE / 2, -0.5, depth + 0.3], 1, undefined, () =>
            banner(this.ground, look.banner, 2),
        );
        this.#buildWall([0, 0, -depth], 0, 2 * bounds[2], 1.1);
        bothSides((side) => {
            const x = side * (bounds[2] + 2.5);
            if (x >= west && x < east)
                masonry(this.standing, look.stone, [x, 0, 0], [5, 11, 2 * depth + 0.4], 1.4);
        });
    }

    /** 0 against a wall, and 1 in the open. */
    #openness(x: number, z: number): number {
        const edge = this.site.plane ? 9 : Math.abs(distanceTo(this.site.bounds, x, z));
        const nearest = Math.min(edge, ...this.#footprints.map((rect) => distanceTo(rect, x, z)));
        return MathUtils.smoothstep(nearest, -0.5, 2.2);
    }

    #pavingAt(x: number, z: number): Color | undefined {
        const { look, bounds, plane } = this.site;
        const { floor, foliage, ground, stone } = look;
        const openness = this.#openness(x, z);
        const isOvergrown = ground === "overgrown" && !plane;
        const wear = noise(x / 5 + 9, z / 5) + hash(x, z) * 0.3 - (1 - openness) * 0.5;
        if (isOvergrown && wear > 0.5) return undefined;
        const moss = MathUtils.smoothstep(noise(x / 4, z / 4) + (1 - openness) * 0.3, 0.62, 1.2);
        // Bands of slate, and the odd stray one, give a wide floor some scale.
        const isBand = Math.abs((Math.abs(distanceTo(bounds, x, z)) % 8) - 3.6) < 0.55 && !plane;
        const slate = isBand ? 0.6 : hash(z, x) ** 6 * 0.4 + noise(x / 6 + 40, z / 6) * 0.25;
        return blend(isOvergrown ? stone : floor, "#5d687e", slate)
            .lerp(foliage, moss * 0.4)
            .multiplyScalar(0.7 + 0.3 * openness);
    }

    #layTurf(): void {
        const { bounds, look } = this.site;
        const [west, north] = this.#area;
        const step = 1.5;
        const corner = (x: number, z: number): Triple => [
            x + hash(x, z) * 0.7,
            -0.03,
            z + hash(z, x, 1) * 0.7,
        ];
        for (let x = west; x < west + PLOT_SIZE; x += step)
            for (let z = north; z < north + PLOT_SIZE; z += step) {
                const beyond = distanceTo(bounds, x + 1, z + 1);
                if (look.ground === "flagstones" && beyond < -step) continue;
                const soil =
                    beyond < 1.2 || look.ground === "bare" ? look.floor : shade(look.foliage, 0.75);
                const colour = blend(
                    soil,
                    "#b4c45c",
                    noise(x / 5, z / 5) ** 2 * 0.4,
                ).multiplyScalar(0.65 + 0.35 * this.#openness(x + 1, z + 1));
                const [from, to] = [corner(x, z), corner(x + step, z + step)];
                this.ground.face(
                    shade(colour, 0.92 + hash(x, z, 2) * 0.14),
                    from,
                    corner(x, z + step),
                    to,
                );
                this.ground.face(
                    shade(colour, 0.92 + hash(x, z, 3) * 0.14),
                    from,
                    to,
                    corner(x + step, z),
                );
            }
    }

    #scatter(): void {
        const { bounds, look } = this.site;
        const [west, north, east, south] = this.#area;
        const roll = dice(west, north);
        for (let spot = 0; spot < (this.ground.isFine ? 90 : 28); spot++) {
            const [x, z] = [roll(west, east), roll(north, south)];
            const beyond = distanceTo(bounds, x, z);
            const place = (kit: Kit, turn: number, build: typeof tuft, colour: Color) =>
                kit.within([x, 0, z], roll(0.8, 1.3), [0, turn, 0], () => build(kit, colour, roll));
            const isBarren =
                look.ground === "bare" ||
                (look.ground === "flagstones" && beyond < 0 && this.#openness(x, z) > 0.6);
            // No tree may hide the yard from the camera.
            if (spot < 7 && beyond > (z > bounds[3] ? 6 : 3))
                place(this.standing, roll(0, 6), tree, look.foliage);
            else if (spot < 12 && beyond > 1.6)
                place(this.standing, roll(0, 6), bush, look.foliage);
            else if (spot < 14 && beyond > 1.6)
                place(this.standing, roll(0, 6), boulder, look.stone);
            else if (!isBarren) place(this.ground, 0, tuft, look.foliage);
            else if (look.ground !== "bare" && noise(x / 3, z / 3) > 0.74)
                place(this.ground, 0, litter, look.foliage);
        }
    }

    /** Its face runs through `middle`. Only the bays whose posts are in this plot are built. */
    #buildWall(
        middle: Triple,
        turn: number,
        length: number,
        height: number,
        hasCorners = true,
    ): void {
        const { standing: kit, site } = this;
        // Behind a plane it is darker than the boxes, so that it is not taken for one.
        const stone = shade(site.look.stone, site.plane ? 0.55 : 1);
        const bays = Math.max(Math.round(length / BAY), 1);
        const span = length / bays;
        const [west, north, east, south] = this.#area;
        kit.within(middle, 1, [0, turn, 0], () => {
            for (let bay = 0; bay <= bays; bay++) {
                const along = bay * span - length / 2;
                const { x, z } = kit.locate([along, 0, 0]);
                if (x < west || x >= east || z < north || z >= south) continue;
                const isCorner = bay === 0 || bay === bays;
                if (hasCorners || !isCorner)
                    this.#buildPost(
                        along + (isCorner ? Math.sign(along) * 0.6 : 0),
                        height + 0.6,
                        stone,
                    );
                if (bay === bays) continue;
                masonry(kit, stone, [along + span / 2, 0, -0.5], [span, height, 0.9], 1.15);
                if (height >= 2.5)
                    kit.within([along + span / 2, height - 0.3, 0], 1, undefined, () =>
                        banner(kit, site.look.banner, 1.6),
                    );
                for (let merlon = 1; height > 1 && merlon < 5; merlon++)
                    kit.box(
                        shade(stone, 0.8 + hash(x, z, merlon) * 0.3),
                        [along + (span * merlon) / 5, height + 0.25, -0.5],
                        [span / 10, 0.5, 0.8],
                    );
            }
        });
    }

    #buildPost(along: number, height: number, stone: Color): void {
        const kit = this.standing;
        masonry(kit, stone, [along, 0, -0.56], [1.2, height, 1.2]);
        kit.box(shade(stone, 1.15), [along, height + 0.08, -0.56], [1.4, 0.16, 1.4]);
        kit.within([along, height + 0.16, -0.56], 1.2, undefined, () => brazier(kit));
    }
}
