/** Chooses how much to spend on each frame, from how long the frames are taking. */

export interface Level {
    name: string;
    /** The most that is drawn, whatever the screen has. */
    pixels: number;
    shadowMap: number;
    /** The most bodies that are drawn. */
    figures: number;
    /** Without it, shadows have hard edges, and scenery has no bevels or undergrowth. */
    isFine: boolean;
    /** Without them, only scenery casts shadows, which then seldom need drawing. */
    hasMovingShadows: boolean;
}

const FINE = { isFine: true, hasMovingShadows: true, figures: 128 };
const PLAIN = { isFine: false, hasMovingShadows: false, figures: 64 };

export const LEVELS: Level[] = [
    { name: "high", pixels: 4_200_000, shadowMap: 2048, ...FINE },
    { name: "medium", pixels: 1_400_000, shadowMap: 1024, ...FINE },
    { name: "low", pixels: 900_000, shadowMap: 2048, ...PLAIN },
    { name: "lowest", pixels: 400_000, shadowMap: 1024, ...PLAIN },
];

const WINDOW_MS = 1500;
/** Slower than a display that is limited to 30 Hz, to which nothing would make a difference. */
const SLOW_MS = 36;
const SMOOTH_MS = 18;
const SMOOTH_WINDOWS_TO_RISE = 6;

export class Governor {
    #frames: number[] = [];
    #elapsed = 0;
    #smoothWindows = 0;
    /** Doubles at each fall, so that it does not go up and down for ever. */
    #patience = SMOOTH_WINDOWS_TO_RISE;

    constructor(private index: number) {}

    get level(): Level {
        return LEVELS[this.index] as Level;
    }

    /** It goes by the median, which a single hitch does not move. */
    note(frameMs: number): void {
        this.#frames.push(frameMs);
        this.#elapsed += frameMs;
        if (this.#elapsed < WINDOW_MS || this.#frames.length < 5) return;
        const median = this.#frames.sort((a, b) => a - b)[this.#frames.length >> 1] as number;
        [this.#frames, this.#elapsed] = [[], 0];
        this.#smoothWindows = median < SMOOTH_MS ? this.#smoothWindows + 1 : 0;
        if (median > SLOW_MS && this.index < LEVELS.length - 1) {
            this.index++;
            this.#patience *= 2;
        } else if (this.#smoothWindows >= this.#patience && this.index > 0) {
            this.index--;
            this.#smoothWindows = 0;
        }
    }
}
