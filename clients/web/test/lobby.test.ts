/** The screens around a match, with the starter pack. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { newGuest } from "../../js/test/support/players.ts";
import * as shell from "./support/shell.ts";
import { follow, inspect, press, SMALL, see, stage } from "./support/shell.ts";
import { outcome, Site } from "./support/site.ts";

const site = new Site();

test("a newcomer is fighting after one key, and Back leads home", async (t) => {
    const page = await site.visit(t, "", SMALL);
    await see(page, "Play now");
    await inspect(page, "home");
    await page.keyboard.press("Enter");
    await stage(page, "arena");
    assert.equal(new URL(page.url()).hash, `#room=${await shell.roomId(page)}`);
    assert(
        await page.evaluate(() =>
            riposte.room?.state.entities.some((each) => each.kind === "body"),
        ),
    );
    await page.goBack();
    await see(page, "Play now");
    assert.equal(await shell.roomId(page), undefined);
});

test("a battle begins with the party and the enemies that were tapped", async (t) => {
    const page = await site.visit(t, "", { phone: true });
    await page.getByRole("button", { name: "Into the wilds" }).tap();
    await page.getByLabel("The Shadows").tap();
    await page.getByLabel("The crypt").tap();
    await inspect(page, "launch");
    await page.getByRole("button", { name: "Play", exact: true }).tap();
    await stage(page, "battle");
    const [party, enemies] = await page.evaluate(() => {
        const { room } = riposte;
        return room?.mode === "battle"
            ? [room.state.first("side")?.party.id, room.setup.enemies]
            : [];
    });
    assert.deepEqual([party, enemies], ["shadows", "crypt"]);
});

test("a solved level shows in the result, the level list, the profile and the leaders", async (t) => {
    const page = await site.visit(t, "#levels=puzzle", SMALL);
    const level = page.getByRole("article", { name: "First steps" });
    await level.getByRole("button", { name: "Normal par 7" }).waitFor();
    await level.getByText("First steps").click();
    await stage(page, "puzzle");
    await shell.solveLevel(page);
    assert.equal(await outcome(page), "win");
    await see(page, "New best");
    await see(page, "Achievement: First victory");
    await see(page, "New costume: Squire");
    await inspect(page, "result-puzzle");
    await press(page, "Next level");
    await see(page.locator(".bar"), "Night watch");
    await page.goBack();
    await see(level, "par 7 · best 7");
    await inspect(page, "levels");

    await follow(page, "Profile");
    await see(page, "1 of 11 achievements");
    await inspect(page, "stats");
    await follow(page, "Achievements");
    await see(page, "Levels solved 1/6");
    await inspect(page, "achievements");
    await follow(page, "Costumes");
    const squire = page.getByRole("article", { name: "Squire" });
    await press(squire, "Wear");
    await see(squire, "Wearing");
    assert.equal(
        await page.evaluate(async () => (await riposte.request("profile")).costume),
        "squire",
    );
    await inspect(page, "costumes");
    await follow(page, "History");
    await see(page, "First steps · 7 moves");
    await inspect(page, "history");
    await page.getByRole("button", { name: "Solved" }).click();
    await see(page.getByRole("dialog"), "Won");
    await inspect(page, "match");
    await press(page, "Close");

    await follow(page, "Leaders");
    await page.getByLabel("Board").selectOption("Level · First steps");
    await see(page.locator(".item.own"), "7 moves");
    await inspect(page, "leaders");
});

test("a puzzle that is left can be continued, or abandoned", async (t) => {
    const page = await site.play(t, "puzzle", { level: "first_steps", difficulty: "hard" }, SMALL);
    await shell.stepRight(page);
    await press(page, "Menu");
    await inspect(page, "menu");
    await press(page, "Save and leave");
    const unfinished = page.getByRole("region", { name: "Unfinished" });
    await see(unfinished, "First steps · Hard");
    await inspect(page, "unfinished");
    await press(unfinished, "Continue");
    await stage(page, "puzzle");
    assert.equal(await shell.movesMade(page), 1);

    await page.goBack();
    await press(unfinished, "Abandon");
    await press(page.getByRole("dialog"), "Abandon");
    await unfinished.waitFor({ state: "hidden" });
    assert.deepEqual(
        await page.evaluate(async () => (await riposte.request("unfinished")).rooms),
        [],
    );
});

test("the ranked queue can be left, and leads to a rated match", async (t) => {
    const page = await site.visit(t, "#ranked", SMALL);
    const duel = page.getByRole("article", { name: "Battle · Duel" });
    await press(duel, "Find a match");
    await press(page, "Cancel");
    await page.getByLabel("Queue").waitFor({ state: "hidden" });
    await press(duel, "Find a match");
    await see(page, "Finding a match");
    await inspect(page, "ranked");

    const rival = await newGuest(t, site.server.address);
    const [room] = await Promise.all([rival.next("room"), rival.queue({ rules: "battle_duel" })]);
    await stage(page, "battle");
    await page.waitForFunction(() =>
        riposte.room?.state.entities.some((each) => each.kind === "turn"),
    );
    await page.evaluate(() => history.back());
    await see(page, "Leave this match?");
    await press(page.getByRole("dialog"), "Cancel");
    await room.leave();
    assert.equal(await outcome(page), "win");
    await see(page.locator(".gain"), /\+\d+ · rank 1/);
    await inspect(page, "result-ranked");
});

test("a party is gathered by its code, or by its link", async (t) => {
    const friend = await newGuest(t, site.server.address);
    const page = await site.visit(t, "#ranked", SMALL);
    const teams = page.getByRole("article", { name: "Team battle" });
    await teams.getByLabel("1 friend").check();
    await press(teams, "Find a match");
    const link = await page.getByLabel("Link").inputValue();
    await inspect(page, "party");
    await friend.queue({ party: await page.locator(".code").innerText() });
    await see(page, "Finding a match");
    await friend.unqueue();
    await see(page, "You are out of the queue.");

    const { party } = await friend.queue({ rules: "teams", size: 2 });
    await page.goto(link.replace(/\w+$/, `${party}`));
    await see(page, "Finding a match");
});

test("an operator's announcement is shown, as text", async (t) => {
    const page = await site.visit(t, "", SMALL);
    await see(page, "Play now");
    site.server.admin("announce", "<b>Closing</b> at nine");
    await see(page.locator(".toast", { hasText: "Announcement" }), "<b>Closing</b> at nine");
});
