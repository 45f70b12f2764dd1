/** Coming back to the right state after a reload, a freeze or a restart. */
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { newGuest } from "../../js/test/support/players.ts";
import * as shell from "./support/shell.ts";
import { inspect, roomId, SMALL, see, stage } from "./support/shell.ts";
import { OTHER_NAME, outcome, Site } from "./support/site.ts";

const site = new Site(["--allow-host", OTHER_NAME]);

/** The options are those of this start only. */
async function restartWith(...more: string[]): Promise<void> {
    await site.server.stop();
    await site.server.start(...more);
}

test("a match goes on after a reload, and after the server is killed", async (t) => {
    const page = await site.play(t, "puzzle", { level: "first_steps" }, SMALL);
    const id = await roomId(page);
    await shell.stepRight(page);
    await page.reload();
    await stage(page, "puzzle");
    assert.deepEqual([await roomId(page), await shell.movesMade(page)], [id, 1]);

    await site.server.stop("SIGKILL");
    await see(page, "Connection lost");
    await inspect(page, "outage");
    await site.server.start();
    await page.getByText("Connection lost").waitFor({ state: "detached" });
    assert.deepEqual([await roomId(page), await shell.movesMade(page)], [id, 1]);
    await shell.choose(page, "undo");
    await shell.solveLevel(page);
    assert.equal(await outcome(page), "win");

    await page.reload();
    await see(page.getByRole("dialog"), "First steps · 7 moves");
});

test("a tab that was frozen until the server dropped it shows how its match ended", async (t) => {
    await restartWith("--timeout", "3");
    t.after(() => restartWith());
    const rival = await newGuest(t, site.server.address);
    const room = await rival.create({ rules: "battle_duel" });
    const page = await site.visit(t, `#room=${room.id}`, SMALL);
    await stage(page, "battle");
    const tab = await page.context().newCDPSession(page);
    await tab.send("Debugger.enable");
    await tab.send("Debugger.pause");
    await room.next("roster", ({ players }) => players.some(({ away }) => away));
    await room.leave();
    await tab.send("Debugger.disable");
    assert.equal(await outcome(page), "win");
});

test("a page that cannot connect at first keeps trying", async (t) => {
    let isDown = true;
    const page = await site.visit(t, "", {
        ...SMALL,
        prepare: (fresh) =>
            fresh.routeWebSocket(/\/ws$/, (socket) =>
                isDown ? socket.close() : socket.connectToServer(),
            ),
    });
    await see(page, "Cannot reach the game");
    isDown = false;
    await see(page, "Play now");
});

test("the policy lets the page follow a ticket to another of the server's names", async (t) => {
    const elsewhere = site.server.address.replace("127.0.0.1", OTHER_NAME);
    await restartWith("--room-address", elsewhere, "--allow-origin", new URL(site.url).origin);
    const sockets: string[] = [];
    const prepare = async (page: Page) =>
        page.on("websocket", (socket) => sockets.push(socket.url()));
    await site.play(t, "puzzle", {}, { ...SMALL, prepare });
    assert.equal(sockets.at(-1), `ws://${elsewhere}/ws`);
});
