/** A score of things to do at set times. However coarse the frames, they are done in order. */

export type Ease = (progress: number) => number;

export const linear: Ease = (t) => t;
export const easeOut: Ease = (t) => 1 - (1 - t) ** 3;
export const easeInOut: Ease = (t) => t * t * (3 - 2 * t);
/** Out to 1, and back to 0. */
export const thereAndBack: Ease = (t) => Math.sin(t * Math.PI);

export const between = (from: number, to: number, share: number) => from + (to - from) * share;

interface Cue {
    start: number;
    duration: number;
    run(progress: number): void;
}

type Numbers<Thing> = { [Key in keyof Thing as Thing[Key] extends number ? Key : never]?: number };

/** Times are in milliseconds, and a delay counts from where the writing has got to. */
export class Timeline {
    #cues: Cue[] = [];
    #now = 0;
    #written = 0;

    get isIdle(): boolean {
        return !this.#cues.length && this.#now >= this.#written;
    }

    /** Only this moves the writing on: whatever else is written together runs together. */
    wait(duration: number): void {
        this.#written += duration;
    }

    call(run: () => void, delay = 0): void {
        this.during(0, run, delay);
    }

    during(duration: number, run: Cue["run"], delay = 0): void {
        const start = this.#written + delay;
        const after = this.#cues.findLastIndex((cue) => cue.start <= start);
        this.#cues.splice(after + 1, 0, { start, duration, run });
    }

    /** Slides properties from whatever they are by then. */
    slide<Thing extends object>(
        thing: Thing,
        goal: Numbers<Thing>,
        duration: number,
        { delay = 0, ease = easeInOut } = {},
    ): void {
        const values = thing as Record<string, number>;
        let from: Record<string, number> | undefined;
        const run = (progress: number) => {
            from ??= { ...values };
            for (const [key, to] of Object.entries(goal as typeof values))
                values[key] = between(from[key] ?? to, to, ease(progress));
        };
        this.during(duration, run, delay);
    }

    advance(elapsed: number): void {
        this.#now += elapsed;
        this.#cues = this.#cues.filter(({ start, duration, run }) => {
            if (start > this.#now) return true;
            const progress = duration ? Math.min((this.#now - start) / duration, 1) : 1;
            run(progress);
            return progress < 1;
        });
        if (this.isIdle) this.clear();
    }

    clear(): void {
        this.#cues = [];
        this.#now = this.#written = 0;
    }
}
