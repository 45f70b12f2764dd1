import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { type TestContext, test } from "node:test";
import { encode } from "@msgpack/msgpack";
import type { Arena, GameEvent, Puzzle, State } from "../src/node.ts";

import { assertRefused, frames, newGuest, newPuzzle, solve } from "./support/players.ts";
import { Relay } from "./support/relay.ts";
import { newServer, sharedServer } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const { address } = await sharedServer();

/** Gives each state of a match that is over and stored. */
async function solvedPuzzle(t: TestContext): Promise<{ match: number; states: State<Puzzle>[] }> {
    const client = await newGuest(t, address);
    const room = await newPuzzle(client);
    const states: State<Puzzle>[] = [];
    room.on("update", ({ state }) => states.push(state));
    await Promise.all([client.next("progress"), solve(room)]);
    return { match: room.id, states };
}

test("a replay is stepped, sought and played to its end", async (t) => {
    const { match, states } = await solvedPuzzle(t);
    const client = await newGuest(t, address);
    await assertRefused(client.watch({ match: 1 }), "not_found");
    const room = await client.watch({ mode: "puzzle", match, paused: true });
    assert.deepEqual([room.state.entities, room.spectating], [states[0]?.entities, true]);

    await room.playback({ tick: states[3]?.tick });
    assert.deepEqual(room.state.entities, states[3]?.entities);
    await room.playback({ tick: states[1]?.tick });
    const [{ state, events }] = await Promise.all([
        room.next("update"),
        room.playback({ step: true }),
    ]);
    assert.deepEqual([state.entities, events[0]?.kind], [states[2]?.entities, "step"]);

    const [end] = await Promise.all([
        room.next("playback", ({ result }) => !!result),
        room.playback({ paused: false, speed: 16 }),
    ]);
    assert.deepEqual(
        [end.result?.ending, end.paused, room.state.tick],
        ["solved", true, end.last_tick],
    );
    await room.playback({ tick: 0 });
    assert.deepEqual([room.state.tick, room.replay?.result], [end.first_tick, undefined]);

    assert.deepEqual(await room.leave(), {});
    await assertRefused((await newPuzzle(client)).playback({ step: true }), "out_of_phase");
});

test("a replay goes on from where its connection was cut", async (t) => {
    const { match, states } = await solvedPuzzle(t);
    const relay = await new Relay(address).start(t);
    const room = await (await newGuest(t, relay.address)).watch({
        mode: "puzzle",
        match,
        paused: true,
    });
    await room.playback({ tick: states[2]?.tick, speed: 4 });
    await Promise.all([room.next("update"), room.playback({ step: true })]);
    relay.cut();
    await room.next("resumed");
    assert.deepEqual(
        [room.state.tick, room.replay?.paused, room.replay?.speed],
        [states[3]?.tick, true, 4],
    );
});

test("an arena's replay is drawn with every event, at its speed and after a seek", async (t) => {
    const server = await newServer(t, "--pack", "test/support/pack");
    const client = await newGuest(t, server.address);
    const live = await client.create({ mode: "arena", rules: "brawl" });
    const happened: GameEvent<Arena>[] = [];
    live.on("event", (event) => happened.push(event));
    const heading = Math.atan2(-2, 4);
    live.on("update", ({ state }) =>
        live.steer({
            heading,
            facing: heading,
            pace: 1,
            attack: (state.get(state.own.body, "body")?.x ?? 0) > 0.5,
        }),
    );
    await client.next("progress");

    const room = await client.watch({ mode: "arena", match: live.id, speed: 4 });
    const shown: GameEvent<Arena>[] = [];
    await frames(room, ({ tick, events }) => {
        shown.push(...events);
        return tick === room.replay?.last_tick;
    });
    const blows = (events: GameEvent<Arena>[]) =>
        events.filter(({ kind }) => ["swing", "hit", "death"].includes(kind));
    assert.deepEqual(blows(shown), blows(happened));
    assert(blows(shown).length >= 5);

    await room.playback({ tick: 0 });
    const { tick, bodies, self } = room.scene();
    assert.deepEqual(
        [tick, bodies.map(({ x }) => x).sort(), self],
        [room.replay?.first_tick, [-2, 2], undefined],
    );
});

test("a replay that crosses an upgrade waits for the other pack", async (t) => {
    const { match } = await solvedPuzzle(t);
    const tap = new Tap();
    const room = await (await newGuest(t, address, { WebSocket: tap.WebSocket })).watch({
        mode: "puzzle",
        match,
        paused: true,
    });
    const renamed = encode({
        ...room.pack,
        pieces: room.pack.pieces.map((piece) => ({ ...piece, name: "Renamed" })),
    });
    const hash = createHash("sha256").update(renamed).digest();
    tap.alter = (message) => {
        if (Array.isArray(message))
            return [{ type: "schema", schema: room.schema, pack: hash }, message];
        return [
            message.type === "error" ? { type: "reply", id: message.id, pack: renamed } : message,
        ];
    };
    await room.playback({ tick: 3 });
    assert.equal(room.state.first("piece")?.type.name, "Renamed");
});
