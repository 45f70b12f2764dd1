import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type TestContext, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { newGuest, newPuzzle, solve } from "./support/players.ts";
import { newServer, TOP } from "./support/server.ts";

async function newNats(t: TestContext): Promise<string> {
    const program = execFileSync(join(TOP, "tools/unpack.sh"), ["nats-server"]).toString().trim();
    const nats = spawn(program, ["--addr", "127.0.0.1", "--port", "-1"]);
    process.on("exit", () => nats.kill());
    t.after(() => nats.kill());
    for await (const line of createInterface(nats.stderr)) {
        const address = /client connections on (\S+)/.exec(line)?.[1];
        if (address) return address;
    }
    throw new Error("NATS did not start");
}

test("a match is played, and watched again, on a node of a cluster", async (t) => {
    const nats = await newNats(t);
    const hub = await newServer(t, "--role", "hub", "--nats", nats);
    await newServer(t, "--role", "node", "--nats", nats);
    const client = await newGuest(t, hub.address);

    let room = await newPuzzle(client).catch(() => undefined);
    while (!room) {
        await pause(250);
        room = await newPuzzle(client).catch((error) => {
            assert.equal(error.code, "unavailable");
            return undefined;
        });
    }
    await Promise.all([client.next("progress"), solve(room)]);

    const replay = await client.watch({ mode: "puzzle", match: room.id, paused: true });
    await replay.playback({ tick: replay.replay?.last_tick });
    assert.deepEqual(replay.state.entities, room.state.entities);
    await replay.leave();
});
