import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, frames, newGuest, newPuzzle } from "./support/players.ts";
import { Relay } from "./support/relay.ts";
import { newServer, sharedServer } from "./support/server.ts";

const { address } = await sharedServer();

test("friends meet by a code, get ready, play, and have a rematch", async (t) => {
    const [host, friend] = [await newGuest(t, address), await newGuest(t, address)];
    const room = await host.create({
        mode: "battle",
        rules: "battle_duel",
        private: true,
        ready_up: true,
    });
    const other = await friend.join({ mode: "battle", code: room.code ?? "" });
    assert.deepEqual([other.id, other.roster.gathering, other.ranked], [room.id, true, false]);

    const party = room.pack.parties.find(({ id }) => id === "circle");
    await Promise.all([
        room.next("event", ({ kind }) => kind === "start"),
        other.next("event", ({ kind }) => kind === "start"),
        room.ready(true, { party }),
        other.ready(),
    ]);
    assert.equal(room.state.all("side").find(({ seat }) => seat === room.seat)?.party, party);
    await Promise.all([room.ended, other.ended, other.choose("give_up")]);

    const [invitation, again] = await Promise.all([
        friend.next("rematch"),
        host.join({ rematch: room.id }),
    ]);
    assert.equal(invitation.name, host.account?.name);
    assert.equal((await friend.join({ rematch: invitation.room })).id, again.id);
});

test("the leader fills seats with the AI", async (t) => {
    const room = await (await newGuest(t, address)).create({ rules: "deathmatch" });
    const [filled] = await Promise.all([
        room.fill(2),
        room.next("roster", ({ players }) => players.length === 3),
    ]);
    assert.deepEqual(
        [filled, room.roster.players.map(({ ai }) => ai)],
        [2, [undefined, true, true]],
    );
});

test("a spectator sees, hears, sends no input, and is resumed", async (t) => {
    const room = await (await newGuest(t, address)).create({ mode: "arena", rules: "skirmish" });
    const relay = await new Relay(address).start(t);
    const viewer = await newGuest(t, relay.address);
    const errors: Error[] = [];
    viewer.on("error", (error) => errors.push(error));
    const view = await viewer.join({ mode: "arena", room: room.id, spectate: true });
    view.on("update", () => view.steer({ pace: 1 }));
    relay.cut();
    await view.next("resumed");

    const [line] = await Promise.all([view.next("chat"), room.chat("<b>en garde</b>")]);
    assert.deepEqual([line.seat, line.text], [room.seat, "<b>en garde</b>"]);
    await view.mute(line.account);
    const heard = view.next("chat");
    await room.chat("unheard");
    await view.chat("quiet here");
    assert.equal((await heard).text, "quiet here");
    const { self, bodies } = view.scene();
    assert.deepEqual([view.spectating, self, bodies.length, errors], [true, undefined, 1, []]);
});

test("a spectator is told when the match is put away", async (t) => {
    const room = await newPuzzle(await newGuest(t, address));
    const view = await (await newGuest(t, address)).join({
        mode: "puzzle",
        room: room.id,
        spectate: true,
    });
    await assertRefused(view.choose("wait"), "forbidden");
    await room.choose("wait");
    await room.leave();
    assert.equal((await view.ended).error?.code, "suspended");
});

test("the ranked queue seats its players, and rates their match", async (t) => {
    const [one, other] = [await newGuest(t, address), await newGuest(t, address)];
    const seated = Promise.all([one.next("room"), other.next("room")]);
    assert.equal((await one.queue({ rules: "battle_duel" })).state, "searching");
    await assertRefused(one.queue({ rules: "battle_duel" }), "already_queued");
    await other.queue({ rules: "battle_duel", loadout: { party: "shadows" } });
    const [room, rival] = await seated;
    assert(room.mode === "battle" && room.ranked && room.id === rival.id && !one.queueing);

    while (!room.state.first("match")?.actor) await room.next("update");
    const [{ rating }] = await Promise.all([other.next("progress"), room.choose("give_up")]);
    assert(rating && rating.change > 0);
});

test("a party ends for all of it when one leaves the queue or loses the connection", async (t) => {
    const relay = await new Relay(address).start(t);
    const [one, other] = [await newGuest(t, address), await newGuest(t, relay.address)];
    for (const part of [() => other.unqueue(), () => relay.cut()]) {
        const { party = "" } = await one.queue({ rules: "teams", size: 2 });
        assert.equal((await other.queue({ party })).players.length, 2);
        await Promise.all([
            ...[one, other].map((each) => each.next("queue", ({ state }) => state === "disbanded")),
            part(),
        ]);
        assert.deepEqual([one.queueing, other.queueing], [undefined, undefined]);
    }
});

test("a big room's roster is kept up from its changes", async (t) => {
    const server = await newServer(t, "--pack", "test/support/pack");
    const room = await (await newGuest(t, server.address)).create({
        mode: "arena",
        rules: "crowd",
    });
    assert.equal(room.rules.view_distance, 30);
    await room.request("ping");
    const types = new Set<string>();
    room.on("message", ({ type }) => types.add(type));
    const seats = async (count: number) => {
        while (room.roster.players.length !== count) await room.next("roster");
        return room.roster.players.map(({ seat }) => seat);
    };
    const join = async () => (await newGuest(t, server.address)).join({ room: room.id });

    const [second] = [await join(), await join()];
    assert.deepEqual(await seats(3), [0, 1, 2]);
    await second.leave();
    assert.deepEqual(await seats(2), [0, 2]);
    await join();
    assert.deepEqual([await seats(3), types.has("roster_change")], [[0, 1, 2], true]);
});

test("the winners of a stage move on together", async (t) => {
    const { address } = await newServer(t, "--pack", "test/support/pack");
    const [one, other] = [await newGuest(t, address), await newGuest(t, address)];
    const room = await one.create({ mode: "arena", rules: "hop" });
    const view = await other.join({ room: room.id });
    await frames(room, () => {
        room.press("jump");
        room.steer({});
        return room.ending;
    });
    assert.equal((await view.ended).result?.next, "skip");

    const [call, next] = await Promise.all([other.next("moving_on"), one.moveOn(room)]);
    assert.deepEqual(call, {
        room: room.id,
        account: one.account?.account,
        name: one.account?.name,
    });
    assert.deepEqual([(await other.moveOn(view)).id, next.rules.id], [next.id, "skip"]);
});
