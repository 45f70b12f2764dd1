/** Meeting other players: links, ready-up, chat, watching and rematches. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { newGuest, newPuzzle, solve } from "../../js/test/support/players.ts";
import { inspect, press, roomId, SMALL, see, stage } from "./support/shell.ts";
import { OTHER_NAME, outcome, Site } from "./support/site.ts";

const site = new Site(["--allow-host", OTHER_NAME]);

test("two browsers meet through a copied link, on plain HTTP", async (t) => {
    const host = await site.visit(t, site.url.replace("127.0.0.1", OTHER_NAME), SMALL);
    assert.equal(await host.evaluate(() => isSecureContext), false);
    await press(host, "Play with friends");
    await host.getByLabel("Game").selectOption("Battle · Duel");
    await inspect(host, "create");
    await press(host, "Create room");
    await press(host, "Copy link");
    await see(host, "Copied");
    await press(host, "Chat");
    await host.keyboard.press("Control+V");
    const link = await host.getByLabel("Message").inputValue();
    assert.match(link, /^http:\/\/game\.test:\d+\/#code=\w{8}$/);
    await press(host, "Close chat");

    const friend = await site.visit(t, `${link}.`, SMALL);
    await friend.getByLabel("The Circle").check();
    await press(friend, "Ready");
    await see(host.locator(".seats"), /^Ready$/);
    await inspect(host, "ready-up");
    await host.getByLabel("The Shadows").check();
    await press(host, "Ready");
    for (const page of [host, friend]) await stage(page, "battle");
    const parties = await friend.waitForFunction(() => {
        const sides = riposte.room?.mode === "battle" ? riposte.room.state.all("side") : [];
        return (
            sides.length === 2 &&
            sides.every(({ party }) => party) &&
            sides.map(({ party }) => party.id)
        );
    });
    assert.deepEqual(await parties.jsonValue(), ["shadows", "circle"]);
});

test("names and chat stay text, and a muted player is not heard", async (t) => {
    const other = await newGuest(t, site.server.address);
    const name = "مرحبا O'Hara.constructor WWWWWWW";
    await other.register(name, "plum orchard 7");
    const room = await other.create({ rules: "teams", private: true, ready_up: true });
    const page = await site.visit(t, "#rooms", SMALL);
    await page.getByLabel("Room code").fill(` ${room.code?.toLowerCase()} `);
    await page.keyboard.press("Enter");
    await see(page.locator(".seats"), name);
    await page.keyboard.press("t");
    const lines = [
        '<img src=x onerror="document.title=1"><script>document.title=2</script>',
        "</p><a href=javascript:void(0)>&amp; {{x}}</a>",
        "W".repeat(500),
    ];
    for (const line of lines) await room.chat(line);
    const log = page.getByRole("log");
    await see(log, "W".repeat(500));
    assert.deepEqual(await log.locator("bdi").allTextContents(), lines);
    assert.equal(await log.locator("img, script, a").count(), 0);
    assert(await log.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth));
    await inspect(page, "chat");

    await page.getByLabel("Message").pressSequentially("tm <i>");
    const heard = room.next("chat");
    await page.keyboard.press("Enter");
    assert.equal((await heard).text, "tm <i>");
    const chat = page.getByRole("complementary", { name: "Chat" });
    await press(chat, "Mute");
    await room.chat("unheard");
    await page.evaluate(() => riposte.request("ping"));
    await press(chat, "Unmute");
    await page.evaluate(() => riposte.request("ping"));
    await room.chat("heard");
    await see(log, "heard");
    assert.deepEqual(await log.locator("bdi").allTextContents(), ["tm <i>", "heard"]);
});

test("a listed room is joined, and a rematch is offered and taken", async (t) => {
    const rival = await newGuest(t, site.server.address);
    const page = await site.visit(t, "#rooms", SMALL);
    const room = await rival.create({
        mode: "puzzle",
        rules: "puzzle_coop",
        setup: { level: "first_steps" },
    });
    await see(page, "First steps · 1/2 players · waiting");
    await inspect(page, "rooms");
    await press(page, "Join");
    await stage(page, "puzzle");
    assert.equal(await roomId(page), room.id);
    await room.choose("give_up");
    await page.evaluate(async () => {
        const { room } = riposte;
        if (room?.mode !== "puzzle") return;
        while (!room.state.all("seat").some(({ presence }) => presence === "gave_up"))
            await room.next("update");
        await room.choose("give_up");
    });
    assert.equal(await outcome(page), "loss");
    await room.ended;
    const rematch = await rival.join({ rematch: room.id });
    await see(page, `${rival.account?.name} wants a rematch.`);
    await press(page, "Try again");
    await page.waitForURL(/#code=/);
    assert.equal(await roomId(page), rematch.id);
});

test("the AI is given a seat that nobody has come for, by keyboard", async (t) => {
    const page = await site.play(t, "battle_duel", {}, SMALL);
    await see(page, "Waiting for 1 more player");
    await inspect(page, "waiting");
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByLabel("Before the match").waitFor({ state: "hidden" });
    assert.equal(await page.evaluate(() => riposte.room?.roster.players[1]?.ai), true);
});

test("a second tab may join its own room as another guest", async (t) => {
    const first = await site.play(t, "puzzle_coop", {}, SMALL);
    const second = await first.context().newPage();
    await second.goto(first.url());
    await press(second, "Join as another guest");
    await stage(second, "puzzle");
    assert.equal(await roomId(second), await roomId(first));
    assert.equal(await second.evaluate(() => riposte.room?.seat), 1);
});

test("a link that leads nowhere says why, and a full room can be watched", async (t) => {
    const page = await site.visit(t, "#code=ABCDEFGH", SMALL);
    await see(page, "That room has closed");
    await inspect(page, "refusal");
    await page.goto(`${site.url}#play=<img src=x>y`);
    await see(page, "The pack has no rule set '<img src=x>y'.");

    const room = await newPuzzle(await newGuest(t, site.server.address));
    await page.goto(`${site.url}#room=${room.id}`);
    await press(page, "Watch instead");
    await see(page.locator(".bar"), "Watching");
    await inspect(page, "watching");
    await solve(room);
    await see(page.getByLabel("Result"), "Solved");
});
