/** The bodies, as parts that turn about their own origins. They look along +z. */
import type { Triple } from "@riposte/client";
import type { BodyLook, BodyModel } from "../common/looks.ts";
import { HATS } from "./hats.ts";
import { BONE, blend, bothSides, IRON, type Kit, LEATHER, SOOT, STEEL, shade } from "./kit.ts";

type Part = (kit: Kit, look: BodyLook) => void;

export interface Build {
    /** The capsule that it is drawn to fill. */
    radius: number;
    height: number;
    gait: "walk" | "trot" | "hop";
    /** The left one, from the feet. The torso turns at its height. */
    hip: Triple;
    /** These three are from the torso's origin. */
    shoulder: Triple;
    neck: Triple;
    nape: Triple;
    /** From the shoulder down to the grip. */
    armLength: number;
    parts: Partial<Record<"torso" | "head" | "arm" | "leg" | "cape", Part>>;
}

const SKIN = "#e8b48c";

function eyes(kit: Kit, paint: Parameters<Kit["box"]>[0], [x, y, z]: Triple, size: Triple): void {
    bothSides((side) => kit.box(paint, [side * x, y, z], size));
}

function wearHat(kit: Kit, look: BodyLook, at: Triple, size = 1): void {
    kit.within(at, size, undefined, () => HATS[look.hat](kit, look));
}

function plainHead(kit: Kit, look: BodyLook): void {
    kit.ball(SKIN, [0, 0.24, 0], 0.5);
    if (!["plume", "visor", "hood"].includes(look.hat)) {
        kit.ball(LEATHER, [0, 0.31, -0.05], [0.52, 0.42, 0.5]);
        eyes(kit, SOOT, [0.09, 0.24, 0.225], [0.05, 0.08, 0.04]);
    }
    wearHat(kit, look, [0, 0.24, 0]);
}

const PERSON = {
    radius: 0.45,
    height: 1.8,
    gait: "walk",
    hip: [0.15, 0.62, 0],
    shoulder: [0.37, 0.52, 0],
    neck: [0, 0.64, 0.01],
    nape: [0, 0.6, -0.2],
    armLength: 0.5,
} satisfies Partial<Build>;

const knight: Build = {
    ...PERSON,
    parts: {
        head: plainHead,
        torso(kit, { colour, trim }) {
            kit.drum(colour, [0, 0.38, 0], [0.5, 0.5, 0.38], 1.35);
            kit.drum(colour, [0, -0.02, 0], [0.68, 0.3, 0.52], 0.72);
            kit.drum(trim, [0, -0.16, 0], [0.71, 0.05, 0.55], 0.96);
            kit.drum(LEATHER, [0, 0.14, 0], [0.54, 0.09, 0.42]);
            kit.box(trim, [0, 0.14, 0.2], [0.12, 0.11, 0.04]);
            kit.spike(trim, [0, 0.4, 0.22], [0.24, 0.26, 0.08], [0.1, 0, Math.PI]);
            kit.drum(IRON, [0, 0.64, 0], [0.44, 0.08, 0.4], 0.8);
        },
        arm(kit, { colour }) {
            kit.ball(STEEL, [0, 0.03, 0], [0.34, 0.27, 0.34]);
            kit.drum(shade(colour, 0.55), [0, -0.18, 0], [0.17, 0.26, 0.17]);
            kit.drum(STEEL, [0, -0.36, 0], [0.16, 0.18, 0.16], 1.35);
            kit.lump(LEATHER, [0, -0.5, 0], 0.19);
        },
        leg(kit) {
            kit.drum(IRON, [0, -0.16, 0], [0.19, 0.34, 0.2], 1.2);
            kit.drum(STEEL, [0, -0.42, 0], [0.19, 0.24, 0.2], 1.25);
            kit.box(LEATHER, [0, -0.56, 0.05], [0.2, 0.12, 0.32]);
        },
        cape(kit, { flag, trim }) {
            kit.drum(shade(flag, 0.8), [0, -0.42, -0.03], [0.8, 0.86, 0.12], 0.6);
            kit.drum(trim, [0, -0.87, -0.03], [0.82, 0.05, 0.125], 0.98);
        },
    },
};

const raider: Build = {
    ...PERSON,
    neck: [0, 0.56, 0.1],
    parts: {
        head(kit, look) {
            kit.ball(look.colour, [0, 0.22, 0], [0.52, 0.48, 0.5]);
            kit.box(shade(look.colour, 0.8), [0, 0.07, 0.12], [0.34, 0.14, 0.28]);
            eyes(kit, shade("#ffd84a", 3), [0.1, 0.24, 0.225], [0.08, 0.04, 0.04]);
            bothSides((side) => {
                kit.spike(BONE, [side * 0.12, 0.18, 0.27], [0.06, 0.14, 0.06]);
                kit.spike(
                    look.colour,
                    [side * 0.33, 0.2, -0.03],
                    [0.14, 0.26, 0.06],
                    [0, 0, -side * 1.4],
                );
            });
            wearHat(kit, look, [0, 0.23, 0]);
        },
        torso(kit, { colour, trim }) {
            kit.drum(colour, [0, 0.36, 0.03], [0.48, 0.48, 0.38], 1.4, [0.15, 0, 0]);
            kit.box(LEATHER, [0, 0.36, 0.03], [0.12, 0.68, 0.48], [0.15, 0, 0.7]);
            kit.drum(LEATHER, [0, 0, 0], [0.64, 0.3, 0.5], 0.78);
            kit.drum(trim, [0, 0.14, 0], [0.54, 0.07, 0.43]);
            kit.lump("#8b7a66", [0, 0.6, -0.1], [0.74, 0.28, 0.46]);
        },
        arm(kit, { colour }) {
            kit.lump(colour, [0, -0.06, 0], [0.26, 0.34, 0.26]);
            kit.drum(LEATHER, [0, -0.32, 0], [0.17, 0.24, 0.17], 1.2);
            kit.lump(colour, [0, -0.5, 0], 0.2);
        },
        leg(kit, { colour }) {
            kit.drum(shade(colour, 0.7), [0, -0.2, 0], [0.16, 0.4, 0.17], 1.4);
            kit.drum("#8b7a66", [0, -0.42, 0], [0.2, 0.16, 0.2], 1.25);
            kit.box(LEATHER, [0, -0.56, 0.05], [0.19, 0.12, 0.3]);
        },
    },
};

const mage: Build = {
    ...PERSON,
    shoulder: [0.3, 0.5, 0],
    parts: {
        head: plainHead,
        torso(kit, { colour, trim, flag }) {
            kit.drum(colour, [0, -0.16, 0], [0.86, 0.72, 0.76], 0.5);
            kit.drum(trim, [0, -0.5, 0], [0.89, 0.06, 0.79], 0.96);
            kit.drum(colour, [0, 0.38, 0], [0.42, 0.42, 0.36], 1.2);
            kit.drum(trim, [0, 0.19, 0], [0.48, 0.07, 0.42]);
            kit.drum(shade(flag, 0.45), [0, 0.55, 0], [0.82, 0.22, 0.58], 0.45);
        },
        arm(kit, { colour }) {
            kit.drum(colour, [0, -0.22, 0], [0.3, 0.44, 0.3], 0.5);
            kit.lump("#d9c7b5", [0, -0.5, 0], 0.15);
        },
        leg: (kit) => kit.box(SOOT, [0, -0.56, 0.05], [0.15, 0.12, 0.28]),
    },
};

const ogre: Build = {
    radius: 0.53,
    height: 1.8,
    gait: "walk",
    hip: [0.2, 0.5, 0],
    shoulder: [0.5, 0.82, 0.02],
    neck: [0, 0.9, 0.2],
    nape: [0, 0.9, -0.3],
    armLength: 0.74,
    parts: {
        head(kit, look) {
            kit.ball(look.colour, [0, 0.2, 0], [0.38, 0.38, 0.38]);
            kit.box(shade(look.colour, 0.85), [0, 0.06, 0.08], [0.36, 0.15, 0.28]);
            kit.box(shade(look.colour, 0.55), [0, 0.27, 0.15], [0.3, 0.05, 0.1]);
            eyes(kit, shade("#ff5a36", 3), [0.08, 0.22, 0.175], [0.06, 0.04, 0.03]);
            bothSides((side) => kit.spike(BONE, [side * 0.13, 0.19, 0.22], [0.07, 0.18, 0.07]));
            kit.lump(SOOT, [0, 0.4, -0.06], [0.12, 0.16, 0.22]);
            wearHat(kit, look, [0, 0.2, 0], 0.75);
        },
        torso(kit, { colour, trim }) {
            kit.ball(blend(colour, BONE, 0.18), [0, 0.3, 0.08], [0.82, 0.74, 0.76]);
            kit.ball(colour, [0, 0.7, -0.05], [0.98, 0.68, 0.7]);
            kit.drum(LEATHER, [0, -0.02, 0.03], [0.84, 0.3, 0.74], 0.9);
            kit.lump(trim, [0, 0.08, 0.41], [0.2, 0.18, 0.1]);
            for (const x of [-0.2, 0, 0.2])
                kit.spike(BONE, [x, 1.03, -0.22], [0.1, 0.24, 0.1], [-0.6, 0, -x * 2]);
        },
        arm(kit, { colour }) {
            kit.ball(colour, [0, -0.1, 0], [0.36, 0.48, 0.38]);
            kit.drum(colour, [0, -0.46, 0], [0.3, 0.38, 0.3], 0.8);
            kit.drum(IRON, [0, -0.56, 0], [0.33, 0.11, 0.33]);
            kit.lump(colour, [0, -0.74, 0], 0.3);
        },
        leg(kit, { colour }) {
            kit.drum(shade(colour, 0.8), [0, -0.22, 0], [0.26, 0.44, 0.27], 1.3);
            kit.lump(shade(colour, 0.7), [0, -0.43, 0.06], [0.3, 0.16, 0.42]);
        },
    },
};

function paw(kit: Kit, { colour }: BodyLook): void {
    kit.lump(colour, [0, -0.08, 0], [0.17, 0.36, 0.26]);
    kit.drum(shade(colour, 0.6), [0, -0.36, 0], [0.09, 0.32, 0.1], 1.3);
    kit.box(shade(colour, 0.45), [0, -0.5, 0.04], [0.12, 0.08, 0.18]);
}

const hound: Build = {
    radius: 0.4,
    height: 1.1,
    gait: "trot",
    hip: [0.15, 0.54, -0.34],
    shoulder: [0.17, 0, 0.22],
    neck: [0, 0.24, 0.36],
    nape: [0, 0.14, -0.48],
    armLength: 0.5,
    parts: {
        arm: paw,
        leg: paw,
        torso(kit, { colour, trim }) {
            kit.ball(colour, [0, 0.06, -0.2], [0.36, 0.34, 0.72]);
            kit.lump(shade(colour, 0.7), [0, 0.12, 0.16], [0.52, 0.54, 0.56]);
            for (const z of [0.15, -0.03, -0.21])
                kit.spike(trim, [0, 0.38 + z / 2, z], [0.08, 0.24, 0.18], [-0.5, 0, 0]);
        },
        head(kit, look) {
            kit.lump(look.colour, [0, 0.04, 0.08], [0.36, 0.32, 0.38]);
            kit.drum(look.colour, [0, 0.02, 0.33], [0.2, 0.26, 0.14], 0.65, [Math.PI / 2, 0, 0]);
            kit.box(BONE, [0, -0.08, 0.29], [0.12, 0.04, 0.22], [0.3, 0, 0]);
            kit.box(SOOT, [0, 0.05, 0.46], 0.07);
            eyes(kit, shade("#ff4a2a", 4), [0.09, 0.11, 0.22], [0.06, 0.04, 0.05]);
            bothSides((side) =>
                kit.spike(shade(look.colour, 0.5), [side * 0.11, 0.27, 0], [0.14, 0.24, 0.08]),
            );
            wearHat(kit, look, [0, 0.06, 0.06], 0.62);
        },
        cape: (kit, { colour }) =>
            kit.lump(shade(colour, 0.6), [0, -0.12, -0.16], [0.13, 0.13, 0.48], [-0.6, 0, 0]),
    },
};

const slime: Build = {
    radius: 0.5,
    height: 1,
    gait: "hop",
    hip: [0, 0.3, 0],
    shoulder: [0.48, 0.3, 0.1],
    neck: [0, 0.42, 0],
    nape: [0, 0, 0],
    armLength: 0.2,
    parts: {
        torso(kit, { colour }) {
            kit.ball(colour, [0, 0.18, 0], [0.96, 0.98, 0.96]);
            kit.ball(shade(colour, 0.7), [0, -0.14, 0], [1.1, 0.36, 1.1]);
            bothSides((side) => kit.lump(BONE, [side * 0.17, 0.36, 0.38], [0.2, 0.24, 0.14]));
            eyes(kit, SOOT, [0.16, 0.36, 0.45], [0.08, 0.11, 0.04]);
        },
        head: (kit, look) => wearHat(kit, look, [0, 0.06, 0], 1.1),
        arm: (kit, { colour }) => kit.lump(colour, [0, -0.14, 0], [0.2, 0.3, 0.2]),
    },
};

export const BUILDS: Record<BodyModel, Build> = { knight, raider, mage, ogre, hound, slime };
