/** The example game `blocks`, as `riposte init` writes it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { example } from "../../js/test/support/server.ts";
import { follow, hasShown, inspect, press, recordShown, SMALL, see } from "./support/shell.ts";
import { outcome, Site } from "./support/site.ts";

const site = new Site(["--pack", example("blocks")]);

const level = (page: Page, name: string) => see(page.locator(".puzzle-title"), name);

/** With W, A, S and D. */
async function walk(page: Page, keys: string): Promise<void> {
    for (const key of keys) await page.keyboard.press(key);
}

test("a level gives a star and leads to the next, and both outlast a reload", async (t) => {
    const page = await site.visit(t, "", SMALL);
    const glimpse = page.getByRole("region", { name: "Your character" });
    await see(glimpse, "Stars 0 / 3");
    await inspect(page, "blocks-home");
    await press(page, "Play now");
    await level(page, "First crate");
    await walk(page, "ddd");
    assert.equal(await outcome(page), "win");
    await see(page.getByLabel("Result"), "+1 Stars");
    await inspect(page, "blocks-result");
    await press(page, "Continue");
    await level(page, "Round the back");
    await walk(page, "dd");
    await see(page.locator(".tallies"), "+1 Gems");

    await page.reload();
    await see(page.locator(".tallies"), "+1 Gems");
    await press(page, "Menu");
    await press(page, "Save and leave");
    await see(glimpse, "Stars 1 / 3");
    await page.getByRole("button", { name: "Night Shift" }).click();
    await see(page.getByRole("article", { name: "A pair" }), "Needs Stars ×2");
    await inspect(page, "blocks-levels");
});

test("gems buy a star, Play now goes to the furthest level, and its pit is a trigger", async (t) => {
    const prepare = (page: Page) => recordShown(page, ".signals > p");
    const page = await site.visit(t, "#character", { viewport: SMALL.viewport, prepare });
    await site.give(page, "star", 3);
    await site.give(page, "gem", 3);
    await press(page.getByRole("article", { name: "Skip a level" }), "Buy");
    await see(page, "Stars 4 / 7");
    await follow(page, "Play");
    await press(page, "Play now");
    await level(page, "Mind the pit");
    await inspect(page, "blocks-pit");
    await walk(page, "ddd");
    await hasShown(page, "Mind the pit.");
    await see(page, "You have fallen");
    await inspect(page, "blocks-fallen");

    await site.give(page, "star", 2);
    await page.goto(`${site.url}#play=blocks`);
    await see(page.locator(".tallies"), "Orders left 2");
    await walk(page, "dd");
    await see(page.locator(".tallies"), "Orders left 1");
    await page.locator('canvas[aria-label*="Crate: column 4, row 4"]').waitFor();
    await inspect(page, "blocks-chute");
});

test("a star that was had elsewhere meanwhile is forfeited, and the result says so", async (t) => {
    const page = await site.play(t, "blocks", {}, SMALL);
    await level(page, "First crate");
    await site.give(page, "star", 1);
    await walk(page, "ddd");
    await see(page.getByLabel("Result"), "some of what it gained here does not count");
});

test("Continue still leads on when the server has forgotten the match", async (t) => {
    const page = await site.play(t, "blocks", {}, SMALL);
    await level(page, "First crate");
    await walk(page, "ddd");
    await see(page.getByLabel("Result"), "+1 Stars");
    await site.server.stop();
    await see(page, "Connection lost");
    await site.server.start();
    await page.getByText("Connection lost").waitFor({ state: "detached" });
    await press(page, "Continue");
    await level(page, "Round the back");
});
