/** Stonework: bevelled stones laid over a rectangle, or round a block. */
import type { Triple } from "@riposte/client";
import type { Color } from "three";
import { hash } from "../common/chance.ts";
import { bothSides, type Kit, shade } from "../models/kit.ts";

export type Rect = [west: number, north: number, east: number, south: number];

export function overlap(a: Rect, b: Rect): Rect | undefined {
    const [west, north] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
    const [east, south] = [Math.min(a[2], b[2]), Math.min(a[3], b[3])];
    return west < east && north < south ? [west, north, east, south] : undefined;
}

const BEVEL = 0.05;

/** Its top is at y = 0, and its edges slope down into the joints. */
function stone(kit: Kit, colour: Color, [west, north, east, south]: Rect): void {
    if (!kit.isFine) {
        // One corner light and the opposite one dark pass for a bevel, at a fifth of the triangles.
        kit.face(colour, [west, 0, north], [west, 0, south], [east, 0, south], [east, 0, north]);
        kit.tintLast([1.22, 0.86, 0.68, 1.22, 0.68, 1]);
        return;
    }
    const corners = (inset: (corner: number) => number, y: number): Triple[] => [
        [west + inset(0), y, north + inset(1)],
        [west + inset(2), y, south - inset(3)],
        [east - inset(4), y, south - inset(5)],
        [east - inset(6), y, north + inset(7)],
    ];
    const widest = Math.min(BEVEL * 1.5, (east - west) / 3, (south - north) / 3);
    const top = corners((corner) => widest * (0.4 + 0.6 * hash(west, north, corner)), 0);
    const foot = corners(() => 0, -BEVEL / 2);
    const joint = shade(colour, 0.66);
    kit.face(colour, ...top);
    for (let i = 0; i < 4; i++) {
        const next = (i + 1) % 4;
        kit.face(joint, ...([foot[i], foot[next], top[next], top[i]] as Triple[]));
    }
}

/** Lays a running bond over `area`, leaving a gap where there is no colour. A stone belongs to the
 * `part` that has its north-west corner, so that parts join without a seam. */
export function pave(
    kit: Kit,
    area: Rect,
    size: [length: number, course: number],
    colourAt: (x: number, z: number) => Color | undefined,
    part = area,
): void {
    const [west, north, east, south] = area;
    const fit = (span: number, wanted: number) => span / Math.max(Math.round(span / wanted), 1);
    const [length, course] = [fit(east - west, size[0]), fit(south - north, size[1])];
    const index = (at: number, step: number) => Math.max(Math.ceil(at / step - 1e-6), 0);
    const lastRow = index(Math.min(part[3], south) - north, course);
    for (let row = index(part[1] - north, course); row < lastRow; row++) {
        const z = north + row * course;
        const joint = (column: number) => {
            const wander = (hash(row, column, west) - 0.5) * 0.35;
            const x = west + (column - (row % 2) / 2 + wander) * length;
            return column === 0 ? west : x > east - length / 4 ? east : x;
        };
        const first = Math.max(index(part[0] - west, length) - 1, 0);
        for (let column = first; joint(column) < Math.min(part[2], east); column++) {
            const [from, to] = [joint(column), joint(column + 1)];
            const colour = from >= part[0] && colourAt((from + to) / 2, z + course / 2);
            if (!colour) continue;
            stone(kit, shade(colour, 0.88 + 0.2 * hash(from, z, east)), [from, z, to, z + course]);
        }
    }
}

/** A block that stands on `foot`, faced with stones on the sides that the camera can see. */
export function masonry(kit: Kit, colour: Color, foot: Triple, size: Triple, grain = 1): void {
    const [width, height, depth] = size;
    const stones: [number, number] = [1.1 * grain, 0.55 * grain];
    const damp = (_: number, z: number) => shade(colour, Math.min(0.72 - z * 0.16, 1));
    const side = (at: Triple, angle: number, span: number) =>
        kit.within(at, 1, [Math.PI / 2, angle, 0], () =>
            pave(kit, [-span / 2, -height, span / 2, 0], stones, damp),
        );
    kit.within(foot, 1, undefined, () => {
        const core = size.map((span) => Math.max(span - 1.2 * BEVEL, span / 2)) as Triple;
        kit.box(shade(colour, 0.6), [0, height / 2, 0], core);
        side([0, 0, depth / 2], 0, width);
        bothSides((x) => side([(x * width) / 2, 0, 0], (x * Math.PI) / 2, depth));
        kit.within([0, height, 0], 1, undefined, () =>
            pave(
                kit,
                [-width / 2, -depth / 2, width / 2, depth / 2],
                [1.2 * grain, grain],
                () => colour,
            ),
        );
    });
}
