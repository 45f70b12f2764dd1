/** A client's two clocks, and the inputs that it numbers by them, as in clients/c/pacer.c.
 *
 * Its own time runs ahead of the match, so that each input arrives just before its tick. The time
 * that it sees runs behind the updates, so that there is nearly always a later one to move towards.
 * Both are in ticks, and never go back. Every `now` is in milliseconds. */
import { Margin } from "./margin.ts";
import { clamp, TICK_MS } from "./units.ts";
import { ARRAY_INPUT, type InputSchema, NO_LEAD } from "./wire.ts";

export type InputFields = Record<string, number>;

interface Input {
    tick: number;
    fields: InputFields;
    /** The margin that it was made with. */
    ahead: number;
    sentAt?: number;
}

export const INPUTS_KEPT = 128;
/** Beyond the expected round trip. */
const AHEAD_AT_FIRST = 5;
const EXPECTED_ROUND_TRIP_MAX = 40;
const DELAY_AT_FIRST = 3;
const SERVER_TAKES_AHEAD = 64;
/** Beyond the newest update and a round trip. */
const HEADROOM_MIN = 24;
const EXTRAPOLATION_MAX = 4;
/** For the tick between updates. */
const LEAD_WANTED = 1;
const FRAME_MAX = 2;
/** A clock that is so late does not glide. */
const JUMP_MIN = 16;
const IDLE = 6;
const INPUTS_PER_MESSAGE = 2;
const CATCH_UP_INPUTS_MAX = 8;
/** More than the two ticks that fill a message, or a fast frame rate would send half of one. */
const HOLD_BACK_MAX = 2.5;
const AHEAD_SLACK = 1;
const DELAY_SLACK = 0.5;
const ROUND_TRIP_CREEP = 0.5;

export class Pacer {
    ownTime: number;
    seenTime: number;
    /** Real time, counted from the first update's tick. */
    local: number;
    lastTick = 0;
    acknowledgedTick = 0;

    #origin: number;
    #newestTick: number;
    /** When it was last called after a long while. */
    #wokeAt: number;
    /** When the clocks last moved. */
    #shownAt: number;
    #roundTrip = 0;
    /** Its limit stopped the own time, so inputs are late until it has caught up. */
    #wasHeld = false;
    #firstAhead: number;
    #ahead: Margin;
    #delay = new Margin(DELAY_AT_FIRST);
    /** The presses that no input has carried yet. */
    #presses: InputFields = {};
    #inputs: Input[] = [];
    #unsent: Input[] = [];
    #sentAt = 0;

    /** Begins at a seat's first update. */
    constructor(
        private schema: InputSchema[],
        private send: (message: unknown[]) => void,
        tick: number,
        now: number,
        roundTripMs: number,
    ) {
        this.#origin = now - tick * TICK_MS;
        this.#newestTick = this.local = this.#wokeAt = this.#shownAt = tick;
        this.#firstAhead =
            AHEAD_AT_FIRST + Math.ceil(Math.min(roundTripMs / TICK_MS, EXPECTED_ROUND_TRIP_MAX));
        this.#ahead = new Margin(this.#firstAhead);
        this.ownTime = tick + this.#ahead.ticks;
        this.seenTime = tick - DELAY_AT_FIRST;
    }

    /** Nothing if none was made for that tick, or it is forgotten. */
    input(tick: number): Input | undefined {
        const found = this.#inputs[tick % INPUTS_KEPT];
        return found?.tick === tick ? found : undefined;
    }

    noteUpdate(tick: number, lead: number, now: number): void {
        const previousTick = this.#newestTick;
        this.#newestTick = tick;
        this.#keepTime(now);
        this.#learnFromArrival(previousTick);
        this.#learnFromLead(tick + lead, lead);
        // After a sleep or a burst the inputs can be so late that no lead tells of them.
        if (this.local + this.#ahead.aim < tick)
            this.#ahead = new Margin(tick - this.local + this.#firstAhead);
        if (lead > NO_LEAD)
            this.#acknowledge(Math.min(tick + lead, this.lastTick - this.#unsent.length));
    }

    advance(now: number): void {
        this.#keepTime(now);
        this.#shownAt = this.local;
        const [ahead, delay] = [this.#ahead, this.#delay];
        if (ahead.aim - ahead.ticks >= (this.#wasHeld ? 0 : JUMP_MIN)) ahead.ticks = ahead.aim;
        if (delay.ticks - delay.aim >= JUMP_MIN) delay.ticks = delay.aim;
        // The server may have stalled at the newest update. Only a round trip that leaves no choice
        // goes beyond what it would take then. The newest input is up to a tick after the own time.
        const aheadMax = Math.max(SERVER_TAKES_AHEAD - 1, this.#roundTrip + HEADROOM_MIN);
        const shortfall = this.#wind("ownTime", this.local + ahead.ticks, aheadMax);
        ahead.ticks -= shortfall;
        this.#wasHeld = shortfall > 0;
        delay.ticks += this.#wind("seenTime", this.local - delay.ticks, EXTRAPOLATION_MAX);
    }

    /** Makes an input for each tick that its own time has entered. */
    give(intent: InputFields, now: number): void {
        for (const { name, persistence } of this.schema)
            if (persistence === "press")
                this.#presses[name] = (this.#presses[name] ?? 0) | (intent[name] ?? 0);
        this.advance(now);

        const due = Math.floor(this.ownTime + 1);
        // After a pause there is no use in filling ticks that have long run.
        if (!this.lastTick || due - this.lastTick > CATCH_UP_INPUTS_MAX) {
            this.#unsent = this.#unsent.filter(({ tick }) => tick > this.#newestTick + NO_LEAD);
            this.#flush();
            this.lastTick = due - 1;
        }
        while (this.lastTick < due) {
            const input = {
                tick: ++this.lastTick,
                fields: { ...intent, ...this.#presses },
                ahead: this.#ahead.ticks,
            };
            this.#inputs[input.tick % INPUTS_KEPT] = input;
            this.#unsent.push(input);
            for (const name in this.#presses) this.#presses[name] = 0;
        }
        if (this.#unsent.length >= INPUTS_PER_MESSAGE || this.local - this.#sentAt >= HOLD_BACK_MAX)
            this.#flush();
    }

    #keepTime(now: number): void {
        const local = (now - this.#origin) / TICK_MS;
        const elapsed = local - this.local;
        this.local = local;
        if (elapsed > IDLE) this.#wokeAt = local;
        this.#ahead.glide(elapsed);
        this.#delay.glide(elapsed);
    }

    /** Moves a clock on as far as it may pass the newest update, and says how far it fell short. */
    #wind(clock: "ownTime" | "seenTime", wanted: number, beyondNewest: number): number {
        const limit = this.#newestTick + beyondNewest;
        this[clock] = Math.max(this[clock], Math.min(wanted, limit));
        return wanted > limit ? wanted - this[clock] : 0;
    }

    /** The update before had to last until the latest frame, and no longer: the next has this one. */
    #learnFromArrival(previousTick: number): void {
        // What piled up while nobody was reading says nothing of when it came.
        if (this.local - this.#wokeAt <= 1) return;
        const neededUntil = Math.max(this.#shownAt, this.local - FRAME_MAX);
        this.#delay.note(neededUntil - previousTick, DELAY_SLACK);
    }

    /** The sample goes by the margin that the input was made with, so that a change which is still
     * on its way is not made twice. */
    #learnFromLead(newest: number, lead: number): void {
        const last = this.input(newest);
        if (last?.sentAt === undefined) return;
        // After a pause of our own, the link is not to blame.
        const wasDueAt = newest - 1 - last.ahead;
        if ((this.input(newest + 1)?.sentAt ?? this.local) - wasDueAt > IDLE) return;
        // The least lead that can be told gives only a lower bound, which is no reason to ease.
        const needed = last.ahead + LEAD_WANTED - lead;
        if (lead > NO_LEAD || needed > this.#ahead.aim) this.#ahead.note(needed, AHEAD_SLACK);
    }

    /** The round trip has only to be no longer than the truth: it falls at once, and rises slowly. */
    #acknowledge(newest: number): void {
        const sentAt = this.input(newest)?.sentAt;
        if (sentAt !== undefined && newest > this.acknowledgedTick)
            this.#roundTrip = Math.min(this.local - sentAt, this.#roundTrip + ROUND_TRIP_CREEP);
        this.acknowledgedTick = newest;
    }

    #flush(): void {
        const run = this.#unsent.splice(0);
        const [first] = run;
        if (!first) return;
        this.#sentAt = this.local;
        for (const input of run) input.sentAt = this.local;
        const behind = Math.round(clamp(this.ownTime - this.seenTime, 0, first.tick));
        this.send([
            ARRAY_INPUT,
            first.tick,
            behind,
            run.map(({ fields }) => this.schema.map(({ name }) => fields[name] ?? 0)),
        ]);
    }
}
