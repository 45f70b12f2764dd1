/** Repeatable randomness, so that everyone sees the same stones and the same fallback colours. */
import { MathUtils } from "three";

/** From 0 up to 1, and always the same for the same numbers. */
export function hash(...numbers: number[]): number {
    let state = 0x9e3779b9;
    for (const number of numbers) {
        state = Math.imul(state ^ Math.round(number * 64), 0x85ebca6b);
        state = Math.imul(state ^ (state >>> 15), 0xc2b2ae35);
        state ^= state >>> 13;
    }
    return (state >>> 0) / 2 ** 32;
}

export function hashText(text: string): number {
    return hash(...Array.from(text, (letter) => letter.charCodeAt(0)));
}

export type Dice = (least?: number, most?: number) => number;

export function dice(...seed: number[]): Dice {
    let rolls = 0;
    return (least = 0, most = 1) => MathUtils.lerp(least, most, hash(...seed, rolls++));
}

/** Smooth hills from 0 to 1, about one to a unit. */
export function noise(x: number, z: number): number {
    const [column, row] = [Math.floor(x), Math.floor(z)];
    const along = (at: number) =>
        MathUtils.lerp(
            hash(column, at),
            hash(column + 1, at),
            MathUtils.smoothstep(x - column, 0, 1),
        );
    return MathUtils.lerp(along(row), along(row + 1), MathUtils.smoothstep(z - row, 0, 1));
}
