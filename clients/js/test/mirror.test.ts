import assert from "node:assert/strict";
import { test } from "node:test";
import { Mirror, type Pack, type Schema, type UnknownMode } from "../src/node.ts";
import type { WireUpdate } from "../src/wire.ts";

const nothing = { name: "nothing", fields: [] };
const schema: Schema = {
    entities: [
        { name: "crate", fields: [{ name: "weight", type: "int" }] },
        {
            name: "guard",
            fields: [
                { name: "x", type: "grid" },
                { name: "rise", type: "units" },
                { name: "facing", type: "angle" },
                { name: "awake", type: "bool" },
                { name: "mood", type: "enum", values: ["calm", "cross"] },
                { name: "weapon", type: "weapons" },
                { name: "luck", type: "a later type" },
            ],
        },
    ],
    events: [
        {
            name: "shout",
            fields: [
                { name: "by", type: "entity" },
                { name: "loud", type: "bool" },
            ],
        },
    ],
    own: { name: "own", fields: [{ name: "gold", type: "int" }] },
    input: [],
    choices: [],
    setup: nothing,
    loadout: nothing,
};
const pack = { weapons: [{ id: "pike" }] } as Pack;

function update(tick: number, age: number | null, body: number[], own: number[] = []): WireUpdate {
    return [2, tick, age, 0, own, [], body];
}

/** With crates 2 and 5, at tick 1. */
function newMirror(): Mirror<UnknownMode> {
    const mirror = new Mirror<UnknownMode>(schema, pack);
    assert(mirror.apply(update(1, null, [2, -1, 1, 20, 3, -1, 1, 50], [1, 9])));
    return mirror;
}

test("fields come by name, as what their types mean", () => {
    const mirror = newMirror();
    mirror.apply(update(2, 1, [3, -2, 0b1011111, 384, -16384, 512, 1, 1, 7]));
    const guard = {
        id: 3,
        kind: "guard",
        x: 1.5,
        rise: -0.25,
        facing: Math.PI,
        awake: true,
        mood: "cross",
        luck: 7,
    };
    assert.deepEqual(mirror.state.get(3), { ...guard, weapon: { id: "pike" } });
    mirror.apply(update(3, 1, [3, 0b100000, -1]));
    assert.deepEqual(mirror.state.first("guard"), { ...guard, weapon: null });
    assert.deepEqual(
        [mirror.state.get(3, "crate"), mirror.state.get(4), mirror.state.own],
        [undefined, undefined, { gold: 9 }],
    );
});

test("an update makes a new state, which shares what has not changed", () => {
    const mirror = newMirror();
    const before = mirror.state;
    mirror.apply(update(2, 1, [5, 1, 2 ** 31 - 1]));
    assert.equal(mirror.state.get(2), before.get(2));
    assert.deepEqual([before.get(5)?.weight, mirror.state.get(5)?.weight], [50, 49 - 2 ** 31]);
});

test("a negative gap stands for a change to the first two fields", () => {
    const mirror = newMirror();
    mirror.apply(update(2, 1, [3, -2, 0]));
    assert(mirror.apply(update(3, 1, [-3, 256, -65536, 2, 1, 1])));
    const guard = mirror.state.get(3);
    assert.deepEqual([guard?.x, guard?.rise, mirror.state.get(5)?.weight], [1, -1, 51]);
});

test("an id that passes to another kind is a removal and an addition", () => {
    const mirror = newMirror();
    const before = mirror.state;
    mirror.apply(update(2, 1, [2, 0, 3, -2, 0]));
    const told: string[] = [];
    for (const kind of ["crate", "guard"])
        mirror.state.compare(before, kind, {
            add: ({ id }) => told.push(`+${kind} ${id}`),
            remove: ({ id }) => told.push(`-${kind} ${id}`),
        });
    assert.deepEqual(told, ["-crate 2", "-crate 5", "+guard 5"]);
});

test("events have their tick and their trailing zeros, and unknown ones are skipped", () => {
    assert.deepEqual(
        newMirror().eventsIn([
            2,
            9,
            8,
            0,
            [],
            [
                [0, 2, 5],
                [1, 0],
                [0, 0, 2, 1, 99],
            ],
            [],
        ]),
        [
            { kind: "shout", tick: 7, by: 5, loud: false },
            { kind: "shout", tick: 9, by: 2, loud: true },
        ],
    );
});

for (const [fault, wrong] of Object.entries<WireUpdate>({
    "another baseline": update(3, 1, []),
    "a wrong checksum": [2, 2, 1, 0, [], [], [], 1],
    "a change to nothing": update(2, 1, [3, 1, 1]),
    "a move of what has only one field": update(2, 1, [-2, 1, 1]),
    "the removal of nothing": update(2, 1, [3, 0]),
    "an unknown kind": update(2, 1, [3, -3, 0]),
    "a field too many": update(2, 1, [2, 3, 1, 1]),
    "a missing difference": update(2, 1, [2, 1, 1, 3, 1]),
    "an id twice": update(2, 1, [5, 1, 1, 0, 1, 1]),
    "a fraction": update(2, 1, [], [1, 0.5]),
}))
    test(`an update with ${fault} changes nothing, and a snapshot is awaited`, () => {
        const mirror = newMirror();
        const before = mirror.state;
        assert.deepEqual([mirror.apply(wrong), mirror.apply(update(2, 1, []))], [false, false]);
        assert.equal(mirror.state, before);
        assert(mirror.apply(update(4, null, [2, -1, 1, 20])));
        assert.deepEqual([mirror.state.entities, mirror.state.own], [[before.get(2)], { gold: 0 }]);
    });
