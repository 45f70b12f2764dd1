import assert from "node:assert/strict";
import { after, test } from "node:test";
import { newGuest } from "./support/players.ts";
import { Server } from "./support/server.ts";

const server = await new Server().start();
after(() => server.remove());

test("an arena body walks where it is steered, and swings", async (t) => {
    const client = await newGuest(t, server.address);
    const room = await client.create({ mode: "arena", rules: "skirmish" });
    const start = room.scene().self;
    assert(start);
    const heading = Math.atan2(-start.z, -start.x);
    room.on("update", () => room.steer({ heading, pace: 1 }));
    await room.next(
        "update",
        () =>
            Math.hypot(
                (room.scene().self?.x ?? 0) - start.x,
                (room.scene().self?.z ?? 0) - start.z,
            ) > 0.5,
    );
    room.press("attack");
    const swing = await room.next("event", ({ kind }) => kind === "swing");
    assert.equal(swing.kind === "swing" && swing.weapon.id, "skirmish_blade");
    await room.leave();
    assert.equal(client.room, undefined);
});

test("a puzzle is solved by its hints", async (t) => {
    const client = await newGuest(t, server.address);
    const room = await client.create({
        mode: "puzzle",
        rules: "puzzle",
        setup: { level: "first_steps" },
    });
    const { choices = [] } = await room.request("solution");
    for (const next of choices) await room.choose(next.choice as "move", next.with);
    assert.equal((await room.ended).result?.ending, "solved");
});
