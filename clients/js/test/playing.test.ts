import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import type { Arena, Battle, Entity, GameEvent, Room } from "../src/node.ts";
import { ARRAY_INPUT } from "../src/wire.ts";
import { assertRefused, newGuest, newPuzzle, solve } from "./support/players.ts";
import { sharedServer } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const { address } = await sharedServer();

test("a room comes with its state, and its first events wait for a listener", async (t) => {
    const client = await newGuest(t, address);
    const room = await client.create({
        mode: "battle",
        rules: "battle",
        loadout: { party: "vanguard" },
    });
    assert.equal(
        room.state.all("side").find(({ seat }) => seat === room.seat)?.party.id,
        "vanguard",
    );
    assert.equal(room.state.own.choosing, true);
    const first = await room.next("update");
    assert.deepEqual(
        [first.snapshot, first.previous, first.events[0]?.kind],
        [true, undefined, "start"],
    );
});

test("a battle is played to its end, and events agree with the state", async (t) => {
    const room = await (await newGuest(t, address)).create({ mode: "battle", rules: "battle" });
    const hp = new Map(room.state.all("fighter").map(({ id, hp_max }) => [id, hp_max]));
    const events: GameEvent<Battle>[] = [];
    room.on("event", (event) => events.push(event));
    room.onEvent("result", (result) => hp.set(result.target, result.hp));
    for (const kind of ["poison", "regenerate"] as const)
        room.onEvent(kind, (event) => hp.set(event.fighter, event.hp));

    const actor = room.state.first("match")?.actor;
    assert.equal((await room.preview("guard"))[0], actor);
    await assertRefused(room.choose("attack", { target: actor }), "illegal_choice");
    while (room.state.own.choosing) {
        await room.choose("attack", {
            target: room.state.all("fighter").find((each) => each.side === 2 && each.hp > 0),
        });
        assert.deepEqual(hp, new Map(room.state.all("fighter").map((each) => [each.id, each.hp])));
    }
    assert.equal((await room.ended).result?.ending, "knockout");
    assert.equal(events.at(-1)?.kind, "end");
    await assertRefused(room.choose("guard"), "out_of_phase");
});

test("a duel has a deadline, and a second click is refused as stale", async (t) => {
    const rooms = [];
    for (let i = 0; i < 2; i++)
        rooms.push(
            await (await newGuest(t, address)).join({ mode: "battle", rules: "battle_duel" }),
        );
    for (const room of rooms) while (!room.state.first("match")?.actor) await room.next("update");
    const room = rooms.find(({ state }) => state.own.choosing);
    assert(
        room?.deadline &&
            room.deadline > performance.now() &&
            room.deadline <= performance.now() + 30_000,
    );
    await Promise.all([room.choose("guard"), assertRefused(room.choose("guard"), "stale_choice")]);
});

test("a puzzle is undone, suspended, continued and solved", async (t) => {
    const client = await newGuest(t, address);
    const room = await newPuzzle(client);
    const start = room.state;
    await room.choose("wait");
    assert.deepEqual(
        [start, room.state].map((state) => state.first("match")?.moves),
        [0, 1],
    );
    assert.deepEqual(await room.leave(), { suspended: true });

    const [suspended] = (await client.request("unfinished")).rooms;
    const again = await client.join({ mode: "puzzle", room: suspended?.room ?? 0 });
    await again.choose("undo");
    assert.deepEqual(again.state.all("piece"), start.all("piece"));
    await solve(again);
    assert.equal((await again.ended).result?.ending, "solved");
    assert.equal(client.room, undefined);
});

test("a watcher is told of what is there, and of each coming, change and going", async (t) => {
    const [host, guest] = [await newGuest(t, address), await newGuest(t, address)];
    const room = await host.create({ mode: "arena", rules: "skirmish" });
    const bodies = new Map<number, Entity<Arena, "body">>();
    const told: string[] = [];
    room.watch("body", {
        add: (body) => {
            told.push(`add ${body.seat}`);
            bodies.set(body.id, body);
        },
        change: (body, before) => {
            assert.equal(before, bodies.get(body.id));
            bodies.set(body.id, body);
        },
        remove: (body) => told.push(`remove ${body.seat}`),
    });
    assert.deepEqual(told, ["add 0"]);

    const other = await guest.join({ mode: "arena", room: room.id });
    other.on("update", () => other.input({ facing: 256 }));
    await room.next("update", () => bodies.get(other.state.own.body)?.facing === Math.PI / 2);
    await other.leave();
    while (room.state.all("body").length > 1) await room.next("update");
    assert.deepEqual(told, ["add 0", "add 1", "remove 1"]);
});

test("a wrong mirror is noticed, loses no event, and is put right", async (t) => {
    const tap = new Tap();
    const room = await newPuzzle(await newGuest(t, address, { WebSocket: tap.WebSocket }));
    await room.next("update");
    const notices: string[] = [];
    room.on("desync", () => notices.push("desync"));
    room.onEvent("wait", () => notices.push("wait"));
    room.on("update", ({ snapshot }) => notices.push(snapshot ? "snapshot" : "update"));
    room.watch("terrain", { change: () => notices.push("terrain changed") });
    tap.alter = (message) => {
        if (Array.isArray(message) && message[2] !== null)
            message[6].push(1 + (message[6].pop() ?? 0));
        return [message];
    };
    await room.choose("wait");
    assert.deepEqual(notices, ["desync", "wait", "snapshot"]);
    assert.deepEqual([room.state.first("match")?.moves, tap.count("resync")], [1, 1]);
});

test("a mode that the SDK has never heard of is mirrored by name", async (t) => {
    const tap = new Tap();
    tap.alter = (message) => ["schema" in message ? { ...message, mode: "maze" } : message];
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    const { room: id } = await client.request("create", { rules: "puzzle" });
    const room: Room = await client.join({ mode: "maze", room: id });
    await room.choose("wait");
    assert.equal(room.state.first("match")?.moves, 1);
});

test("an input out of range is brought within it", async (t) => {
    const client = await newGuest(t, address);
    const room = await client.create({ mode: "arena", rules: "skirmish" });
    room.on("update", () =>
        room.input({ pace: 1e9, heading: Number.NaN, facing: 511.7, aim_x: -Infinity }),
    );
    const errors: Error[] = [];
    client.on("error", (error) => errors.push(error));
    await room.next(
        "update",
        ({ state }) => errors.length > 0 || state.get(state.own.body, "body")?.facing === Math.PI,
    );
    assert.deepEqual(errors, []);
});

test("the refusal of an input that came at the wrong time is no error of the user's", async (t) => {
    const tap = new Tap();
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    const codes: string[] = [];
    client.on("error", ({ code }) => codes.push(code));
    const [socket] = tap.sockets;
    const input = (tick: number) => socket?.send(encode([ARRAY_INPUT, tick, 0, [[]]]));
    const refusal = (code: string) => client.next("message", (message) => message.code === code);

    input(1);
    await refusal("out_of_phase");
    await client.create({ mode: "arena", rules: "skirmish" });
    input(1_000_000);
    await refusal("bad_field");
    socket?.send(encode({ type: "unheard_of" }));
    const { code } = await client.next("error");
    assert.deepEqual(codes, [code]);
});
