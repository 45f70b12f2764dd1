/** Sparks, dust and shock waves: marks that outlive the moment that made them. */
import type { Point } from "@riposte/client";
import { Color, MathUtils, Vector3 } from "three";
import type { Ink } from "../common/ink.ts";

const PARTICLES_MAX = 700;
export const WHITE = new Color("#ffffff");

interface Particle {
    kind: Kind;
    colour: Color;
    at: Vector3;
    velocity: Vector3;
    size: number;
    angle: number;
    age: number;
    seconds: number;
}

interface Nature {
    gravity?: number;
    drag?: number;
    /** `left` falls from 1 to 0 over its life. */
    draw(ink: Ink, particle: Particle, left: number): void;
}

type Kind = "spark" | "chip" | "dust" | "ember" | "flash" | "shock" | "beam";

const NATURES: Record<Kind, Nature> = {
    spark: {
        gravity: 14,
        drag: 4,
        draw(ink, { at, velocity, colour, size }, left) {
            const tail = at.clone().addScaledVector(velocity, -0.07);
            ink.pen(colour, 1, 0.4).line(tail, at, size * Math.sqrt(left), 0.2);
        },
    },
    chip: {
        gravity: 18,
        drag: 1,
        draw(ink, { at, colour, size, angle, age }, left) {
            const length = size * Math.sqrt(left);
            ink.pen(colour).shard(at, length, length * 0.7, angle + age * 9);
        },
    },
    dust: {
        gravity: -1,
        drag: 5,
        draw: (ink, { at, colour, size }, left) =>
            ink.pen(colour, left * 0.55).glow(at, size * (2 - left)),
    },
    ember: {
        gravity: -3,
        drag: 2,
        draw(ink, { at, colour, size, angle }, left) {
            ink.pen(colour, left * 0.6, 0.7).glow(at, size * 2.4 * left);
            ink.pen(colour, 1, 0.5).shard(at, size * left, size * left, angle);
        },
    },
    flash: {
        draw(ink, { at, colour, size, angle }, left) {
            ink.pen(colour, left * 0.8, 0.7).glow(at, size);
            ink.pen(WHITE, Math.min(left * 2, 1), 0.3);
            ink.shard(at, size * (1.5 - left / 2), size * 0.13 * left, angle);
            ink.shard(at, size * (0.9 - left / 3), size * 0.13 * left, angle + Math.PI / 2);
        },
    },
    shock: {
        draw(ink, { at, colour, size }, left) {
            const radius = size * (1 - 0.8 * left ** 3);
            ink.pen(colour, left ** 2 * 0.8, 0.5).ring(at, radius * 0.75, radius, 0);
        },
    },
    beam: {
        draw: (ink, { at, colour, size }, left) =>
            ink.pen(colour, left * 0.6, 0.7).beam(at, size * Math.sqrt(left), size * 7),
    },
};

export interface Burst {
    count?: number;
    size: number;
    seconds: number;
    /** The most, in metres a second, in any direction. */
    speed?: number;
    /** Added to each one's velocity. */
    drift?: Point;
}

export class Particles {
    #living: Particle[] = [];

    /** A `count` with a fraction is a chance of one more, for what is emitted in every frame. */
    emit(kind: Kind, at: Point, colour: Color, burst: Burst): void {
        const { count = 1, size, seconds, speed = 0, drift } = burst;
        const room = PARTICLES_MAX - this.#living.length;
        const vary = () => (speed ? MathUtils.randFloat(0.6, 1.2) : 1);
        for (let left = Math.min(Math.floor(count + Math.random()), room); left > 0; left--) {
            const velocity = new Vector3().randomDirection().multiplyScalar(speed * vary());
            this.#living.push({
                kind,
                colour,
                at: new Vector3().copy(at),
                velocity: drift ? velocity.add(drift) : velocity,
                size: size * vary(),
                angle: Math.random() * Math.PI,
                age: 0,
                seconds: seconds * vary(),
            });
        }
    }

    /** Each is drawn before it ages, so that even the slowest frame rate shows it once. */
    draw(ink: Ink, seconds: number): void {
        this.#living = this.#living.filter((particle) => {
            const { gravity = 0, drag = 0, draw } = NATURES[particle.kind];
            particle.velocity.y -= gravity * seconds;
            particle.velocity.multiplyScalar(Math.exp(-drag * seconds));
            particle.at.addScaledVector(particle.velocity, seconds);
            draw(ink, particle, 1 - particle.age / particle.seconds);
            particle.age += seconds;
            return particle.age < particle.seconds;
        });
    }

    clear(): void {
        this.#living = [];
    }
}
