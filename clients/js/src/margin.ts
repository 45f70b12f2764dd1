import { clamp } from "./units.ts";

const SAMPLES_MAX = 128;
/** The worst of the samples are ignored: one for each of this many. */
const SAMPLES_PER_OUTLIER = 50;
/** Above the best of late. Even a calm link hiccups; but a buffer that outlasted a stall would put
 * the view further behind than a server rewinds. */
const BUFFER_TICKS_MIN = 1;
const BUFFER_TICKS_MAX = 5;
const LATE_SAMPLES = 16;
/** A few samples show little of the jitter. */
const YOUNG_SAMPLES = 64;
const YOUNG_SLACK_TICKS = 4;
const GLIDE_TICKS = 32;
const GLIDE_RATE_MIN = 1 / 16;
const GLIDE_RATE_MAX = 0.5;

/** A number of ticks that is kept in hand against a delay that varies. It aims at a whole number
 * that covers nearly all the recent samples, and glides there, so that a clock never jerks. */
export class Margin {
    aim: number;
    #samples: number[] = [];

    constructor(public ticks: number) {
        this.aim = ticks;
    }

    /** It rises at once, but falls only so far as leaves `slack` to spare, or it would dither. */
    note(needed: number, slack: number): void {
        const samples = [...this.#samples, needed].slice(-SAMPLES_MAX);
        this.#samples = samples;
        const worst = [...samples].sort((a, b) => b - a)[
            Math.floor(samples.length / SAMPLES_PER_OUTLIER)
        ] as number;
        const best = Math.min(...samples.slice(-LATE_SAMPLES));
        const need = clamp(worst, best + BUFFER_TICKS_MIN, best + BUFFER_TICKS_MAX);
        const spare = slack + YOUNG_SLACK_TICKS * Math.max(1 - samples.length / YOUNG_SAMPLES, 0);
        this.aim = clamp(this.aim, Math.ceil(need), Math.ceil(need + spare));
    }

    glide(elapsedTicks: number): void {
        const step =
            elapsedTicks *
            clamp(Math.abs(this.aim - this.ticks) / GLIDE_TICKS, GLIDE_RATE_MIN, GLIDE_RATE_MAX);
        this.ticks = clamp(this.aim, this.ticks - step, this.ticks + step);
    }
}
