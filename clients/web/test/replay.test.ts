/** The replay viewer. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { follow, inspect, movesMade, press, SMALL, see, solveLevel } from "./support/shell.ts";
import { Site } from "./support/site.ts";

const site = new Site();

test("a match is watched again, with pause, seek, steps and speed", async (t) => {
    const page = await site.play(t, "puzzle", { level: "first_steps" }, SMALL);
    const control = (name: string) => page.getByRole("button", { name, exact: true });
    const reach = (moves: number) =>
        page.waitForFunction(
            (moves) =>
                riposte.room?.mode === "puzzle" &&
                riposte.room.state.first("match")?.moves === moves,
            moves,
        );
    await solveLevel(page);
    await follow(page, "Replay");
    await page.getByLabel("Speed").selectOption("8×");
    await control("Watch again").waitFor();
    assert.equal(await movesMade(page), 7);
    assert.equal(await page.evaluate(() => riposte.room?.replay?.speed), 8);

    await page.getByLabel("Position").press("Home");
    await reach(0);
    await press(page, "Skip ahead");
    await reach(1);
    await page.keyboard.press(".");
    await reach(2);
    await page.keyboard.press(",");
    await reach(1);
    await inspect(page, "replay");
    assert.equal(await page.locator(".stage").count(), 1);
    await press(page, "Play");
    await reach(7);

    // From within the page, since the replay is short and a slow click would find it over.
    await page.addInitScript(() => {
        new MutationObserver((_, observer) => {
            const pause = document.querySelector<HTMLElement>("button[aria-label=Pause]");
            if (pause) observer.disconnect();
            pause?.click();
        }).observe(document, { childList: true, subtree: true });
    });
    await page.reload();
    await control("Play").waitFor();
    await page.goto(`${site.url}#replay=7`);
    await see(page, "There is no replay");
});
