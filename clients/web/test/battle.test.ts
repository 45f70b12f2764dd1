import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { listen } from "./support/shell.ts";
import { outcome, screenshot } from "./support/site.ts";
import { coloursIn, isGreen, playInGreen, siteWith } from "./support/turns.ts";

const site = siteWith("battle.yaml");
/** Software draws every pixel, so a small window is a quick one. */
const small = { viewport: { width: 760, height: 520 } };

const option = (page: Page, name: string) => page.locator(`.battle-option[data-name="${name}"]`);
const fighter = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const hasHp = (page: Page, name: string, hp: number) =>
    fighter(page, name).locator(`.hp[aria-valuenow="${hp}"]`).waitFor();

async function press(page: Page, ...keys: string[]): Promise<void> {
    await option(page, "Attack").waitFor();
    for (const key of keys) await page.keyboard.press(key);
}

const turnOrder = (page: Page) =>
    page
        .locator(".battle-order li")
        .evaluateAll((tokens) =>
            tokens
                .sort((a, b) => Number(a.ariaPosInSet) - Number(b.ariaPosInSet))
                .map((token) => token.ariaLabel),
        );

/** From now on, notes each line of the log and each change of a gauge, in the page's own order. */
async function record(page: Page): Promise<() => Promise<string[]>> {
    const seen = await page.evaluateHandle(() => {
        const records: MutationRecord[] = [];
        new MutationObserver((more) => records.push(...more)).observe(document.body, {
            subtree: true,
            childList: true,
            attributeFilter: ["aria-valuenow"],
            attributeOldValue: true,
        });
        return records;
    });
    return () =>
        seen.evaluate((records) =>
            records.flatMap(({ target, type, oldValue, addedNodes }, at) => {
                const element = target as HTMLElement;
                if (element.role === "log")
                    return [...addedNodes].map((line) => `${line.textContent}`);
                if (type !== "attributes") return [];
                const next = records
                    .slice(at + 1)
                    .find((later) => later.target === target && later.type === type);
                const value = next?.oldValue ?? element.ariaValueNow;
                const owner = element.closest("[role=group]")?.ariaLabel;
                return value === oldValue ? [] : [`${owner} ${element.ariaLabel} ${value}`];
            }),
        );
}

test("a battle is won by keys and mouse, and the order previews each choice", async (t) => {
    const page = await site.play(t, "t_fight", { enemies: "t_dummies" }, small);
    await page.getByText("Turns after Attack").waitFor();
    assert.equal((await turnOrder(page))[1], "Hero");
    await press(page, "f", "f", "ArrowRight", "ArrowRight");
    await page.getByText("Turns after Ponder").waitFor();
    assert.match(`${(await turnOrder(page))[1]}`, /Dummy/);

    await press(page, "4");
    await page.getByRole("status").getByText("Not enough SP").waitFor();
    await press(page, "3", "Escape", "1", "ArrowDown", "Enter");
    await hasHp(page, "Dummy B", 10);

    await option(page, "Items").click();
    await option(page, "Bomb").click();
    await fighter(page, "Dummy A").click();
    await hasHp(page, "Dummy B", 0);
    await option(page, "Attack").click();
    assert.equal(await page.locator(".battle-fighter.eligible").count(), 1);
    await fighter(page, "Dummy A").click();
    assert.equal(await outcome(page), "win");
    assert.equal(await page.locator(".battle-fighter.fallen").count(), 2);
});

test("a reflected spell of three hits plays in order, and gauges move with it", async (t) => {
    const page = await site.play(t, "t_fight", { enemies: "t_mixed" }, small);
    await press(page, "f", "2");
    const recorded = await record(page);
    await page.keyboard.press("Enter");
    await hasHp(page, "Hero", 43);
    await option(page, "Attack").waitFor();
    assert.deepEqual(await recorded(), [
        "Hero casts Sparks",
        "Hero SP 6",
        "Glass reflects it",
        ...[
            "Dummy takes 7",
            "Dummy HP 13",
            "Dummy takes 7",
            "Dummy HP 6",
            "Dummy takes 7",
            "Dummy HP 0",
        ],
        ...Array(3).fill("It misses Ghost"),
        "Hero takes 7 (returned)",
        "Hero HP 43",
        "Hero: Burning",
        "Dummy falls",
    ]);
    await fighter(page, "Hero").getByRole("img", { name: "Burning" }).waitFor();
});

test("by touch, a defeat in practice is undone, and a reload resumes", async (t) => {
    const page = await site.play(t, "t_practice", {}, { phone: true });
    await option(page, "Attack").tap();
    await fighter(page, "Brute").tap();
    const prompt = page.locator(".turns-prompt");
    await prompt.getByText("Your party has fallen").waitFor();
    await hasHp(page, "Brute", 490);
    await prompt.getByRole("button", { name: "Undo" }).tap();
    await hasHp(page, "Brute", 500);

    await option(page, "Guard").tap();
    await hasHp(page, "Hero", 20);
    await page.reload();
    await option(page, "Attack").waitFor();
    await hasHp(page, "Hero", 20);
});

test("a duel has a deadline, and a hidden spectator keeps up without animation", async (t) => {
    const one = await site.play(t, "t_duel", {}, small);
    const other = await site.play(t, "t_duel", {}, small);
    const watcher = await site.visit(
        t,
        `#watch=${await one.evaluate(() => riposte.room?.id)}`,
        small,
    );
    await watcher.getByText("Hero is choosing").waitFor();
    assert.equal(await watcher.locator(".battle-option, .sp:visible").count(), 0);
    await watcher.evaluate(() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    });

    const mover = (await one.evaluate(() => riposte.room?.state.own)) as { choosing: boolean };
    const [first, second] = mover.choosing ? [one, other] : [other, one];
    await first
        .getByRole("timer")
        .getByText(/^\d\d$/)
        .waitFor();
    assert.equal(await first.locator(".sp:visible").count(), 1);
    await press(first, "1", "Enter");
    await option(second, "Attack").waitFor();
    await watcher.locator('.hp[aria-valuenow="40"]').waitFor();
    assert.equal(await watcher.locator(".battle-log p").count(), 0);
});

test("fighters with no meta or a senseless one are drawn, and names stay text", async (t) => {
    const prepare = (page: Page) => page.emulateMedia({ reducedMotion: "reduce" });
    const page = await site.visit(t, "", { phone: true, prepare });
    await playInGreen(page, "play=t_fight&enemies=t_crowd");
    await press(page, "1");
    await page.locator(".confirm").getByText("Attack → <img src=x>").waitFor();
    await screenshot(page, "battle-no-meta");
    const fighters = await page.locator(".battle-fighter").all();
    assert.equal(fighters.length, 7);
    for (const each of fighters) assert((await coloursIn(each)).length > 100);
    assert((await coloursIn(fighter(page, "Hero"))).some(isGreen), "the hero wears the costume");
    await page.keyboard.press("Enter");
    await hasHp(page, "<img src=x>", 10);
    assert.equal(await page.locator(".stage img").count(), 0);
});

test("the starter's boss fight plays a turn, to music", async (t) => {
    const page = await site.play(t, "battle_boss", {}, small);
    const hear = await listen(page);
    await page.getByRole("button", { name: "Speed" }).click();
    // The first theme opens on the E above middle C, which no effect has.
    await hear(329.63);
    await press(page, "g");
    await page.locator(".battle-log").getByText("guards").waitFor({ state: "attached" });
});
