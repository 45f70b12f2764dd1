/** Turns an arena's updates and a player's inputs into what to draw: the player's own body at once,
 * and all else a little in the past. It reads only the clocks that it is given. */
import type { GameEvent } from "../mode.ts";
import type { Arena } from "../modes.ts";
import type { World } from "../motion/world.ts";
import type { Pacer } from "../pacer.ts";
import type { State } from "../state.ts";
import { Cues } from "./cues.ts";
import { bystandersOf, standing } from "./reading.ts";
import type { Scene } from "./scene.ts";
import { Self } from "./self.ts";
import { Timeline } from "./timeline.ts";

/** The time at which all but the own body is shown, and how fast the match's ticks pass. */
export interface Clock {
    seenTime: number;
    speed?: number;
    advance(now: number): void;
}

export class Prediction {
    #timeline: Timeline;
    #cues = new Cues();
    #self?: Self;

    constructor(
        readonly pacer: Pacer,
        readonly clock: Clock,
        private world: World,
        private bodiesBlock: boolean,
        first: State<Arena>,
    ) {
        this.#timeline = new Timeline(first);
    }

    /** Call it after the pacer has noted the update. Returns whether the own body was corrected. */
    update(state: State<Arena>, events: GameEvent<Arena>[]): boolean {
        this.#timeline.add(state, events, this.clock.seenTime);
        this.#foretell(this.#self?.catchUp());

        const [before, { earlier }] = [this.#self, this.#timeline];
        const body = state.get(state.own.body, "body");
        const bystanders =
            body && earlier && this.bodiesBlock ? bystandersOf(body, state, earlier) : [];
        const world = { ...this.world, boxes: standing(this.world.boxes, state) };
        this.#self = body && new Self(body, state, world, bystanders, this.pacer);
        const change = this.#self?.succeed(before);
        this.#foretell(change?.events);
        this.#cues.add(events, body?.id ?? -1, state.tick, this.clock.speed);
        return change?.isCorrected ?? false;
    }

    scene(): Scene {
        this.#foretell(this.#self?.catchUp());
        const seen = this.#timeline.show(this.clock.seenTime);
        const self = this.#self?.pose();
        return {
            ...seen,
            bodies: self ? [...seen.bodies.filter(({ id }) => id !== self.id), self] : seen.bodies,
            self,
            ownTick: this.#self?.time ?? seen.tick,
            events: this.#cues.take(seen.tick),
        };
    }

    #foretell(events: GameEvent<Arena>[] = []): void {
        for (const event of events) this.#cues.foretell(event);
    }
}
