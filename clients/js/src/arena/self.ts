/** A client's own body: the server's word on it, and then every input since, run through the
 * server's own step. */
import type { GameEvent } from "../mode.ts";
import type { Arena } from "../modes.ts";
import type { Bystander } from "../motion/crowd.ts";
import { act, type Life, stateOf, type Will } from "../motion/life.ts";
import { isGrounded, move } from "../motion/mover.ts";
import { add, between, scale, subtract, toVector, type Vector, ZERO } from "../motion/vector.ts";
import type { World } from "../motion/world.ts";
import { INPUTS_KEPT, type Pacer } from "../pacer.ts";
import type { State } from "../state.ts";
import { clamp, TICKS_PER_SECOND, toRadians } from "../units.ts";
import { NO_LEAD } from "../wire.ts";
import { kitOf, lifeOf, sizeOf } from "./reading.ts";
import { type Body, type OwnPose, turned } from "./scene.ts";

/** For which the server stands in for a missing input. */
const HOLD_TICKS = 15;
/** In which what is shown of an error falls to 1/e. */
const SMOOTHING_TICKS = 6;

/** Each update gives a new one. */
export class Self {
    #tick: number;
    #life: Life;
    /** After the tick before. */
    #lifeBefore: Life;
    #kit: ReturnType<typeof kitOf>;
    #confirmedTick: number;
    /** Those that missed their ticks, and will count for the next. */
    #latePresses = 0;
    /** What is still shown of the poses that were corrected. */
    #error: Vector = ZERO;
    #shownAt: number;

    constructor(
        private body: Body,
        state: State<Arena>,
        private world: World,
        private bystanders: Bystander[],
        private pacer: Pacer,
    ) {
        this.#tick = this.#confirmedTick = state.tick;
        this.#life = this.#lifeBefore = lifeOf(body, state.own);
        this.#kit = kitOf(body, state.own, world.plane);
        this.#shownAt = pacer.local;
        for (
            let tick = state.tick;
            tick > Math.max(pacer.acknowledgedTick, state.tick + NO_LEAD);
            tick--
        )
            this.#latePresses |= pacer.input(tick)?.fields.pressed ?? 0;
    }

    /** The moment shown, between the last two ticks that were predicted. */
    get time(): number {
        return this.#tick - 1 + this.#part;
    }

    /** Runs the inputs that it has not run yet, and returns the events that they will cause. */
    catchUp(): GameEvent<Arena>[] {
        const events: GameEvent<Arena>[] = [];
        const last = Math.min(this.pacer.lastTick, this.#confirmedTick + INPUTS_KEPT);
        while (this.#isAlive && this.#tick < last) events.push(...this.#step());
        this.#error = scale(
            this.#error,
            Math.exp((this.#shownAt - this.pacer.local) / SMOOTHING_TICKS),
        );
        this.#shownAt = this.pacer.local;
        return events;
    }

    /** Takes over from the one before, which has caught up, so that nothing is seen to jump. */
    succeed(earlier: Self | undefined): { isCorrected: boolean; events: GameEvent<Arena>[] } {
        const events = this.catchUp();
        if (earlier?.body.life !== this.body.life) return { isCorrected: false, events };
        this.#error = add(earlier.#error, subtract(earlier.#feet, this.#feet));

        const hadPredicted =
            this.#isAlive &&
            earlier.#tick > earlier.#confirmedTick &&
            earlier.#tick >= this.#confirmedTick;
        // Health is left out: nobody could have predicted a wound.
        const [was, is] = [earlier.#life, this.#life].map((life) =>
            JSON.stringify({ ...life, health: 0 }),
        );
        // A swing or a dodge that only now comes to light still gets its cue.
        const state = stateOf(this.#life, this.#tick);
        const news =
            state !== stateOf(earlier.#life, earlier.#tick) &&
            (state === "attacking" ? "swing" : state === "dodging" && "dodge");
        return {
            isCorrected: hadPredicted && was !== is,
            events: events.filter(({ kind }) => kind === news).slice(-1),
        };
    }

    pose(): OwnPose {
        const life = this.#life;
        const { x, y, z } = add(this.#feet, this.#error);
        const state = this.#isAlive ? stateOf(life, this.#tick) : "dead";
        const weapon = this.#kit.weapons[life.slot] ?? null;
        const swing =
            weapon && state === "attacking"
                ? {
                      weapon,
                      step: life.comboStep,
                      progress: clamp(
                          1 - (life.attackEndsAt - this.time) / weapon.attack_time,
                          0,
                          1,
                      ),
                  }
                : undefined;
        return {
            ...this.body,
            x,
            y: Math.max(y, 0),
            z,
            facing: turned(toRadians(this.#lifeBefore.facing), toRadians(life.facing), this.#part),
            state,
            weapon,
            swing,
            health: life.health,
            energy: Math.floor(life.energySixtieths / TICKS_PER_SECOND),
            slot: life.slot,
            attack_ready_at: life.attackEndsAt,
            dodge_ready_at: life.dodgeReadyAt,
        };
    }

    get #isAlive(): boolean {
        return this.body.state !== "dead";
    }

    get #part(): number {
        return clamp(this.pacer.ownTime - (this.#tick - 1), 0, 1);
    }

    get #feet(): Vector {
        return toVector(between(this.#lifeBefore.feet, this.#life.feet, this.#part));
    }

    /** What the server will make of the inputs for this tick, if they all arrive in time. */
    #will(): Will {
        let age = 0;
        while (age < INPUTS_KEPT && !this.pacer.input(this.#tick - age)) age++;
        const {
            heading = 0,
            pace = 0,
            facing = this.#life.facing,
            held = 0,
            pressed = 0,
        } = this.pacer.input(this.#tick - age)?.fields ?? {};
        const isHeld = age <= HOLD_TICKS;
        return {
            heading,
            facing,
            pace: isHeld ? pace : 0,
            held: isHeld ? held : 0,
            pressed: (age ? 0 : pressed) | this.#latePresses,
        };
    }

    #step(): GameEvent<Arena>[] {
        const life = { ...this.#life };
        [this.#lifeBefore, this.#life] = [this.#life, life];
        const at = { tick: ++this.#tick, body: this.body.id };
        const action = act(life, this.#kit, this.#will(), this.#tick);
        this.#latePresses = 0;
        const size = sizeOf(this.body);
        const climb = move(life, this.world, size, action.stride, this.bystanders);

        const events: GameEvent<Arena>[] = [];
        const weapon = this.#kit.weapons[life.slot];
        if (action.switches && weapon) events.push({ kind: "switch", ...at, weapon });
        if (action.dodges)
            events.push({ kind: "dodge", ...at, heading: toRadians(life.dodgeHeading) });
        if (action.swings && weapon)
            events.push({ kind: "swing", ...at, weapon, step: life.comboStep });
        if (climb > 0 && this.#lifeBefore.rise <= 0) events.push({ kind: "jump", ...at });
        if (climb < 0 && isGrounded(life, this.world, size)) events.push({ kind: "land", ...at });
        return events;
    }
}
