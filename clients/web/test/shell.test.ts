import assert from "node:assert/strict";
import { test } from "node:test";
import { Site } from "./support/site.ts";

const site = new Site();

test("a link opens a rule set with its set-up", async (t) => {
    const page = await site.play(t, "puzzle", { difficulty: "hard" });
    assert.equal(await page.evaluate(() => riposte.room?.setup.difficulty), "hard");
});
