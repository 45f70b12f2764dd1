/** Using the shell as a player does. */
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { screenshots, type Visit } from "./site.ts";

declare global {
    /** What `recordShown` has noted, in `page.evaluate`. */
    const shown: string[];
}

/** Drawing in software takes time by the pixel, and by the frame. */
export const SMALL: Visit = {
    viewport: { width: 390, height: 560 },
    prepare: (page) => page.emulateMedia({ reducedMotion: "reduce" }),
};

export const press = (within: Page | Locator, name: string) =>
    within.getByRole("button", { name, exact: true }).click();

export const follow = (page: Page, name: string) =>
    page.getByRole("link", { name, exact: true }).click();

/** Waits until the text shows. */
export const see = (within: Page | Locator, text: string | RegExp) =>
    within.getByText(text).filter({ visible: true }).first().waitFor();

export const stage = (page: Page, mode: string) =>
    page.locator(`.stage[data-mode=${mode}]`).waitFor();

export const roomId = (page: Page) => page.evaluate(() => riposte.room?.id);

/** Checks that nothing sticks out sideways, and takes the screenshots if they are wanted. */
export async function inspect(page: Page, name: string): Promise<void> {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, page.viewportSize()?.width, `'${name}' is wider than the screen`);
    await screenshots(page, name);
}

/** Plays the server's solution to the level that the page has open. */
export const solveLevel = (page: Page) =>
    page.evaluate(async () => {
        const { room } = riposte;
        if (room?.mode !== "puzzle") throw new Error("no puzzle is open");
        const { choices = [] } = await room.request("solution");
        for (const next of choices) await room.choose(next.choice as "move", next.with);
    });

export const choose = (page: Page, choice: "move" | "undo", picks = {}) =>
    page.evaluate(
        async ([choice, picks]) => {
            if (riposte.room?.mode !== "puzzle") throw new Error("no puzzle is open");
            await riposte.room.choose(choice, picks);
        },
        [choice, picks] as const,
    );

export const stepRight = (page: Page) => choose(page, "move", { direction: "right" });

export const movesMade = (page: Page) =>
    page.evaluate(
        () => riposte.room?.mode === "puzzle" && riposte.room.state.first("match")?.moves,
    );

/** From the page's next load on, notes the text of each element that matches as it appears, since
 * some go again too quickly to be waited for. */
export const recordShown = (page: Page, selector: string) =>
    page.addInitScript((selector) => {
        const shown: string[] = [];
        const note = (node: Node) =>
            node instanceof Element && node.matches(selector) && shown.push(`${node.textContent}`);
        Object.assign(window, { shown });
        new MutationObserver((changes) => {
            for (const { addedNodes } of changes) addedNodes.forEach(note);
        }).observe(document, { childList: true, subtree: true });
    }, selector);

export const hasShown = (page: Page, text: string) =>
    page.waitForFunction((text) => shown.includes(text), text);

/** Gives a function that waits until a sound of some pitch has been played since. */
export async function listen(page: Page): Promise<(hertz: number) => Promise<unknown>> {
    const pitches = await page.evaluateHandle(() => {
        const heard = new Set<number>();
        const { setValueAtTime } = AudioParam.prototype;
        AudioParam.prototype.setValueAtTime = function (value, time) {
            heard.add(value);
            return setValueAtTime.call(this, value, time);
        };
        return heard;
    });
    return (hertz) =>
        page.waitForFunction(
            ([heard, hertz]) => [...heard].some((each) => Math.abs(each - hertz) < 0.01),
            [pitches, hertz] as const,
        );
}
