import assert from "node:assert/strict";
import { test } from "node:test";
import type { Body } from "../src/arena/scene.ts";
import { Timeline } from "../src/arena/timeline.ts";
import { type Arena, State, type Weapon } from "../src/node.ts";

function state(tick: number, fields: Partial<Body>): State<Arena> {
    const body = {
        id: 7,
        kind: "body",
        x: 0,
        y: 0,
        z: 0,
        facing: 0,
        life: 1,
        state: "free",
        ...fields,
    };
    return new State<Arena>(tick, [body as Body], {} as Arena["own"]);
}

function timelineOf(first: State<Arena>, ...rest: State<Arena>[]): Timeline {
    const timeline = new Timeline(first);
    for (const next of rest) timeline.add(next, [], 0);
    return timeline;
}

test("a body is shown between two states, and carried on past the newest", () => {
    const timeline = timelineOf(
        state(10, { x: 1 }),
        state(12, { x: 2, y: 1 }),
        state(16, { x: 6 }),
    );
    const at = (time: number) => timeline.show(time).bodies.flatMap(({ x, y }) => [x, y]);
    assert.deepEqual([3, 10.5, 12, 15, 18].map(at), [
        [1, 0],
        [1.25, 0.25],
        [2, 1],
        [5, 0.25],
        [8, 0],
    ]);
});

test("a body turns the short way", () => {
    const timeline = timelineOf(
        state(10, { facing: 2 * Math.PI - 0.1 }),
        state(12, { facing: 0.3 }),
    );
    assert.equal(timeline.show(11).bodies[0]?.facing.toFixed(6), "0.100000");
});

test("a body that spawns again does not slide across the map", () => {
    const timeline = timelineOf(state(10, { x: 1 }), state(12, { x: 30, life: 2 }));
    assert.deepEqual(
        [11.9, 12, 14].map((time) => timeline.show(time).bodies[0]?.x),
        [1, 30, 30],
    );
});

test("a swing begins at its own tick, and ends when it is cut short", () => {
    const timeline = timelineOf(state(10, {}));
    const weapon = { attack_time: 10 } as Weapon;
    timeline.add(
        state(12, { state: "attacking" }),
        [{ kind: "swing", tick: 11, body: 7, weapon, step: 2 }],
        0,
    );
    timeline.add(state(16, { state: "stunned" }), [], 0);
    assert.deepEqual(
        [10.5, 11.5, 15, 16].map((time) => timeline.show(time).bodies[0]?.swing?.progress),
        [undefined, 0.05, 0.4, undefined],
    );
});
