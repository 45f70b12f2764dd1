/** The SDK gives lengths in metres, times in ticks and angles in radians. The wire has integers. */
export const TICKS_PER_SECOND = 60;
export const TICK_MS = 1000 / TICKS_PER_SECOND;
export const UNITS_PER_METRE = 65536;
export const GRID_PER_METRE = 256;
export const TURN = 1024;

export interface Point {
    x: number;
    y: number;
    z: number;
}

export function toRadians(angle: number): number {
    return (angle * 2 * Math.PI) / TURN;
}

export function toAngle(radians: number): number {
    return Math.round((radians * TURN) / (2 * Math.PI)) & (TURN - 1);
}

export function clamp(value: number, least: number, most: number): number {
    return Math.min(Math.max(value, least), most);
}
