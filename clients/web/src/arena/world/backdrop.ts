/** The sky and the distant country behind a plane. Other maps are seen from too high. */
import type { Triple } from "@riposte/client";
import type { BufferGeometry, Color } from "three";
import { dice, noise } from "../common/chance.ts";
import type { MapLook } from "../common/looks.ts";
import { blend, Kit, type Paint, shade } from "../models/kit.ts";

const SKY_Z = -120;
/** Or the moon, in the frame of the sky. */
export const SUN_AT: Triple = [24, 8, SKY_Z + 2];

function upright(kit: Kit, colour: Paint, [x, y, z]: Triple, width: number, height: number): void {
    const [west, east] = [x - width / 2, x + width / 2];
    kit.face(colour, [west, y, z], [east, y, z], [east, y + height, z], [west, y + height, z]);
}

function horizonOf({ sky, isNight }: MapLook): Color {
    return blend(sky, isNight ? "#b8708c" : "#fff0d8", 0.55);
}

/** It is to move with the camera, and be drawn unlit. */
export function skyGeometry(look: MapLook): BufferGeometry {
    const kit = new Kit();
    const roll = dice(1);
    const skyAt = (y: number) =>
        blend(
            horizonOf(look),
            shade(look.sky, 0.45),
            Math.min(Math.max((y + 16) / 36, 0), 1) ** 0.5,
        );
    for (let y = -30; y < 22; y += 0.5) upright(kit, skyAt(y), [0, y, SKY_Z], 600, 0.5);
    upright(kit, skyAt(22), [0, 22, SKY_Z], 600, 200);
    kit.drum("#fff6e0", SUN_AT, [7.4, 0.1, 7.4], 1, [Math.PI / 2, 0, 0], 32);
    for (let star = 0; look.isNight && star < 420; star++) {
        const [at, size] = [
            [roll(-110, 110), roll(-4, 70), SKY_Z + 0.5] as Triple,
            roll(0.12, 0.3),
        ];
        upright(kit, shade("#e6ecff", roll(0.3, 1)), at, size, size);
    }
    return kit.geometry();
}

/** Ranges of hills, each paler than the one before it, with towers on the nearest. */
export function hillsGeometry(look: MapLook, halfWidth: number): BufferGeometry {
    const kit = new Kit();
    const roll = dice(2);
    const reach = halfWidth + 160;
    const step = Math.max(3, reach / 400);
    for (let range = 0; range < 3; range++) {
        const z = -100 + range * 28;
        const colour = blend(horizonOf(look), shade(look.sky, 0.3), 0.58 + range * 0.2);
        const crest = (x: number): Triple => [
            x,
            (noise(x / 17, range * 9) + noise(x / 5, range) / 4) * (15 - range * 4) - 13,
            z,
        ];
        for (let x = -reach; x < reach; x += step) {
            kit.face(colour, [x, -80, z], [x + step, -80, z], crest(x + step), crest(x));
            if (range === 2 && roll() < 0.22)
                tower(kit, colour, crest(x), roll(3, 6.5), look.isNight);
        }
    }
    return kit.geometry();
}

function tower(kit: Kit, colour: Color, [x, y, z]: Triple, height: number, isLit: boolean): void {
    const top = y + height;
    upright(kit, colour, [x, y - 2, z], 1.8, height + 2);
    kit.face(colour, [x - 1.3, top, z], [x + 1.3, top, z], [x, top + 2.4, z]);
    if (isLit) upright(kit, "#ffb454", [x, top - 1.3, z + 0.1], 0.3, 0.55);
}
