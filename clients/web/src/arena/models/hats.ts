/** Headwear, for a head that is half a metre wide, centred on the origin and looking along +z. */
import type { BodyLook, Hat } from "../common/looks.ts";
import { BONE, bothSides, IRON, type Kit, SOOT, STEEL, shade } from "./kit.ts";

export const HATS: Record<Hat, (kit: Kit, look: BodyLook) => void> = {
    plume(kit, { flag, trim }) {
        kit.drum(STEEL, [0, -0.04, 0], [0.58, 0.4, 0.6], 0.95);
        kit.drum(STEEL, [0, 0.23, 0], [0.55, 0.14, 0.57], 0.5);
        kit.box(SOOT, [0, 0.03, 0.2], [0.38, 0.07, 0.17]);
        kit.box(SOOT, [0, -0.08, 0.25], [0.07, 0.2, 0.07]);
        kit.drum(trim, [0, 0.13, 0], [0.59, 0.05, 0.61]);
        kit.lump(flag, [0, 0.41, -0.04], [0.15, 0.26, 0.34]);
        kit.lump(flag, [0, 0.35, -0.3], [0.14, 0.22, 0.38], [-0.7, 0, 0]);
    },
    visor(kit, look) {
        kit.drum(IRON, [0, -0.08, 0], [0.56, 0.36, 0.6]);
        kit.box(shade(look.trim, 5), [0, -0.01, 0.2], [0.34, 0.05, 0.18]);
        HATS.horns(kit, look);
    },
    helmet(kit, { flag, trim }) {
        kit.ball(trim, [0, 0.12, -0.03], [0.58, 0.42, 0.58]);
        kit.box(trim, [0, -0.1, -0.24], [0.44, 0.2, 0.08], [0.4, 0, 0]);
        bothSides((side) => kit.box(trim, [side * 0.24, -0.06, 0.06], [0.06, 0.28, 0.2]));
        kit.drum(flag, [0, 0.26, -0.04], [0.62, 0.1, 0.62], 1, [0, 0, Math.PI / 2]);
    },
    horns(kit, { trim }) {
        kit.drum(IRON, [0, 0.21, 0], [0.54, 0.22, 0.54], 0.45);
        kit.drum(trim, [0, 0.1, 0], [0.57, 0.07, 0.57]);
        bothSides((side) => {
            kit.drum(BONE, [side * 0.32, 0.21, 0], [0.15, 0.24, 0.15], 0.8, [0, 0, -side * 1.1]);
            kit.drum(BONE, [side * 0.43, 0.38, 0], [0.13, 0.28, 0.13], 0, [0, 0, -side * 0.15]);
        });
    },
    cap(kit, { colour, trim }) {
        kit.drum(colour, [0, 0.24, -0.02], [0.56, 0.24, 0.62], 0.35, [-0.2, 0, 0]);
        kit.spike(colour, [0, 0.16, 0.3], [0.4, 0.3, 0.08], [Math.PI / 2, 0, 0]);
        kit.spike(trim, [0.2, 0.4, -0.16], [0.05, 0.46, 0.16], [-0.7, 0, -0.3]);
    },
    band(kit, { trim }) {
        kit.drum(trim, [0, 0.11, 0], [0.55, 0.09, 0.55]);
        bothSides((side) =>
            kit.box(trim, [side * 0.1, 0.03, -0.42], [0.08, 0.02, 0.38], [-0.4, -side * 0.4, 0]),
        );
    },
    hood(kit, { colour, trim }) {
        kit.ball(colour, [0, 0.03, -0.04], [0.62, 0.62, 0.62]);
        kit.drum(colour, [0, 0.3, -0.18], [0.4, 0.42, 0.4], 0, [-0.7, 0, 0]);
        kit.ball(SOOT, [0, -0.02, 0.15], [0.42, 0.42, 0.3]);
        bothSides((side) => kit.box(shade(trim, 5), [side * 0.08, 0.02, 0.29], [0.07, 0.04, 0.03]));
    },
    cone(kit, { colour, trim }) {
        kit.drum(colour, [0, 0.16, 0], [0.9, 0.06, 0.9], 0.8, [-0.15, 0, 0]);
        kit.drum(trim, [0, 0.22, -0.01], [0.5, 0.08, 0.5], 0.9, [-0.15, 0, 0]);
        kit.drum(colour, [0, 0.52, -0.08], [0.46, 0.6, 0.46], 0, [-0.25, 0, 0]);
    },
    crown(kit, { flag, trim }) {
        kit.drum(trim, [0, 0.22, 0], [0.46, 0.14, 0.46], 1.15);
        kit.lump(flag, [0, 0.28, 0], [0.36, 0.18, 0.36]);
        for (let point = 0; point < 6; point++) {
            const angle = (point * Math.PI) / 3;
            kit.spike(
                trim,
                [Math.sin(angle) * 0.22, 0.38, Math.cos(angle) * 0.22],
                [0.13, 0.2, 0.13],
            );
        }
    },
    halo(kit, { trim }) {
        kit.hoop(shade(trim, 4), [0, 0.46, -0.04], 0.5, [-0.2, 0, 0]);
    },
    none() {},
};
