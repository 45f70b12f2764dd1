/** The shell with a pack other than the starter. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { follow, inspect, SMALL, see } from "./support/shell.ts";
import { Site } from "./support/site.ts";

const site = new Site(["--pack", "test/pack"]);

test("the screens follow the pack, and Play now finds an opponent", async (t) => {
    const page = await site.visit(t, "#ranked", SMALL);
    await see(page, "This game has no ranked play.");
    await follow(page, "Leaders");
    await see(page, "This game has no leaderboards.");
    await follow(page, "Play");
    await see(page, "<h1>Odd</h1>");
    assert.deepEqual(await page.locator(".card > strong").allTextContents(), [
        "stroll",
        "<img src=x> bout",
    ]);
    await see(page, "<b>Short</b>");
    await inspect(page, "odd-pack");

    await page.keyboard.press("Enter");
    await see(page.locator(".bar"), "<img src=x> bout");
    await see(page.getByLabel("Result"), "AI 1");
    await inspect(page, "result-arena");
});
