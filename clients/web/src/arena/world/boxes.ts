/** The map's boxes. Each model fills its box, since that is what stops a body or an arrow. */
import type { Triple } from "@riposte/client";
import { Color } from "three";
import { dice } from "../common/chance.ts";
import type { BoxModel, MapLook } from "../common/looks.ts";
import { blend, bothSides, GOLD, IRON, type Kit, shade, WOOD } from "../models/kit.ts";
import { masonry } from "./masonry.ts";
import { banner, brazier, ivy } from "./props.ts";

/** It stands on the origin. The `grain` is how coarse its details are, from 1. */
type Builder = (
    kit: Kit,
    size: Triple,
    colour: Color | undefined,
    look: MapLook,
    grain: number,
) => void;

function crate(kit: Kit, wood: Color): void {
    kit.box(shade(wood, 0.55), [0, 0, 0], 0.92);
    const panel = () => {
        for (const y of [-0.27, 0, 0.27])
            kit.box(shade(wood, 0.8 + y / 2), [0, y, 0.46], [0.8, 0.25, 0.02]);
        kit.box(wood, [0, 0, 0.47], [1.1, 0.12, 0.04], [0, 0, Math.PI / 4]);
    };
    for (const turn of [
        [0, 0, 0],
        [0, Math.PI / 2, 0],
        [0, -Math.PI / 2, 0],
        [-Math.PI / 2, 0, 0],
    ])
        kit.within([0, 0, 0], 1, turn as Triple, panel);
    bothSides((a) =>
        bothSides((b) => {
            kit.box(wood, [0, a * 0.44, b * 0.44], [0.98, 0.11, 0.11]);
            kit.box(wood, [a * 0.44, 0, b * 0.44], [0.11, 0.98, 0.11]);
            kit.box(wood, [a * 0.44, b * 0.44, 0], [0.11, 0.11, 0.98]);
            kit.box(IRON, [a * 0.435, 0.435, b * 0.435], 0.14);
        }),
    );
}

/** Divides a box into cells of about one size. */
function eachCell(
    size: Triple,
    wanted: number,
    build: (centre: Triple, cell: Triple) => void,
): void {
    const counts = size.map((span) =>
        Math.min(Math.max(Math.round(span / wanted), 1), 12),
    ) as Triple;
    const cell = size.map((span, axis) => span / (counts[axis] as number)) as Triple;
    for (let x = 0.5; x < counts[0]; x++)
        for (let y = 0.5; y < counts[1]; y++)
            for (let z = 0.5; z < counts[2]; z++)
                build([x * cell[0] - size[0] / 2, y * cell[1], z * cell[2] - size[2] / 2], cell);
}

export const BOX_BUILDERS: Record<BoxModel, Builder> = {
    block: (kit, size, colour, { stone }) => kit.box(colour ?? stone, [0, size[1] / 2, 0], size),
    wall(kit, size, colour, look, grain) {
        const [width, height, depth] = size;
        const roll = dice(...kit.locate([0, 0, 0]));
        masonry(kit, colour ?? look.stone, [0, 0, 0], size, grain);
        if (look.ground !== "overgrown" || grain > 1 || !kit.isFine) return;
        const hang = (at: Triple, turn: number) =>
            kit.within(at, 1, [0, turn, 0], () =>
                ivy(kit, look.foliage, height * roll(0.3, 0.8), roll),
            );
        for (let x = 0.6; x < width - 0.3; x += roll(1, 3.5))
            hang([x - width / 2, height, depth / 2], 0);
        bothSides((side) => {
            for (let z = roll(0.6, 2); z < depth - 0.6; z += roll(1.5, 4))
                hang([(side * width) / 2, height, z - depth / 2], (side * Math.PI) / 2);
        });
    },
    pillar(kit, [width, height, depth], colour, look, grain) {
        const stone = colour ?? look.stone;
        const end = Math.min(height * 0.1, 0.5);
        const shaft: Triple = [width * 0.88, height - 2 * end, depth * 0.88];
        kit.box(shade(stone, 0.7), [0, end / 2, 0], [width, end, depth]);
        masonry(kit, stone, [0, end, 0], shaft, grain);
        masonry(kit, shade(stone, 1.3), [0, height - end, 0], [width, end, depth], grain);
        if (width < 1.5 || height < 3.5) return;
        kit.within([0, height - end - 0.3, shaft[2] / 2], 1, undefined, () =>
            banner(kit, look.banner, 2),
        );
        bothSides((side) =>
            kit.within([side * (shaft[0] / 2 + 0.22), 2.6, shaft[2] * 0.4], 0.75, undefined, () =>
                brazier(kit),
            ),
        );
    },
    dais(kit, size, colour, look, grain) {
        const [width, height, depth] = size;
        const across = Math.min(width, depth);
        masonry(kit, colour ?? shade(look.stone, 1.15), [0, 0, 0], size, grain * 0.8);
        [GOLD, look.banner, GOLD, shade(look.banner, 0.5)].forEach((inlay, ring) => {
            const span = across * ([0.78, 0.72, 0.46, 0.42][ring] as number);
            kit.drum(inlay, [0, height, 0], [span, 0.01 + ring * 0.01, span], 1, undefined, 16);
        });
    },
    crate(kit, size, colour, _, grain) {
        eachCell(size, 1.6 * grain, (centre, cell) =>
            kit.within(centre, cell, undefined, () => crate(kit, colour ?? new Color("#b07f48"))),
        );
    },
    gate(kit, [width, height, depth], colour, _, grain) {
        const [span, thickness] = [Math.max(width, depth), Math.min(width, depth)];
        const bars = Math.min(Math.max(Math.round(span / (0.45 * grain)), 2), 40);
        kit.within([0, 0, 0], 1, [0, width < depth ? Math.PI / 2 : 0, 0], () => {
            for (let bar = 0.5; bar < bars; bar++) {
                const x = (bar / bars - 0.5) * span;
                kit.box(
                    colour ?? IRON,
                    [x, height * 0.46, 0],
                    [0.14, height * 0.92, thickness * 0.5],
                );
                kit.spike(GOLD, [x, height * 0.96, 0], [0.26, height * 0.08, thickness * 0.7]);
            }
            for (const share of [0.12, 0.47, 0.82])
                kit.box(WOOD, [0, height * share, 0], [span, height * 0.07, thickness]);
        });
    },
    hedge(kit, size, colour, look, grain) {
        const leaves = colour ?? look.foliage;
        const [width, height, depth] = size;
        const roll = dice(...size);
        kit.box(shade(look.stone, 0.8), [0, height * 0.1, 0], [width, height * 0.2, depth]);
        kit.box(
            shade(leaves, 0.45),
            [0, height * 0.45, 0],
            [width * 0.92, height * 0.9, depth * 0.8],
        );
        eachCell(size, (kit.isFine ? 0.55 : 0.8) * grain, ([x, y, z], [across, up, along]) =>
            kit.lump(
                blend(shade(leaves, roll(0.6, 1.1)), "#b9d04a", (y / height) * roll(0, 0.3)),
                [x, y * 0.7 + height * 0.25, z],
                [across * 1.5, up * 1.1, along * 1.15],
                [0, 0, roll(-0.4, 0.4)],
            ),
        );
    },
};
