import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { socketUrl } from "../src/address.ts";
import { Client } from "../src/node.ts";
import {
    assertRefused,
    MemoryStore,
    newClient,
    newGuest,
    newPuzzle,
    solve,
} from "./support/players.ts";
import { Relay } from "./support/relay.ts";
import { BUILD, newFolder, newServer, sharedServer } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const shared = await sharedServer();
const { address } = shared;

test("an address can be written in any usual way", () => {
    for (const [given, url] of [
        [undefined, "ws://127.0.0.1:7780/ws"],
        ["localhost", "ws://localhost:7780/ws"],
        ["example.com:80", "ws://example.com/ws"],
        ["[::1]", "ws://[::1]:7780/ws"],
        ["[::1]:9/ws", "ws://[::1]:9/ws"],
        [" ws://10.0.0.2:9/ws\n", "ws://10.0.0.2:9/ws"],
        ["http://localhost:7780/?room=4#top", "ws://localhost:7780/ws"],
        ["HTTPS://example.com/game/", "wss://example.com/game/ws"],
    ])
        assert.equal(socketUrl(given), url);
    for (const given of ["", "ftp://example.com", "two words", "host:99999"])
        assert.throws(() => new Client(given), {
            code: "unreachable",
            message: /is not HOST:PORT/,
        });
});

test("a first connection that fails is reported, not repeated", async (t) => {
    const relay = await new Relay().start(t);
    relay.isDown = true;
    const client = newClient(t, relay.address);
    await assertRefused(client.request("profile"), "out_of_phase", /log in/);
    await assertRefused(client.login(), "unreachable", new RegExp(relay.address));
    assert.deepEqual(
        [client.status, client.failure?.code, relay.connections],
        ["closed", "unreachable", 1],
    );
});

test("a refusal is an error with a code, and the connection goes on", async (t) => {
    const client = await newGuest(t, address);
    await assertRefused(client.join({ rules: "tennis" }), "not_found", /tennis/);
    await assertRefused(client.join("brawl" as never), "bad_field", /takes an object/);
    await assertRefused(client.request("serve", { ace: true }), "unknown_type");
    await assertRefused(
        client.request("settings", { set: { essay: "a".repeat(20_000) } }),
        "too_large",
    );
    await assertRefused(
        client.create({ mode: "battle", rules: "skirmish" }),
        "bad_field",
        /'arena', not 'battle'/,
    );
    assert.deepEqual(await client.rooms({ rules: "skirmish" }), []);
    assert(client.ping > 0);
});

test("rooms are listed and joined by id, one at a time", async (t) => {
    const [host, friend] = [await newGuest(t, address), await newGuest(t, address)];
    const made = await host.create({ rules: "deathmatch" });
    const listed = await friend.rooms({ rules: "deathmatch" });
    assert.deepEqual(
        listed.map(({ room, players }) => [room, players]),
        [[made.id, 1]],
    );

    const joining = friend.join({ room: made.id });
    await assertRefused(friend.join({ rules: "brawl" }), "out_of_phase");
    const room = await joining;
    assert.deepEqual([room.id, room.seat, friend.room], [made.id, 1, room]);
    assert.deepEqual(
        room.roster.players.map(({ name }) => name),
        [host.account?.name, friend.account?.name],
    );

    assert.deepEqual(await room.leave(), {});
    await assertRefused(friend.join({ mode: "puzzle", room: made.id }), "bad_field");
    assert.equal((await friend.join({ rules: "brawl" })).rules.id, "brawl");
});

test("a match that ends between the ticket and the seat is joined afresh", async (t) => {
    const tap = new Tap();
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    tap.alter = (message) => [
        "ticket" in message && tap.count("join") === 1
            ? { type: "error", id: message.id, code: "room_closed", message: "over" }
            : message,
    ];
    await client.join({ rules: "waves" });
    assert.equal(tap.count("join"), 2);
});

test("the pack has lengths in metres, and is fetched once", async (t) => {
    const [storage, tap] = [new MemoryStore(), new Tap()];
    const options = { storage, WebSocket: tap.WebSocket };
    const client = await newGuest(t, address, options);
    const [pack, room] = await Promise.all([
        client.pack(),
        client.create({ mode: "arena", rules: "brawl" }),
    ]);
    assert.equal(room.pack, pack);
    assert.equal(pack.weapons.find(({ id }) => id === "sword")?.reach, 1.5);
    assert.deepEqual(
        [room.map.id, room.map.width, room.map.boxes[0]?.min],
        ["courtyard", 32, [-2, 0, -2]],
    );

    assert.deepEqual(await (await newGuest(t, address, options)).pack(), pack);
    assert.equal(tap.count("pack"), 1);

    for (const [key, value] of storage.items)
        if (key.includes("pack")) storage.setItem(key, `${value.slice(0, -8)}AAAAAAAA`);
    assert.deepEqual(await (await newGuest(t, address, options)).pack(), pack);
    assert.equal(tap.count("pack"), 2);
});

test("a pack that does not match its hash is refused", async (t) => {
    const tap = new Tap();
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    tap.alter = (message) => [
        "pack" in message ? { ...message, pack: Uint8Array.of(0x80) } : message,
    ];
    await assertRefused(client.pack(), "protocol", /hash/);
});

test("after a reload, new rooms have the new pack and a match keeps its own", async (t) => {
    const folder = join(newFolder(t), "pack");
    execFileSync(join(BUILD, "riposte"), ["init", folder]);
    const server = await newServer(t, "--pack", folder);
    const client = await newGuest(t, server.address);
    const room = await client.create({ rules: "skirmish" });
    appendFileSync(join(folder, "more.yaml"), "damage_types: {sonic: {}}");
    server.signal("SIGHUP");
    await client.next("reloaded");

    const late = await (await newGuest(t, server.address)).join({ room: room.id });
    const packs = [await client.pack(), room.pack, late.pack];
    assert.deepEqual(
        packs.map((pack) => pack.damage_types.some(({ id }) => id === "sonic")),
        [true, false, false],
    );
});

test("a result is followed by progress, and shows in the profile", async (t) => {
    const client = await newGuest(t, address);
    const room = await newPuzzle(client);
    const [progress] = await Promise.all([client.next("progress"), solve(room)]);
    assert.deepEqual([progress.room, progress.record?.level], [room.id, "first_steps"]);
    assert.equal((await client.request("profile")).stats.levels_solved, 1);
    assert.equal((await client.request("history", { limit: 1 })).matches[0]?.id, room.id);
    await assertRefused(client.request("wear", { costume: "usurper" }), "locked");
});

test("an operator's announcement is a notice", async (t) => {
    const heard = (await newGuest(t, address)).next("announcement");
    const before = Date.now();
    shared.admin("announce", "Closing at nine");
    const { text, at_ms } = await heard;
    assert.deepEqual([text, at_ms >= before], ["Closing at nine", true]);
});

test("what a newer server adds is passed on or ignored", async (t) => {
    const tap = new Tap();
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    tap.alter = (message) => [[9, "a new kind of array"], { type: "fanfare", notes: 3 }, message];
    const [message] = await Promise.all([client.next("message"), client.request("ping")]);
    assert.deepEqual(message, { type: "fanfare", notes: 3 });
});

test("what is not the protocol closes the connection, with the cause", async (t) => {
    for (const [nonsense, cause] of [
        [null, /no type/],
        ["hello", /no type/],
        [[2, 1, null, 0, [], [7], []], /malformed update/],
        [{ type: "hello", protocol: 2 }, /version 2/],
    ] as const) {
        const tap = new Tap();
        tap.alter = () => [nonsense];
        await assertRefused(
            newClient(t, address, { WebSocket: tap.WebSocket }).login(),
            "protocol",
            cause,
        );
    }
});
