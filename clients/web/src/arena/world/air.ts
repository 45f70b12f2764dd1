/** What moves in the scenery. Both are worked out from the time alone. */
import { Color, MathUtils, Vector3 } from "three";
import { hash } from "../common/chance.ts";
import { above, type Ink } from "../common/ink.ts";

const [FLAME, FLAME_HEART] = [new Color("#ff7a26"), new Color("#ffe9a0")];
const MOTES = 36;
const MOTE_FIELD = 26;

export function drawFlame(
    ink: Ink,
    at: Vector3,
    size: number,
    time: number,
    isNight: boolean,
): void {
    const phase = time * 9 + at.x * 3.1 + at.z * 1.7;
    const flicker = size * (1 + 0.08 * Math.sin(phase) + 0.05 * Math.sin(phase * 2.3));
    ink.pen(FLAME, 0.36, 1).glow(above(at, 0.3 * size), (isNight ? 1.9 : 1.2) * flicker);
    for (let tongue = 0; tongue < 5; tongue++) {
        const risen = MathUtils.euclideanModulo(phase / 6 + tongue / 5, 1);
        const tip = above(at, (0.1 + risen * 0.7) * size);
        const length = (1 - risen) * Math.min(risen * 6, 1) * size * 0.45;
        tip.x += Math.sin(tongue * 2.4 + phase / 3) * 0.12 * size;
        ink.pen(FLAME, 0.9, 0.3).shard(tip, length, length * 0.6, Math.PI / 2);
    }
    ink.pen(FLAME_HEART, 1, 0.4).shard(
        above(at, 0.18 * size),
        0.26 * flicker,
        0.13 * size,
        Math.PI / 2,
    );
}

/** Pollen by day and cinders by night, on a wind that wraps round the camera. */
export function drawMotes(
    ink: Ink,
    focus: Vector3,
    unit: number,
    time: number,
    isNight: boolean,
): void {
    const field = MOTE_FIELD * unit;
    const wrap = (at: number, middle: number) =>
        middle + MathUtils.euclideanModulo(at - middle, field) - field / 2;
    for (let mote = 0; mote < MOTES; mote++) {
        const phase = time * (0.5 + hash(mote)) + mote;
        const at = new Vector3(
            wrap(hash(mote, 1) * field + time * 0.5 * unit, focus.x),
            (0.8 + hash(mote, 2) * 3 + Math.sin(phase) * 0.4) * unit,
            wrap(hash(mote, 3) * field, focus.z),
        );
        ink.pen(isNight ? FLAME : FLAME_HEART, Math.sin(phase * 0.7) ** 2 * 0.8, 0.7).glow(
            at,
            0.07 * unit,
        );
    }
}
