import { TICK_MS } from "../units.ts";
import type { Clock } from "./prediction.ts";

/** At speed 1. A replay that is farther behind its updates hurries, and far beyond that it skips. */
const LAG_TICKS_MAX = 6;
const SKIP_TICKS = 30;

/** The clock of a replay, which may be slow, fast or paused. It stops at the newest update, and so
 * falls just as far behind as the link's jitter asks. */
export class Projector implements Clock {
    #newestTick: number;
    #advancedAt?: number;

    constructor(
        public seenTime: number,
        private currentSpeed: () => number,
    ) {
        this.#newestTick = seenTime;
    }

    get speed(): number {
        return this.currentSpeed();
    }

    noteUpdate(tick: number, now: number): void {
        this.advance(now);
        this.#newestTick = tick;
    }

    advance(now: number): void {
        const elapsed = (now - (this.#advancedAt ?? now)) / TICK_MS;
        this.#advancedAt = now;
        const scale = Math.max(this.speed, 1);
        const from = Math.max(this.seenTime, this.#newestTick - SKIP_TICKS * scale);
        const haste = Math.max((this.#newestTick - from) / (LAG_TICKS_MAX * scale), 1);
        this.seenTime = Math.min(from + elapsed * this.speed * haste, this.#newestTick);
    }
}
