/** What the tests of the battle and of the puzzle share. */
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { TOP } from "../../../js/test/support/server.ts";
import { Site } from "./site.ts";

/** A site whose pack is the starter, and one more file of it from this folder's parent. */
export function siteWith(file: string): Site {
    const folder = mkdtempSync(join(tmpdir(), "riposte-pack-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    cpSync(join(TOP, "server/packs/starter"), folder, { recursive: true });
    cpSync(join("test", file), join(folder, file));
    return new Site(["--pack", folder]);
}

/** The solid colours, as 0xBBGGRR, that figures are drawn in within an element's box. */
export function coloursIn(area: Locator): Promise<number[]> {
    return area.evaluate((element) => {
        const canvas = document.querySelector(
            ".battle-figures, .puzzle-board canvas",
        ) as HTMLCanvasElement;
        const [whole, part] = [canvas.getBoundingClientRect(), element.getBoundingClientRect()];
        const scale = canvas.width / whole.width;
        const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
        const [x, y] = [(part.x - whole.x) * scale, (part.y - whole.y) * scale];
        const { data } = pen.getImageData(x, y, part.width * scale, part.height * scale);
        const solid = new Uint32Array(data.buffer).filter((pixel) => pixel >>> 24 === 255);
        return [...new Set(solid)].map((pixel) => pixel & 0xffffff);
    });
}

/** Both packs have a costume that is pure green, which nothing else is. */
export async function playInGreen(page: Page, link: string): Promise<void> {
    await page.waitForFunction(() => "riposte" in window && riposte.account);
    await page.evaluate(async (link) => {
        await riposte.request("wear", { costume: "t_green" });
        location.hash = link;
    }, link);
}

export const isGreen = (colour: number) => (colour & 0xc0c0c0) === 0x00c000;
