/** Turns intent, given at any frame rate, into one input for each tick, numbered so that it reaches
 * the server just before that tick runs. */
import { clamp, TICK_MS } from "./units.ts";
import { ARRAY_INPUT, type InputSchema, NO_LEAD } from "./wire.ts";

export interface Input {
    tick: number;
    seenTick: number;
    fields: number[];
}

const AHEAD_AT_FIRST = 3;
const AHEAD_MAX = 45;
const COASTING_TICKS_MAX = 15;
const LEAD_WANTED_MIN = 1;
const LEAD_WANTED_MAX = 3;
const UPDATES_BEFORE_EASING = 60;
const INPUTS_PER_MESSAGE = 2;
const CATCH_UP_INPUTS_MAX = 8;
const HOLD_BACK_MS_MAX = 42;
const IDLE_MS = 100;

export class Pacer {
    #seenTick = 0;
    #seenAt?: number;
    #ahead = AHEAD_AT_FIRST;
    #updatesSinceChange = 0;
    #leastLead = 0;
    #intent: number[] = [];
    #lastTick = 0;
    #unsent: Input[] = [];
    #sentAt = -Infinity;

    constructor(
        private schema: InputSchema[],
        private send: (message: object) => void,
    ) {}

    noteUpdate(tick: number, lead: number, now: number): void {
        [this.#seenTick, this.#seenAt] = [tick, now];
        if (lead > NO_LEAD && now - this.#sentAt < IDLE_MS) this.#adjust(lead);
    }

    give(fields: number[], now: number): void {
        this.#intent = fields.map((field, i) =>
            this.#isPress(i) ? field | (this.#intent[i] ?? 0) : field,
        );
        if (this.#seenAt === undefined) return;
        const coasted = Math.min(Math.floor((now - this.#seenAt) / TICK_MS), COASTING_TICKS_MAX);
        const due = this.#seenTick + coasted + this.#ahead;
        if (!this.#unsent.length && (!this.#lastTick || due - this.#lastTick > CATCH_UP_INPUTS_MAX))
            this.#lastTick = due - 1;
        while (this.#lastTick < due && this.#unsent.length < CATCH_UP_INPUTS_MAX) {
            this.#unsent.push({
                tick: ++this.#lastTick,
                seenTick: this.#seenTick,
                fields: this.#intent,
            });
            this.#intent = this.#intent.map((field, i) => (this.#isPress(i) ? 0 : field));
        }
        const [first] = this.#unsent;
        if (
            !first ||
            (this.#unsent.length < INPUTS_PER_MESSAGE && now - this.#sentAt < HOLD_BACK_MS_MAX)
        )
            return;
        this.send([
            ARRAY_INPUT,
            first.tick,
            Math.max(first.tick - first.seenTick, 0),
            this.#unsent.map((input) => input.fields),
        ]);
        [this.#unsent, this.#sentAt] = [[], now];
    }

    #isPress(field: number): boolean {
        return this.schema[field]?.persistence === "press";
    }

    #adjust(lead: number): void {
        if (this.#updatesSinceChange++ === 0 || lead < this.#leastLead) this.#leastLead = lead;
        let change = 0;
        if (lead < LEAD_WANTED_MIN && this.#updatesSinceChange > this.#ahead)
            change = Math.min(LEAD_WANTED_MIN - lead, this.#ahead);
        else if (this.#updatesSinceChange < UPDATES_BEFORE_EASING) return;
        else if (this.#leastLead > LEAD_WANTED_MAX)
            change = -((this.#leastLead - LEAD_WANTED_MAX + 1) >> 1);
        this.#ahead = clamp(this.#ahead + change, 1, AHEAD_MAX);
        this.#updatesSinceChange = 0;
    }
}
