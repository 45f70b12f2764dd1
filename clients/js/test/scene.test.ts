import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Arena, Button, GameEvent, Point, Scene } from "../src/node.ts";
import { frames, newGuest } from "./support/players.ts";
import { Relay } from "./support/relay.ts";
import { sharedServer } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const { address } = await sharedServer("--pack", "test/support/pack");

/** An input that comes late is rightly corrected, and a busy machine makes some late. So this client
 * is told that its inputs are later than they are, and runs that much farther ahead. */
async function withTimeToSpare(t: TestContext, rules: string) {
    const tap = new Tap();
    const leads: number[] = [];
    tap.alter = (message) => {
        if (Array.isArray(message)) {
            leads.push(message[3]);
            message[3] = Math.max(message[3] - 20, -32);
        }
        return [message];
    };
    const relay = Object.assign(await new Relay(address).start(t), { delay: 15 });
    const room = await (await newGuest(t, relay.address, { WebSocket: tap.WebSocket })).create({
        mode: "arena",
        rules,
    });
    await frames(room, () => {
        room.steer({});
        return (leads.at(-1) ?? 0) > 16;
    });
    return { room, leads };
}

const OWN_EVENTS = ["dodge", "jump", "land", "swing", "switch"];

/** Runs into walls and over a box, pressing every button. */
async function romp(t: TestContext) {
    const { room, leads } = await withTimeToSpare(t, "practice");
    const buttons: Button[] = ["jump", "dodge", "slot_2", "attack", "jump", "slot_1", "attack"];
    const isOwn = ({ kind }: GameEvent<Arena>) => OWN_EVENTS.includes(kind);
    const [cued, sent]: [GameEvent<Arena>[], GameEvent<Arena>[]] = [[], []];
    room.on("event", (event) => isOwn(event) && sent.push(event));
    const [start, firstLead] = [room.scene().ownTick, leads.length];
    let [presses, farthest, lateCues] = [0, 0, 0];

    await frames(room, ({ self, ownTick, events }) => {
        const age = ownTick - start;
        const button = buttons[presses];
        if (button && age > 5 + 22 * presses) room.press(buttons[presses++] ?? button);
        room.steer(
            button
                ? { heading: age / 25, pace: 0.93, facing: age / 7, attack: age > 70 && age < 85 }
                : {},
        );
        cued.push(...events.filter(isOwn));
        lateCues += events.filter((event) => isOwn(event) && event.tick <= room.state.tick).length;
        farthest = Math.max(farthest, Math.hypot(self?.x ?? 0, self?.z ?? 0));
        return room.state.tick > start + 170;
    });
    await room.leave();
    const wasInTime = Math.min(...leads.slice(firstLead)) >= 2;
    return { wasInTime, corrections: room.corrections, cued, sent, farthest, lateCues };
}

test("a player whom nothing touches is never corrected, and is told each event early and once", async (t) => {
    let run = await romp(t);
    // Only if the server says that an input was late all the same.
    while (!run.wasInTime) run = await romp(t);
    assert.deepEqual([run.corrections, run.lateCues], [0, 0]);
    assert.deepEqual(run.cued, run.sent);
    assert.deepEqual([...new Set(run.sent.map(({ kind }) => kind))].sort(), OWN_EVENTS);
    assert(run.farthest > 2);
});

test("a door stops the predicted body while it is shut, and not once it is open", async (t) => {
    const { room } = await withTimeToSpare(t, "visit");
    const told = () => room.state.get(room.state.own.body, "body");
    const doorstep = 1 - (told()?.type.radius ?? 0);
    await frames(room, ({ self }) => {
        room.steer({ pace: 1 });
        assert(self && self.x < doorstep + 0.01, `${self?.x}`);
        return (told()?.x ?? 0) > doorstep - 0.01;
    });
    assert.equal(room.boxes().length, 1);

    await frames(room, () => {
        room.press("jump");
        room.steer({});
        return room.boxes().length === 0;
    });
    let isAhead = false;
    await frames(room, ({ self }) => {
        room.steer({ pace: 0.5 });
        const { x = 0 } = told() ?? {};
        isAhead ||= x > 1 && x < 4 && !!self && self.x > x + 0.3;
        return x > 4;
    });
    assert(isAhead, "the body was never predicted to go on through the doorway");
});

test("a push corrects the prediction, and the body glides to where it should be", async (t) => {
    const tap = new Tap();
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    const room = await client.create({ mode: "arena", rules: "ambush" });
    const gap = (a?: Point, b?: Point) => (a && b ? Math.hypot(a.x - b.x, a.z - b.z) : Number.NaN);
    const start = room.scene().self;

    // With the clock held still, all that an update could do to the picture is a jump.
    const jumps: number[] = [];
    const clock = performance.now.bind(performance);
    let before: Point | undefined;
    let heldAt: number | undefined;
    t.mock.method(performance, "now", () => heldAt ?? clock());
    tap.alter = (message) => {
        heldAt = Array.isArray(message) ? clock() : undefined;
        before = room.scene().self;
        return [message];
    };
    await room.next("update", ({ snapshot }) => !snapshot);
    room.on("update", () => {
        if (heldAt) jumps.push(gap(before, room.scene().self));
        heldAt = undefined;
    });

    await frames(room, ({ self }) => {
        room.steer({});
        const told = room.state.get(room.state.own.body, "body");
        return gap(start, told) > 0.9 && gap(self, told) < 0.01;
    });
    assert(room.corrections > 0 && Math.max(...jumps) < 1e-9, `${jumps}`);
});

test("others are seen a little late, between their updates, with their swings and shots", async (t) => {
    const room = await (await newGuest(t, address)).create({ mode: "arena", rules: "practice" });
    const view = await (await newGuest(t, address)).join({
        mode: "arena",
        room: room.id,
        spectate: true,
    });
    const scenes: Scene[] = [];
    room.press("slot_2");
    await frames(view, (scene) => {
        room.steer({ attack: true, facing: Math.PI });
        scenes.push(scene);
        return scenes.filter(({ projectiles }) => projectiles.length).length > 20;
    });

    assert(
        scenes.every(
            ({ tick, state, events }) =>
                tick >= state.tick && events.every((event) => event.tick <= tick),
        ),
    );
    const swings = scenes.flatMap(({ bodies }) => bodies[0]?.swing ?? []);
    assert(
        swings.every(
            ({ weapon, progress }) => weapon.id === "sling" && progress >= 0 && progress < 1,
        ),
    );
    assert(new Set(swings.map(({ step }) => step)).size > 1);
    for (const { tick, projectiles } of scenes)
        for (const shot of projectiles) {
            const seconds = (tick - shot.launched_at) / 60;
            assert(
                Math.abs(shot.x - (-1 - 4 * seconds)) < 0.01 &&
                    Math.abs(shot.y - (0.9 - seconds ** 2)) < 0.02,
                JSON.stringify(shot),
            );
        }
});

test("waiting for the others to be ready does not delay the first input", async (t) => {
    const tap = new Tap();
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    const room = await client.create({ mode: "arena", rules: "practice", ready_up: true });
    const inputs = () => tap.sent.filter((message) => Array.isArray(message));
    await frames(room, (_, frame) => {
        room.steer({ pace: 1 });
        return frame > 20;
    });
    assert.deepEqual(inputs(), []);
    await room.ready();
    await frames(room, ({ self }) => {
        room.steer({ pace: 1 });
        return inputs().length > 0 && self && self.x > 0;
    });
});
