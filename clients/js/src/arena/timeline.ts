/** The states and swings that a client has lately had, and how things stood at any moment there. */
import type { GameEvent } from "../mode.ts";
import type { Arena } from "../modes.ts";
import { along, between } from "../motion/vector.ts";
import type { State } from "../state.ts";
import { type Body, type Flight, type Pose, type Scene, type Swing, turned } from "./scene.ts";

const STATES_MAX = 32;

/** With `part` below 0, this carries on the motion from `other` to `body`. */
function poseBetween(body: Body, other: Body | undefined, part: number): Pose {
    if (other?.life !== body.life) return body;
    const { x, y, z } = between(body, other, part);
    return {
        ...body,
        x,
        y: Math.max(y, 0),
        z,
        facing: turned(body.facing, other.facing, Math.max(part, 0)),
    };
}

function flightAt(shot: Flight, time: number): Flight {
    const age = time - shot.launched_at;
    const slowing = (shot.weapon.projectile?.gravity ?? 0) * age;
    const mean = { x: shot.speed_x, y: shot.speed_y - slowing / 2, z: shot.speed_z };
    return { ...shot, ...along(shot, mean, age), speed_y: shot.speed_y - slowing };
}

export class Timeline {
    /** The newest first. */
    #states: State<Arena>[];
    #swings: GameEvent<Arena, "swing">[] = [];

    constructor(first: State<Arena>) {
        this.#states = [first];
    }

    /** The state before the newest. */
    get earlier(): State<Arena> | undefined {
        return this.#states[1];
    }

    /** Forgets what nothing from `seenTime` on can need. */
    add(state: State<Arena>, events: GameEvent<Arena>[], seenTime: number): void {
        const kept = this.#states
            .slice(0, this.#indexAt(seenTime) + 1)
            .filter(({ tick }) => tick < state.tick);
        this.#states = [state, ...kept].slice(0, STATES_MAX);
        const oldest = (this.#states.at(-1) ?? state).tick;
        this.#swings = [
            ...this.#swings,
            ...events.filter((event) => event.kind === "swing"),
        ].filter(({ tick, weapon }) => tick + weapon.attack_time > oldest);
    }

    show(seenTime: number): Pick<Scene, "tick" | "state" | "bodies" | "projectiles"> {
        const index = this.#indexAt(seenTime);
        const state = this.#states[index] as State<Arena>;
        const next = this.#states[index - 1] ?? state;
        const other = next === state ? (this.earlier ?? state) : next;
        const tick = Math.max(seenTime, state.tick);
        const part = other === state ? 0 : (tick - state.tick) / (other.tick - state.tick);
        const swings = this.#swingsAt(tick, state);
        return {
            tick,
            state,
            bodies: state.all("body").map((body) => ({
                ...poseBetween(body, other.get(body.id, "body"), part),
                swing: swings.get(body.id),
            })),
            // From the state after the moment, so that none is shown beyond what stopped it.
            projectiles: next
                .all("projectile")
                .filter((shot) => shot.launched_at <= tick)
                .map((shot) => flightAt(shot, tick)),
        };
    }

    /** The newest state that is not after that time, or else the oldest. */
    #indexAt(time: number): number {
        const index = this.#states.findIndex(({ tick }) => tick <= time);
        return index < 0 ? this.#states.length - 1 : index;
    }

    #swingsAt(time: number, state: State<Arena>): Map<number, Swing> {
        const swings = new Map<number, Swing>();
        for (const { body, tick, weapon, step } of this.#swings) {
            const progress = (time - tick) / weapon.attack_time;
            const isCutShort = state.tick >= tick && state.get(body, "body")?.state !== "attacking";
            if (progress >= 0 && progress < 1 && !isCutShort)
                swings.set(body, { weapon, step, progress });
        }
        return swings;
    }
}
