/** The real server and a real Chromium, for the tests of one file. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { AddressInfo } from "node:net";
import { after, before, type TestContext } from "node:test";
import type { Client } from "@riposte/client";
import { type Browser, chromium, type Page } from "playwright-core";
import { Server } from "../../../js/test/support/server.ts";
import { buildPage, openFront } from "../../tools/front.ts";

declare global {
    /** The page's client, in `page.evaluate`. */
    const riposte: Client;
}

export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 780 };

/** Leads to this machine too, but to the browser it is not a secure context. */
export const OTHER_NAME = "game.test";

export interface Visit {
    /** A narrow screen, with touch. */
    phone?: boolean;
    viewport?: { width: number; height: number };
    /** Runs before the page loads. */
    prepare?(page: Page): Promise<unknown>;
}

/** The address bar's pages would take a second of CPU for each visit. This list replaces
 * Playwright's own, so the rest are from that. */
// biome-ignore format: a list of words
const UNWANTED_FEATURES = [
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI",
    "WebUIReloadButton", "PreloadTopChromeWebUI",
    "AcceptCHFrame", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose",
    "DialMediaRouteProvider", "GlobalMediaControls", "HttpsUpgrades", "LensOverlay", "MediaRouter",
    "PaintHolding", "RenderDocument", "ThirdPartyStoragePartitioning", "Translate",
];

function launch(): Promise<Browser> {
    const find = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? find().trim(),
        args: [
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            // Everything but WebGL is drawn faster without a simulated GPU.
            "--disable-gpu-compositing",
            "--disable-gpu-rasterization",
            "--disable-accelerated-2d-canvas",
            `--disable-features=${UNWANTED_FEATURES}`,
            `--host-resolver-rules=MAP ${OTHER_NAME} 127.0.0.1`,
        ],
    });
}

/** The page is built from source, which spares building the server anew for each change, unless
 * `RIPOSTE_PAGE` is `built-in`. */
async function findPage({ address }: Server): Promise<string> {
    if (process.env.RIPOSTE_PAGE === "built-in") return `http://${address}/`;
    buildPage();
    const front = (await openFront(address, 0)).unref();
    return `http://127.0.0.1:${(front.address() as AddressInfo).port}/`;
}

/** Make one at the top of a file: it starts before the tests, and stops after them. */
export class Site {
    readonly server: Server;
    url = "";
    #browser?: Browser;

    /** Takes options for `riposte serve`. */
    constructor(options: string[] = []) {
        this.server = new Server(options);
        before(async () => {
            const [browser] = await Promise.all([launch(), this.server.start()]);
            this.#browser = browser;
            this.url = await findPage(this.server);
        });
        after(() => this.close());
    }

    /** Opens a link, such as `#play=brawl`, as a new guest. An uncaught exception, an error on the
     * console or a breach of the content security policy fails the test. */
    async visit(
        t: TestContext,
        link = "",
        { phone, viewport, prepare }: Visit = {},
    ): Promise<Page> {
        assert(this.#browser);
        const context = await this.#browser.newContext({
            viewport: viewport ?? (phone ? PHONE : DESKTOP),
            hasTouch: phone,
            isMobile: phone,
        });
        context.setDefaultTimeout(30_000);
        const faults: string[] = [];
        context.on("weberror", (thrown) => faults.push(`${thrown.error().stack}`));
        context.on("console", (line) => {
            const isRetry = line.text().startsWith("WebSocket connection to");
            if (line.type() === "error" && !isRetry) faults.push(line.text());
        });
        this.#closeAfter(t, async () => {
            await context.close();
            return faults;
        });
        const page = await context.newPage();
        await prepare?.(page);
        await page.goto(new URL(link, this.url).href);
        return page;
    }

    /** Visits `#play=RULES`, with a set-up such as `{ level: "vermin" }`, and waits for the stage. */
    async play(
        t: TestContext,
        rules: string,
        setup: Record<string, string> = {},
        visit?: Visit,
    ): Promise<Page> {
        const page = await this.visit(
            t,
            `#${new URLSearchParams({ play: rules, ...setup })}`,
            visit,
        );
        await page.locator(".stage").waitFor();
        return page;
    }

    /** Gives goods to the page's character, as a game's backend would. */
    async give(page: Page, goods: string, count: number): Promise<void> {
        const account = await page.waitForFunction(() => riposte.account?.account);
        this.server.admin("give", `${await account.jsonValue()}`, goods, count, randomUUID());
    }

    async close(): Promise<void> {
        await this.#browser?.close();
        await this.server.remove();
    }

    #closers = new Map<TestContext, (() => Promise<string[]>)[]>();

    /** One hook for each test, since a hook that fails keeps the later ones from running. */
    #closeAfter(t: TestContext, close: () => Promise<string[]>): void {
        const closers = this.#closers.get(t) ?? [];
        this.#closers.set(t, closers);
        if (closers.push(close) > 1) return;
        t.after(async () => {
            const faults = await Promise.all(closers.map((each) => each()));
            assert.deepEqual(faults.flat(), []);
        });
    }
}

/** Waits for the result, and gives the player's `win`, `loss`, `draw` or `none`. */
export function outcome(page: Page): Promise<string | null> {
    return page.locator(".result").getAttribute("data-outcome");
}

/** Saves NAME.png in the folder that `SCREENSHOTS` names. Without that, it takes no time. */
export async function screenshot(page: Page, name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${name}.png` });
}

/** Saves NAME-desktop.png and NAME-phone.png. */
export async function screenshots(page: Page, name: string): Promise<void> {
    const before = page.viewportSize();
    if (!process.env.SCREENSHOTS || !before) return;
    for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
        await page.setViewportSize(viewport);
        await page.waitForTimeout(400);
        await screenshot(page, `${name}-${size}`);
    }
    await page.setViewportSize(before);
}
