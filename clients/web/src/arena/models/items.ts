/** Weapons, which point up from a grip at the origin with their edge to +z, and other things. */
import type { Weapon } from "@riposte/client";
import type { BufferGeometry, Color } from "three";
import { type WeaponModel, weaponLook } from "../common/looks.ts";
import {
    BONE,
    bothSides,
    GOLD,
    IRON,
    type Kit,
    LEATHER,
    type Paint,
    type Shelf,
    SOOT,
    STEEL,
    shade,
    WOOD,
} from "./kit.ts";

function shaft(kit: Kit, paint: Paint, from: number, to: number, width = 0.07): void {
    kit.drum(paint, [0, (from + to) / 2, 0], [width, to - from, width], 1, undefined, 6);
}

function blade(kit: Kit, colour: Color, length: number, width: number): void {
    shaft(kit, LEATHER, -0.14, 0.12);
    kit.lump(GOLD, [0, -0.17, 0], 0.1);
    kit.box(GOLD, [0, 0.13, 0], [0.09, 0.06, width * 2]);
    kit.spike(colour, [0, 0.15 + length / 2, 0], [0.08, length, width], undefined, 0.85);
    kit.spike(colour, [0, 0.25 + length, 0], [0.068, 0.2, width * 0.85]);
}

const WEAPONS: Record<WeaponModel, (kit: Kit, colour: Color) => void> = {
    sword: (kit, colour) => blade(kit, colour, 0.82, 0.19),
    daggers: (kit, colour) => blade(kit, colour, 0.3, 0.14),
    spear(kit, colour) {
        shaft(kit, WOOD, -0.6, 1.5);
        kit.drum("#c0392b", [0, 1.38, 0], [0.18, 0.16, 0.18], 0.4);
        kit.plate(colour, 0.09, [0, 1.42], [0.13, 1.6], [0, 2.05], [-0.13, 1.6]);
    },
    glaive(kit, colour) {
        shaft(kit, IRON, -0.6, 1.2);
        kit.lump(GOLD, [0, 1.1, 0], 0.16);
        kit.plate(colour, 0.08, [-0.06, 1.1], [0.17, 1.2], [0.2, 1.6], [-0.1, 2]);
    },
    axe(kit, colour) {
        shaft(kit, WOOD, -0.2, 0.95);
        kit.plate(
            colour,
            0.1,
            [-0.05, 0.72],
            [0.34, 0.48],
            [0.43, 0.78],
            [0.34, 1.06],
            [-0.05, 0.88],
        );
        kit.spike(IRON, [0, 0.8, -0.12], [0.09, 0.22, 0.14], [-Math.PI / 2, 0, 0]);
    },
    hammer(kit, colour) {
        shaft(kit, WOOD, -0.3, 1.1, 0.08);
        kit.box(IRON, [0, 1.05, 0], [0.28, 0.3, 0.46]);
        bothSides((end) => kit.box(colour, [0, 1.05, end * 0.26], [0.35, 0.37, 0.14]));
        kit.spike(colour, [0, 1.29, 0], [0.14, 0.2, 0.14]);
    },
    club(kit, colour) {
        kit.drum(colour, [0, 0.5, 0], [0.12, 1.3, 0.12], 3);
        for (let stud = 0; stud < 5; stud++)
            kit.within([0, 0.72 + stud * 0.08, 0], 1, [0, stud * 2.4, 0], () =>
                kit.spike(BONE, [0, 0, 0.2], [0.08, 0.18, 0.08], [Math.PI / 2, 0, 0]),
            );
    },
    scythe(kit, colour) {
        shaft(kit, "#6b4a55", -0.4, 1.4);
        kit.plate(colour, 0.08, [-0.1, 1.18], [0.42, 1.18], [0.46, 1.38], [-0.1, 1.44]);
        kit.plate(colour, 0.06, [0.36, 1.2], [0.86, 0.88], [0.46, 1.38]);
        kit.spike(BONE, [0, 1.32, -0.18], [0.08, 0.24, 0.1], [-Math.PI / 2, 0, 0]);
    },
    bow(kit, colour) {
        shaft(kit, LEATHER, -0.12, 0.12, 0.1);
        bothSides((end) => {
            kit.box(colour, [0, end * 0.26, -0.04], [0.07, 0.34, 0.08], [-end * 0.25, 0, 0]);
            kit.box(colour, [0, end * 0.54, -0.17], [0.06, 0.33, 0.06], [-end * 0.65, 0, 0]);
            kit.lump(GOLD, [0, end * 0.68, -0.27], 0.08);
        });
        kit.box(BONE, [0, 0, -0.27], [0.02, 1.34, 0.02]);
    },
    staff(kit, colour) {
        shaft(kit, LEATHER, -0.55, 1);
        kit.hoop(GOLD, [0, 1.15, 0], 0.36, [0, 0, Math.PI / 2]);
        kit.lump(shade(colour, 2), [0, 1.15, 0], 0.2);
    },
    none() {},
};

export function weaponGeometry(shelf: Shelf, weapon: Weapon): BufferGeometry {
    const { model, colour, glows } = weaponLook(weapon);
    return shelf.get(`weapon ${weapon.id}`, (kit) =>
        WEAPONS[model](kit, shade(colour, glows ? 2 : 1)),
    );
}

export function flask(kit: Kit, colour: Color): void {
    kit.ball(shade(colour, 1.6), [0, -0.05, 0], 0.52);
    kit.drum("#d8ecf2", [0, 0.25, 0], [0.2, 0.2, 0.2], 0.8);
    kit.drum("#d8ecf2", [0, 0.35, 0], [0.25, 0.05, 0.25]);
    kit.drum(WOOD, [0, 0.42, 0], [0.13, 0.11, 0.13], 1.2);
}

export function gem(kit: Kit, colour: Color): void {
    kit.drum(shade(colour, 1.8), [0, 0.17, 0], [0.6, 0.18, 0.6], 0.55);
    kit.drum(shade(colour, 1.4), [0, -0.13, 0], [0.6, 0.42, 0.6], 0, [Math.PI, 0, 0]);
}

/** It points along +z, with its head at the origin. */
export function arrow(kit: Kit): void {
    kit.within([0, 0, 0], 1, [Math.PI / 2, 0, 0], () => {
        shaft(kit, "#d9b98a", -0.95, 0, 0.05);
        kit.spike(STEEL, [0, 0.05, 0], [0.15, 0.24, 0.15]);
        kit.spike(BONE, [0, -0.82, 0], [0.2, 0.3, 0.2]);
    });
}

/** It stands on the origin, a metre wide, and faces +z. */
export function chest(kit: Kit, wood: Color, isOpen: boolean): void {
    kit.box(shade(wood, 0.7), [0, 0.22, 0], [1, 0.44, 0.64]);
    kit.box(SOOT, [0, 0.44, 0], [0.86, 0.02, 0.5]);
    bothSides((side) => kit.box(GOLD, [side * 0.33, 0.215, 0], [0.1, 0.44, 0.68]));
    kit.within([0, 0.45, -0.32], 1, [isOpen ? -1.9 : 0, 0, 0], () => {
        kit.box(wood, [0, 0.08, 0.32], [1.02, 0.16, 0.66]);
        kit.box(wood, [0, 0.2, 0.32], [1.02, 0.1, 0.44]);
        bothSides((side) => {
            kit.box(GOLD, [side * 0.33, 0.09, 0.32], [0.1, 0.18, 0.7]);
            kit.box(GOLD, [side * 0.33, 0.21, 0.32], [0.1, 0.12, 0.48]);
        });
        kit.box(GOLD, [0, 0, 0.67], [0.16, 0.22, 0.05]);
    });
}

export const BRAZIER_HEIGHT = 1.05;

/** It stands on the origin. */
export function brazier(kit: Kit, fire: Color, isLit: boolean): void {
    kit.drum(IRON, [0, 0.08, 0], [0.7, 0.16, 0.7], 0.6);
    shaft(kit, IRON, 0.1, 0.75, 0.2);
    kit.drum(IRON, [0, 0.85, 0], [0.4, 0.3, 0.4], 2.4);
    kit.hoop(GOLD, [0, 1, 0], 0.95);
    kit.lump(isLit ? shade(fire, 4) : SOOT, [0, 1, 0], [0.7, 0.24, 0.7]);
}
