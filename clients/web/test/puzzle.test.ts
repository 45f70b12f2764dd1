import assert from "node:assert/strict";
import { test } from "node:test";
import type { Room } from "@riposte/client";
import type { Page } from "playwright-core";
import { hasShown, recordShown } from "./support/shell.ts";
import { outcome, screenshot } from "./support/site.ts";
import { coloursIn, isGreen, playInGreen, siteWith } from "./support/turns.ts";

const site = siteWith("puzzle.yaml");
const small = { viewport: { width: 760, height: 520 } };
const firstSteps = { level: "first_steps" };
const SOLUTION = "RDRRURR";

const KEYS = { U: "ArrowUp", R: "ArrowRight", D: "ArrowDown", L: "ArrowLeft" };
const STEPS = { U: [0, -1], R: [1, 0], D: [0, 1], L: [-1, 0] } as const;
type Letter = keyof typeof KEYS;

const shows = (page: Page, figure: string, value: number) =>
    page.locator(`[data-figure="${figure}"]:text-is("${value}")`).waitFor();
const board = (page: Page, fact: string) => page.locator(`canvas[aria-label*="${fact}"]`);
const tool = (page: Page, name: string) =>
    page.locator(".puzzle-tools").getByRole("button", { name });

async function type(page: Page, letters: string): Promise<void> {
    for (const letter of letters) await page.keyboard.press(KEYS[letter as Letter] ?? letter);
}

test("a level is solved by quick keys after an undo, and has a replay", async (t) => {
    const page = await site.play(t, "puzzle", firstSteps, small);
    await shows(page, "Par", 7);
    const match = await page.evaluate(() => riposte.room?.id);
    await page.getByText("Walk to the stairs").waitFor();
    await type(page, "Dz");
    await shows(page, "Undos", 1);
    await type(page, "y");
    await board(page, "Hunter: column 2, row 3").waitFor();
    await type(page, "r");
    await board(page, "Hunter: column 2, row 2").waitFor();
    await type(page, "h");
    await page.getByText("Hint: go right").waitFor();

    // All in one task, so each is pressed before any is answered. The first is into a wall.
    const codes = [..."U", ...SOLUTION].map((letter) => KEYS[letter as Letter]);
    await page.evaluate((codes) => {
        for (const code of codes)
            document.body.dispatchEvent(
                new KeyboardEvent("keydown", { code, key: code, bubbles: true }),
            );
    }, codes);
    assert.equal(await outcome(page), "win");
    await shows(page, "Moves", 7);

    await page.goto(`${site.url}#replay=${match}`);
    await page.locator(".puzzle:not(:has(.puzzle-tools))").waitFor();
    await shows(page, "Par", 7);
    await page.evaluate(() => riposte.room?.playback({ tick: 0, paused: true }));
    await board(page, "Hunter: column 2, row 2").waitFor();
});

test("a level is solved by swipes and taps after an undo", async (t) => {
    const page = await site.play(t, "puzzle", firstSteps, { phone: true });
    const touch = await page.context().newCDPSession(page);
    const swipe = async (letter: Letter) => {
        const [dx, dy] = STEPS[letter];
        const at = (reach: number) => [{ x: 195 + dx * reach, y: 450 + dy * reach }];
        await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
        await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(70) });
        await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const tap = async (dx: number, dy: number) => {
        const cell = await page.locator(".puzzle-marker").boundingBox();
        assert(cell);
        await page.touchscreen.tap(
            cell.x + (dx + 0.5) * cell.width,
            cell.y + (dy + 0.5) * cell.width,
        );
    };

    await shows(page, "Par", 7);
    await tap(0, 0);
    await shows(page, "Moves", 1);
    await tool(page, "Undo").tap();
    await shows(page, "Undos", 1);
    for (const [moves, letter] of [...SOLUTION].entries()) {
        await shows(page, "Moves", moves);
        const [dx, dy] = STEPS[letter as Letter];
        await (moves % 2 ? tap(dx, dy) : swipe(letter as Letter));
    }
    assert.equal(await outcome(page), "win");
});

test("pieces with no meta are drawn, and a death by dynamite is undone", async (t) => {
    const page = await site.visit(t, "", { phone: true });
    await playInGreen(page, "play=t_errand");
    await board(page, "Cook: column 23").waitFor();
    const marker = page.locator(".puzzle-marker");
    await page.evaluate(
        () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))),
    );
    const cell = await marker.boundingBox();
    assert(cell && cell.x + cell.width < 390, "the view follows the hunter");
    assert((await coloursIn(marker)).some(isGreen), "the hunter is drawn, in the costume");
    assert.equal(await page.locator(".puzzle-legend li").count(), 11);
    await screenshot(page, "puzzle-no-meta");

    await tool(page, "Light").tap();
    await board(page, "Keg: column 23, row 5, lit, acts in 1").waitFor();
    await tool(page, "Wait").tap();
    const prompt = page.getByRole("alert").filter({ hasText: "You have fallen" });
    await prompt.waitFor();
    assert.equal(await board(page, "Boards").count(), 0);
    await screenshot(page, "puzzle-fallen");
    await prompt.getByRole("button", { name: "Restart" }).tap();
    await board(page, "Boards").waitFor();

    await type(page, "LL");
    await page.locator(".puzzle-keys").getByRole("img", { name: "<b>Pass</b>" }).waitFor();
    await type(page, "LLL");
    assert.equal(await outcome(page), "win");
});

test("a level that a trigger has lost is undone, and its signal stays text", async (t) => {
    const prepare = (page: Page) => recordShown(page, ".signals > p");
    const page = await site.play(t, "t_heist", {}, { ...small, prepare });
    await board(page, "Cook: column 3").waitFor();
    await type(page, "L");
    await page.getByText("The level is lost").waitFor();
    await hasShown(page, "<img src=x> rings");
    await type(page, "zR");
    assert.equal(await outcome(page), "win");
});

test("in co-op, hunters take turns against a clock, and an undo needs consent", async (t) => {
    const setup = { ...firstSteps, hunters: "2", difficulty: "hard" };
    const one = await site.play(t, "puzzle_coop", setup, small);
    const other = await site.play(t, "puzzle_coop", setup, small);
    await one.getByText("Your turn").waitFor();
    await one.locator(".turns-countdown").waitFor();
    await one.locator(".puzzle-title").getByText("hard").waitFor();
    await type(other, "D");
    await other.getByText("It is another hunter's turn").waitFor();
    await type(one, "D");
    await other.getByText("Your turn").waitFor();

    await type(other, "z");
    await one.getByText("asks to undo").waitFor();
    await screenshot(one, "puzzle-vote");
    await one.keyboard.press("Enter");
    for (const page of [one, other]) await shows(page, "Undos", 1);
    await board(other, "Hunter: column 2, row 2").waitFor();
});

test("a level goes on after the server is killed and started again", async (t) => {
    const page = await site.play(t, "puzzle", firstSteps, small);
    await shows(page, "Par", 7);
    await type(page, `${SOLUTION.slice(0, 3)}L`);
    await shows(page, "Moves", 4);
    const resumed = await page.evaluateHandle(() => {
        const room = riposte.room as Room;
        return { done: room.next("resumed") };
    });
    await site.server.stop("SIGKILL");
    await site.server.start();
    await resumed.evaluate(({ done }) => done);

    await type(page, `z${SOLUTION.slice(3)}`);
    assert.equal(await outcome(page), "win");
    await shows(page, "Moves", 7);
});
