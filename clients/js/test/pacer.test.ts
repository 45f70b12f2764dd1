import assert from "node:assert/strict";
import { test } from "node:test";
import { type InputFields, Pacer } from "../src/pacer.ts";
import { TICK_MS } from "../src/units.ts";
import { type InputSchema, NO_LEAD } from "../src/wire.ts";

const schema: InputSchema[] = [
    { name: "pace", min: 0, max: 100, persistence: "hold" },
    { name: "pressed", min: 0, max: 7, persistence: "press" },
];

/** A client and a server's clock, a millisecond at a time, with a stream between them. */
class Simulation {
    now = 0;
    tick = 1;
    framesPerSecond = 60;
    isHidden = false;
    /** Nothing is read, though frames may run. */
    isDeaf = false;
    /** The server runs no ticks, and afterwards drops them. */
    isStalled = false;
    /** Milliseconds that the client's clock has missed. */
    slept = 0;
    intent: InputFields = { pace: 100 };
    received: { tick: number; early: number; behind: number; fields: number[] }[] = [];
    frames: { own: number; seen: number; newest: number }[] = [];
    messages = 0;
    readonly pacer: Pacer;
    #newest = 1;
    #serverMs = 0;
    #lastInput = NO_LEAD;
    #streams: Record<"up" | "down", { at: number; deliver(): void }[]> = { up: [], down: [] };

    constructor(
        public oneWayMs: number,
        readonly jitterMs = 0,
    ) {
        this.pacer = new Pacer(
            schema,
            (message) => this.#post("up", () => this.#receive(message)),
            1,
            oneWayMs,
            2 * oneWayMs,
        );
    }

    /** Forgets what has been recorded, and runs on. */
    run(milliseconds: number): this {
        [this.received, this.frames, this.messages] = [[], [], 0];
        for (const end = this.now + milliseconds; this.now < end; ) {
            this.now++;
            const { up, down } = this.#streams;
            while ((up[0]?.at ?? Infinity) <= this.now) up.shift()?.deliver();
            // One at a time, as a page runs frames in the midst of a burst.
            if (!this.isDeaf && (down[0]?.at ?? Infinity) <= this.now) down.shift()?.deliver();
            if (!this.isStalled && ++this.#serverMs >= this.tick * TICK_MS && ++this.tick % 2)
                this.#update(this.tick, Math.max(this.#lastInput - this.tick, NO_LEAD));
            if (
                !this.isHidden &&
                this.now > this.oneWayMs &&
                (this.now * this.framesPerSecond) % 1000 < this.framesPerSecond
            )
                this.#frame();
        }
        return this;
    }

    #post(way: "up" | "down", deliver: () => void): void {
        const jitter = (((this.now * 7919) % 101) / 100) * this.jitterMs;
        this.#streams[way].push({ at: this.now + this.oneWayMs + jitter, deliver });
    }

    #update(tick: number, lead: number): void {
        this.#post("down", () => {
            this.#newest = tick;
            this.pacer.noteUpdate(tick, lead, this.now - this.slept);
        });
    }

    #frame(): void {
        this.pacer.give(this.intent, this.now - this.slept);
        this.intent = { pace: 100 };
        this.frames.push({
            own: this.pacer.ownTime,
            seen: this.pacer.seenTime,
            newest: this.#newest,
        });
    }

    #receive(message: unknown[]): void {
        const [, first, behind, inputs] = message as [1, number, number, number[][]];
        this.messages++;
        for (const [i, fields] of inputs.entries())
            this.received.push({ tick: first + i, early: first + i - this.tick, behind, fields });
        this.#lastInput = first + inputs.length - 1;
    }
}

/** Each tick has one input, in time but not needlessly early, and there is an update to move to. */
function assertSettled({ received, frames, jitterMs }: Simulation, earlyMax: number): void {
    assert(received.length > 100);
    assert.deepEqual(
        received.filter(({ tick }, i) => tick !== (received[0]?.tick ?? 0) + i),
        [],
    );
    assert.deepEqual(
        received.filter(({ early }) => early < 0 || early > earlyMax),
        [],
    );
    // A margin passes over the very worst of the jitter.
    const late = received.filter(({ early }) => early < 1);
    assert(late.length <= (jitterMs ? received.length / 200 : 0), `${late.length} were late`);
    assert.deepEqual(
        frames.filter(({ seen, newest }) => seen > newest || seen < newest - earlyMax),
        [],
    );
}

for (const framesPerSecond of [30, 60, 144])
    for (const [oneWayMs, jitterMs] of [
        [1, 0],
        [50, 20],
        [150, 40],
    ] as const)
        test(`inputs come just in time at ${framesPerSecond} frames a second, ${oneWayMs} ms away`, () => {
            const simulation = Object.assign(new Simulation(oneWayMs, jitterMs), {
                framesPerSecond,
            });
            assertSettled(simulation.run(6000).run(4000), 7 + jitterMs / 10);
            assert(simulation.messages <= 122);
        });

test("the clocks follow a link that gets slower and faster, and never go back", () => {
    const simulation = new Simulation(10).run(2000);
    for (const oneWayMs of [200, 10]) {
        const { frames } = Object.assign(simulation, { oneWayMs }).run(15_000);
        assert(
            frames.every(
                ({ own, seen }, i) =>
                    own >= (frames[i - 1]?.own ?? 0) && seen >= (frames[i - 1]?.seen ?? 0),
            ),
        );
        assertSettled(simulation.run(3000), 7);
    }
});

test("a press in a frame that makes no input is sent, once", () => {
    const simulation = Object.assign(new Simulation(10), { framesPerSecond: 240 }).run(1000);
    for (let i = 0; i < 8; i++) {
        simulation.intent = { pressed: 4 };
        assert.deepEqual(
            simulation
                .run(104)
                .received.map(({ fields }) => fields[1])
                .filter(Boolean),
            [4],
        );
    }
});

test("after minutes in a hidden tab, play goes on at the present", () => {
    const simulation = new Simulation(30).run(5000);
    Object.assign(simulation, { isHidden: true }).run(180_000);
    assertSettled(Object.assign(simulation, { isHidden: false }).run(2000), 7);
});

for (const oneWayMs of [10, 150, 300])
    test(`no input is too far ahead of a server that stalls, ${oneWayMs} ms away`, () => {
        const simulation = Object.assign(new Simulation(oneWayMs).run(12_000), { isStalled: true });
        assert(simulation.run(3000).received.every(({ early }) => early <= 64));
        assertSettled(Object.assign(simulation, { isStalled: false }).run(15_000).run(3000), 7);
    });

for (const [what, halt, slept] of [
    ["a frozen page", { isHidden: true, isDeaf: true }, 0],
    ["a stalled link", { isDeaf: true }, 0],
    ["a sleep that stops the clock", { isHidden: true, isDeaf: true }, 12_000],
] as const)
    test(`after ${what}, inputs are in time again at once`, () => {
        const simulation = Object.assign(new Simulation(30).run(5000), halt).run(12_000);
        Object.assign(simulation, { isHidden: false, isDeaf: false, slept }).run(600);
        const { received } = simulation.run(500);
        assert(received.length > 10 && received.every(({ early }) => early > 0 && early <= 64));
        assertSettled(simulation.run(12_000).run(3000), 7);
    });
