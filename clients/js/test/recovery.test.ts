import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { ClientOptions } from "../src/node.ts";
import {
    assertRefused,
    freeze,
    MemoryStore,
    newGuest,
    newPuzzle,
    statusesOf,
} from "./support/players.ts";
import { Relay } from "./support/relay.ts";
import { newServer, sharedServer } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const { address } = await sharedServer();

async function behindRelay(t: TestContext, options?: ClientOptions) {
    const relay = await new Relay(address).start(t);
    return { relay, client: await newGuest(t, relay.address, options) };
}

test("a cut connection comes back with the same account, room and body", async (t) => {
    const { relay, client } = await behindRelay(t);
    const room = await client.create({ mode: "arena", rules: "skirmish" });
    const [statuses, { account }, { body }] = [statusesOf(client), client, room.state.own];
    relay.cut();
    assert.equal((await room.next("interrupted")).code, "disconnected");
    assert.equal(client.failure?.code, "disconnected");
    const [profile, update] = await Promise.all([
        client.request("profile"),
        room.next("update"),
        room.next("resumed"),
    ]);
    assert.deepEqual(statuses, ["reconnecting", "connected"]);
    assert.deepEqual(
        [profile.account, update.snapshot, update.state.own.body, client.failure],
        [account?.account, true, body, undefined],
    );

    room.on("update", () => room.steer({ attack: true }));
    await room.next("event", ({ kind }) => kind === "swing");
});

test("a connection that goes silent is given up, and its seat is taken over", async (t) => {
    const { relay, client } = await behindRelay(t, { timeout: 1000 });
    const room = await newPuzzle(client);
    relay.stall();
    await assertRefused(room.choose("wait"), "timed_out");
    await assertRefused(room.choose("wait"), "disconnected");
    await room.next("resumed");
    await room.choose("wait");
    assert.equal(room.state.first("match")?.moves, 1);
});

test("a connection without a seat rests, and is still given up if it goes silent", async (t) => {
    const timers = t.mock.method(globalThis, "setInterval", () => 0);
    const tap = new Tap();
    const { relay, client } = await behindRelay(t, { WebSocket: tap.WebSocket });
    const [check, everyMs] = (timers.mock.calls[0]?.arguments ?? []) as [() => void, number];
    const pingsWithin = (seconds: number) => {
        const before = tap.count("ping");
        for (let ms = 0; ms < seconds * 1000; ms += everyMs) check();
        return tap.count("ping") - before;
    };
    const room = await newPuzzle(client);
    assert.equal(pingsWithin(4), 2);
    await room.leave();
    relay.stall();
    assert.equal(pingsWithin(30), 0);
    assert.equal(pingsWithin(10), 5);
    assert.equal(client.status, "connected");
    pingsWithin(2);
    assert.equal(client.failure?.code, "timed_out");
});

test("a page that was frozen for longer than the timeout keeps its connection, and shows the present", async (t) => {
    const client = await newGuest(t, address, { timeout: 1000 });
    const room = await client.create({ mode: "arena", rules: "brawl" });
    await room.next("update");
    const [statuses, { tick }] = [statusesOf(client), room.state];
    const desyncs: undefined[] = [];
    room.on("desync", (nothing) => desyncs.push(nothing));
    freeze(1500);
    const early = room.scene();
    assert(early.tick <= tick + 4);
    await room.next("update", ({ state }) => state.tick > tick + 100);
    const scene = room.scene();
    assert(scene.tick > tick + 70, `${scene.tick}`);
    assert(scene.events.every((event) => event.tick > tick + 40));
    assert.deepEqual([statuses, desyncs], [[], []]);
});

test("a page that was frozen until the server dropped it comes back", async (t) => {
    const server = await newServer(t, "--timeout", "1");
    const client = await newGuest(t, server.address);
    const room = await newPuzzle(client);
    freeze(2500);
    assert.equal((await room.next("interrupted")).code, "timed_out");
    await room.next("resumed");
    await room.choose("wait");
});

test("attempts grow farther apart, and end with the client's patience", async (t) => {
    const { relay, client } = await behindRelay(t, { patience: 700 });
    const room = await newPuzzle(client);
    const statuses = statusesOf(client);
    relay.isDown = true;
    relay.cut();
    await client.next("status");
    await assertRefused(client.request("profile"), "unreachable");
    assert.equal((await room.ended).error?.code, "unreachable");
    // The first connection, then waits of half to all of 100, 200, 400 and 800 ms.
    assert.deepEqual([statuses, relay.connections], [["reconnecting", "closed"], 5]);
});

test("closing ends the attempts", async (t) => {
    const { relay, client } = await behindRelay(t);
    relay.cut();
    await client.next("status");
    const waiting = client.request("profile");
    client.close();
    await assertRefused(waiting, "disconnected");
    assert.deepEqual([client.status, relay.connections], ["closed", 1]);
});

test("leaving during an interruption is carried out afterwards", async (t) => {
    const { relay, client } = await behindRelay(t);
    const room = await newPuzzle(client);
    await room.choose("wait");
    relay.cut();
    assert.deepEqual(await room.leave(), { suspended: true });
});

test("a connection that is cut while the pack is on its way costs no seat", async (t) => {
    const tap = new Tap();
    const { relay, client } = await behindRelay(t, { WebSocket: tap.WebSocket });
    tap.alter = (message) => {
        if (
            tap.count("pack") !== 1 ||
            tap.count("resume") ||
            Object.keys(message).join() !== "type,id,pack"
        )
            return [message];
        relay.cut();
        return [];
    };
    const room = await client.create({ rules: "puzzle" });
    assert(room.mode === "puzzle");
    await room.next("resumed");
    await room.choose("wait");
    assert.equal(tap.count("pack"), 2);
});

test("a match that ended during the interruption gives its result", async (t) => {
    const { relay, client } = await behindRelay(t);
    const room = await client.create({ mode: "battle", rules: "battle_duel" });
    const rival = await (await newGuest(t, address)).join({ mode: "battle", room: room.id });
    relay.isDown = true;
    relay.cut();
    await rival.choose("give_up");
    await rival.ended;
    relay.isDown = false;
    const { result } = await room.ended;
    assert.equal(
        result?.players.find(({ account }) => account === client.account?.account)?.outcome,
        "win",
    );
    assert.equal((await newPuzzle(client)).mode, "puzzle");
});

test("a new page takes the seat from storage, and the old one is told", async (t) => {
    const storage = new MemoryStore();
    const old = await newPuzzle(await newGuest(t, address, { storage }));
    await old.choose("wait");
    const client = await newGuest(t, address, { storage });
    assert.deepEqual((await client.resume())?.state, old.state);
    assert.equal((await old.ended).error?.code, "replaced");

    client.close();
    const third = await newGuest(t, address, { storage });
    const room = await third.resume();
    assert.equal(room?.id, old.id);
    const stale = new Map(storage.items);
    await room.leave({ abandon: true });
    assert.equal(await third.resume(), undefined);

    for (const [key, value] of stale) storage.setItem(key, value);
    assert.equal(await third.resume(), undefined);
    assert.equal(storage.items.size, stale.size - 1);
});

test("tabs with a seat store each do not take each other's seat", async (t) => {
    const storage = new MemoryStore();
    await newPuzzle(await newGuest(t, address, { storage, seatStorage: new MemoryStore() }));
    const other = await newGuest(t, address, { storage, seatStorage: new MemoryStore() });
    assert.equal(await other.resume(), undefined);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const)
    test(`a match outlives the server's ${signal}`, async (t) => {
        const server = await newServer(t);
        const room = await newPuzzle(await newGuest(t, server.address));
        await room.choose("wait");
        const before = room.state;
        await Promise.all([room.next("resumed"), server.stop(signal).then(() => server.start())]);
        assert.deepEqual(room.state, before);
        await room.choose("undo");
    });

test("a room at another address has a connection of its own, and is resumed there", async (t) => {
    const rooms = await new Relay().start(t);
    const server = await newServer(t, "--room-address", rooms.address);
    const lobby = await new Relay(server.address).start(t);
    rooms.target = server.address;
    const storage = new MemoryStore();
    const client = await newGuest(t, lobby.address, { storage });
    const statuses = statusesOf(client);
    const room = await newPuzzle(client);
    assert.equal(rooms.connections, 1);

    lobby.cut();
    await room.choose("wait");
    await client.rooms();
    assert.deepEqual([statuses, lobby.connections], [[], 2]);

    rooms.cut();
    await room.next("resumed");
    await room.choose("wait");
    assert.deepEqual(statuses, ["reconnecting", "connected"]);

    client.close();
    const reloaded = await newGuest(t, lobby.address, { storage });
    const again = await reloaded.resume();
    assert.deepEqual([again?.state, rooms.connections], [room.state, 3]);
    await again?.leave();
    assert.equal(reloaded.status, "connected");
});
