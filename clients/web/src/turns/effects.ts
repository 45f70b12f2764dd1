/** What flashes, flies and fades over a scene, and leaves nothing behind. */
import { fade, INK, WHITE } from "./colour.ts";
import { drawGlow, oval, type Pen } from "./shapes.ts";
import { fillPath, isCalm, strokePath } from "./surface.ts";
import { easeOut } from "./timeline.ts";

/** A place, and the size of what is there: a figure's height, or a cell's. */
export interface Spot {
    x: number;
    y: number;
    size: number;
}

/** Lengths are shares of the spot's size. */
export interface Burst {
    count?: number;
    reach?: number;
    /** How far each has sunk by the end; below 0 it rises. */
    fall?: number;
    grain?: number;
    duration?: number;
    form?: keyof typeof FORMS;
}

export const FORMS = {
    dot: oval(0, 0, 1),
    star: "M0,-1.6Q0,0 1.6,0Q0,0 0,1.6Q0,0 -1.6,0Q0,0 0,-1.6Z",
    shard: "M-2,0L0,-0.6L2,0L0,0.6Z",
    chip: "M-1,-0.7L0.7,-1L1,0.6L-0.5,1Z",
};

/** It draws about the origin, in hundredths of the spot's size. */
type Drawing = (pen: Pen, progress: number) => void;

interface Effect {
    spot: Spot;
    duration: number;
    age: number;
    draw: Drawing;
}

const EFFECTS_MAX = 200;

/** Returns those that have time left. */
function play(pen: Pen, effects: Effect[], elapsed: number): Effect[] {
    for (const effect of effects) {
        pen.save();
        pen.translate(effect.spot.x, effect.spot.y);
        pen.scale(effect.spot.size / 100, effect.spot.size / 100);
        effect.draw(pen, effect.age / effect.duration);
        pen.restore();
        effect.age += elapsed;
    }
    return effects.filter(({ age, duration }) => age < duration);
}

export class Effects {
    #moving: Effect[] = [];
    #words: Effect[] = [];
    #tremor = 0;
    readonly #font = getComputedStyle(document.body).fontFamily;

    add(spot: Spot, duration: number, draw: Drawing): void {
        if (!isCalm() && this.#moving.length < EFFECTS_MAX)
            this.#moving.push({ spot, duration, age: 0, draw });
    }

    burst(spot: Spot, colour: string, options: Burst = {}): void {
        const { count = 10, reach = 0.5, fall = 0.15, grain = 0.035, form = "shard" } = options;
        const path = new Path2D(FORMS[form]);
        const grains = Array.from({ length: count }, () => ({
            angle: Math.random() * 2 * Math.PI,
            distance: (0.35 + Math.random() * 0.65) * reach * 100,
            size: (0.6 + Math.random() * 0.8) * grain * 100,
        }));
        this.add(spot, options.duration ?? 480, (pen, t) => {
            pen.fillStyle = colour;
            for (const { angle, distance, size } of grains) {
                const scale = size * (1 - t * t);
                pen.save();
                pen.translate(0, fall * 100 * t * t * (distance / reach / 70));
                pen.rotate(angle);
                pen.translate(distance * easeOut(t), 0);
                pen.scale(scale, scale);
                pen.fill(path);
                pen.restore();
            }
        });
    }

    flare(spot: Spot, colour: string, reach = 0.6, duration = 320): void {
        this.add(spot, duration, (pen, t) => {
            pen.globalCompositeOperation = "lighter";
            pen.globalAlpha = 1 - t;
            drawGlow(pen, 0, 0, reach * 100 * (0.6 + 0.4 * easeOut(t)), colour);
        });
    }

    /** With a `squash` below 1, it lies on the ground. */
    ring(spot: Spot, colour: string, reach = 0.6, squash = 1): void {
        this.add(spot, 420, (pen, t) => {
            const radius = reach * 100 * easeOut(t);
            strokePath(pen, fade(colour, 1 - t), 7 - 6 * t, oval(0, 0, radius, radius * squash));
        });
    }

    /** The trail of a blade. */
    cut(spot: Spot, colour: string, facing: number): void {
        const turn = (Math.random() - 0.5) * 1.1;
        this.add(spot, 240, (pen, t) => {
            const belly = 34 - 22 * t;
            pen.scale(facing, 1);
            pen.rotate(turn + t * 0.5);
            pen.globalAlpha = 1 - t * t;
            fillPath(pen, colour, `M-34,-46Q${belly + 22},-22 20,52Q12,-8 -34,-46Z`);
            fillPath(pen, WHITE, `M-34,-46Q${belly + 10},-18 20,52Q18,-12 -34,-46Z`);
        });
    }

    /** Words tell what happened, so they are shown even when nothing may move. */
    say(spot: Spot, text: string, colour: string, pixels: number): void {
        const draw: Drawing = (pen, t) => {
            if (!isCalm()) {
                const pop = 1 + 0.7 * Math.max(0, 1 - t * 8);
                pen.translate(0, -pixels * 1.1 * easeOut(t));
                pen.scale(pop, pop);
            }
            pen.globalAlpha = Math.min(1, (1 - t) * 4);
            pen.font = `900 ${pixels}px ${this.#font}`;
            pen.textAlign = "center";
            pen.lineWidth = pixels / 4;
            pen.strokeStyle = INK;
            pen.strokeText(text, 0, 0);
            pen.fillStyle = colour;
            pen.fillText(text, 0, 0);
        };
        if (this.#words.length < EFFECTS_MAX)
            this.#words.push({ spot: { ...spot, size: 100 }, duration: 1000, age: 0, draw });
    }

    shake(pixels: number): void {
        if (!isCalm()) this.#tremor = Math.max(this.#tremor, pixels);
    }

    /** Call it before drawing what is to shake. */
    tremble(pen: Pen, elapsed: number): void {
        this.#tremor = Math.max(0, this.#tremor - elapsed / 30);
        const jolt = () => (Math.random() * 2 - 1) * this.#tremor;
        pen.translate(jolt(), jolt());
    }

    get hasWords(): boolean {
        return this.#words.length > 0;
    }

    draw(pen: Pen, elapsed: number): void {
        this.#moving = play(pen, this.#moving, elapsed);
    }

    drawWords(pen: Pen, elapsed: number): void {
        this.#words = play(pen, this.#words, elapsed);
    }

    clear(): void {
        this.#moving = [];
        this.#words = [];
        this.#tremor = 0;
    }
}
