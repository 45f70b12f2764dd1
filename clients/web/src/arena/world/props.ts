/** Things that stand about the place. Each is built at the origin, facing +z. */
import type { Triple } from "@riposte/client";
import type { Color } from "three";
import type { Dice } from "../common/chance.ts";
import { blend, bothSides, GOLD, IRON, type Kit, shade, WOOD } from "../models/kit.ts";

export function tree(kit: Kit, foliage: Color, roll: Dice): void {
    kit.drum(WOOD, [0, 0.9, 0], [0.55, 1.8, 0.55], 0.6, undefined, 5);
    if (roll() < 0.4) {
        for (let tier = 0; tier < 3; tier++) {
            const width = 3.2 - tier * 0.8;
            const needles = shade(foliage, 0.45 + tier * 0.12);
            kit.drum(needles, [0, 2.1 + tier * 1.05, 0], [width, 2, width], 0, [0, tier, 0], 6);
        }
        return;
    }
    const leaves = blend(foliage, "#e0a030", roll() ** 3 * 0.8);
    for (let clump = 0; clump < 4; clump++)
        kit.lump(
            shade(leaves, roll(0.7, 1.15)),
            [roll(-0.9, 0.9), 2.2 + clump * 0.35, roll(-0.9, 0.9)],
            roll(1.7, 2.5),
            [roll(), roll(0, 6), 0],
        );
}

export function bush(kit: Kit, foliage: Color, roll: Dice): void {
    for (let clump = 0; clump < 3; clump++)
        kit.lump(
            shade(foliage, roll(0.6, 1.1)),
            [roll(-0.5, 0.5), 0.25, roll(-0.5, 0.5)],
            roll(0.7, 1.2),
            [roll(), roll(0, 6), 0],
        );
}

export function boulder(kit: Kit, stone: Color, roll: Dice): void {
    kit.lump(
        shade(stone, roll(0.6, 0.9)),
        [0, 0.15, 0],
        [roll(0.9, 1.7), roll(0.7, 1.1), 1.1],
        [roll(), 0, 0],
    );
}

export function tuft(kit: Kit, foliage: Color, roll: Dice): void {
    for (let leaf = 0; leaf < 4; leaf++) {
        const [x, z, height] = [roll(-0.14, 0.14), roll(-0.12, 0.12), roll(0.18, 0.42)];
        const green = shade(foliage, roll(1.2, 2));
        kit.face(green, [x - 0.05, 0, z], [x + 0.05, 0, z], [x * 2, height, z - 0.2]);
    }
    if (roll() < 0.14)
        kit.spike(roll() < 0.5 ? "#fff6dc" : "#ffd23f", [0, 0.24, 0], [0.17, 0.07, 0.17]);
}

export function litter(kit: Kit, leaves: Color, roll: Dice): void {
    for (let leaf = 0; leaf < 5; leaf++)
        kit.within(
            [roll(-0.7, 0.7), 0.012, roll(-0.7, 0.7)],
            roll(0.07, 0.12),
            [0, roll(0, 6), 0],
            () =>
                kit.face(
                    blend(leaves, "#e2621b", roll(0.3, 1)),
                    [-1, 0, 0],
                    [0, 0, 0.6],
                    [1, 0.3, 0],
                    [0, 0, -0.6],
                ),
        );
}

/** It trails down a wall from the origin. */
export function ivy(kit: Kit, foliage: Color, length: number, roll: Dice): void {
    for (let leaf = 0; leaf < 20; leaf++) {
        const down = roll() ** 2;
        const at: Triple = [roll(-0.6, 0.6) * (1.1 - down), -down * length, down < 0.05 ? -0.2 : 0];
        kit.spike(
            shade(foliage, roll(0.6, 1.4)),
            at,
            [0.8 - down * 0.4, 0.3, 0.8 - down * 0.4],
            [down < 0.05 ? 0 : 1.3, 0, roll(-0.4, 0.4)],
        );
    }
}

/** It hangs down from the origin. */
export function banner(kit: Kit, cloth: Color, length: number): void {
    kit.box(WOOD, [0, 0, 0.08], [1.3, 0.09, 0.09]);
    kit.box(cloth, [0, -length / 2, 0.06], [1, length, 0.04]);
    kit.face(cloth, [-0.5, -length, 0.08], [0, -length - 0.4, 0.08], [0.5, -length, 0.08]);
    bothSides((side) => kit.box(GOLD, [side * 0.41, -length / 2, 0.07], [0.05, length, 0.04]));
    kit.box(GOLD, [0, -length / 2, 0.07], [0.34, 0.34, 0.05], [0, 0, Math.PI / 4]);
}

export function brazier(kit: Kit): void {
    kit.drum(IRON, [0, 0.08, 0], [0.36, 0.16, 0.36], 0.5);
    kit.drum(IRON, [0, 0.28, 0], [0.3, 0.26, 0.3], 2.2);
    kit.lump(shade("#ff7a1f", 4), [0, 0.41, 0], [0.46, 0.16, 0.46]);
    kit.mark([0, 0.45, 0]);
}
