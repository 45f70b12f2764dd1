/** The arena in a real browser, on a pack that has no `meta`. */
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { ArenaRoom } from "@riposte/client";
import type { Page } from "playwright-core";
import { newGuest } from "../../js/test/support/players.ts";
import { follow, hasShown, press, recordShown, roomId, see } from "./support/shell.ts";
import { outcome, Site, type Visit } from "./support/site.ts";

const site = new Site(["--pack", "test/arena-pack"]);
/** Drawing in software takes time by the pixel. */
const viewport = { width: 340, height: 440 };

async function enter(t: TestContext, link: string, visit: Visit = {}): Promise<Page> {
    const prepare = async (page: Page) => {
        await recordShown(page, ".arena-floater, .arena-feed div");
        await visit.prepare?.(page);
    };
    const page = await site.visit(t, link, { viewport, ...visit, prepare });
    await page.locator(".arena[data-quality]").waitFor();
    return page;
}

/** The player's body, as the server last told of it. */
const ownBody = (page: Page) =>
    page.evaluate(() => {
        const { state } = riposte.room as ArenaRoom;
        const { x = NaN, z = NaN, weapon } = state.get(state.own.body, "body") ?? {};
        return { x, z, weapon: weapon?.id };
    });

/** Does something, and waits until the server says that the player's body has done `kind`. */
async function causes(page: Page, kind: "jump" | "dodge" | "switch", deed: () => Promise<unknown>) {
    const watch = await page.evaluateHandle(
        (kind) => ({
            done: (riposte.room as ArenaRoom).next("event", (event) => event.kind === kind),
        }),
        kind,
    );
    await deed();
    await watch.evaluate(({ done }) => done.then(() => {}));
}

const walksPast = (page: Page, axis: "x" | "z", mark: number) =>
    page.waitForFunction(
        ([axis, mark]) => {
            const { state } = riposte.room as ArenaRoom;
            return (state.get(state.own.body, "body")?.[axis] ?? 0) / mark > 1;
        },
        [axis, mark] as const,
    );

/** How many pixels of the next frame are clearly of each colour, and how many shades there are. */
const survey = (page: Page) =>
    page.evaluate(async () => {
        const picture = document.querySelector(".arena-canvas") as HTMLCanvasElement;
        // The canvas can be read only in a frame in which it was drawn, and not every frame is.
        const gl = picture.getContext("webgl2") as WebGL2RenderingContext;
        await new Promise<void>((drawn) => {
            gl.clear = (mask) => {
                Reflect.deleteProperty(gl, "clear");
                gl.clear(mask);
                drawn();
            };
        });
        const { width, height } = picture;
        const pen = new OffscreenCanvas(width, height).getContext("2d");
        pen?.drawImage(picture, 0, 0);
        const pixels = new Uint32Array(pen?.getImageData(0, 0, width, height).data.buffer ?? []);
        const count = (is: (r: number, g: number, b: number) => boolean) =>
            pixels.filter((pixel) => is(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255))
                .length;
        return {
            shades: new Set(pixels).size,
            heroBlue: count((r, g, b) => b > 150 && r < 90 && g < b),
            capsuleGreen: count((r, g, b) => g > 245 && r < 90 && b > 120 && b < 150),
        };
    });

test("two browsers in one arena land a hit, see the kill, and wait for each other", async (t) => {
    const blue = await enter(t, "#play=bout");
    const red = await enter(t, `#room=${await roomId(blue)}`);
    const [slayer, victim] = await Promise.all(
        [blue, red].map((page) => page.evaluate(() => riposte.account?.name)),
    );
    await see(blue.locator(".arena-labels"), `${victim}`);

    const plate = await blue.locator(".arena-plate:not(.followed)").boundingBox();
    assert(plate);
    await blue.mouse.move(plate.x + plate.width / 2, plate.y + plate.height + 35);
    await blue.mouse.down();
    await Promise.all([blue, red].map((page) => hasShown(page, "20")));
    await blue.keyboard.press("2");
    await see(red, `Slain by ${slayer}`);
    await hasShown(blue, `${slayer}${victim}`);
    await blue.mouse.up();

    assert.equal(await red.getByRole("meter", { name: "Health" }).textContent(), "0");
    await blue.keyboard.down("Tab");
    const cells = blue.locator(".arena-board tr.followed td");
    await cells.first().waitFor();
    assert.deepEqual(await cells.allTextContents(), [slayer, "1", "0", "1"]);

    // A restored match waits for the player who has not come back.
    await red.close();
    await see(blue.locator(".arena-board"), "Away");
    await site.server.stop("SIGKILL");
    await site.server.start();
    await see(blue.locator(".arena-notice"), "Paused");
});

test("the keyboard and a gamepad each walk, jump, dodge and change weapon", async (t) => {
    const page = await enter(t, "#play=stroll");
    const { keyboard } = page;
    await see(page, "WASD");
    await keyboard.down("d");
    await walksPast(page, "x", 1);
    await keyboard.up("d");
    assert.equal((await ownBody(page)).z, 0);
    await causes(page, "jump", () => keyboard.press("Space"));
    await causes(page, "switch", () => keyboard.press("2"));
    await see(page.locator(".arena-vitals"), "sling");
    await causes(page, "dodge", () => keyboard.press("Shift"));

    const hold = (axes: number[], button = -1) =>
        page.evaluate(
            ([axes, button]) => {
                const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === button }));
                navigator.getGamepads = () => [{ axes, buttons } as unknown as Gamepad];
            },
            [axes, button] as const,
        );
    await hold([0.1, -1]);
    await walksPast(page, "z", -2);
    await see(page, "Left stick");
    await causes(page, "switch", () => hold([0, 0], 5));
    assert.equal((await ownBody(page)).weapon, "stick");
    await causes(page, "jump", () => hold([0, 0], 0));
    await causes(page, "dodge", () => hold([0, 0], 1));
});

test("a thumb jumps and walks along a plane to its exit, as the replay shows", async (t) => {
    const page = await enter(t, "#play=escape", { phone: true });
    await causes(page, "jump", () => page.getByRole("button", { name: "jump" }).tap());
    const screen = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove", x: number) =>
        screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 200 }] });
    await touch("touchStart", 150);
    await touch("touchMove", 80);
    assert.equal(await outcome(page), "win");

    await follow(page, "Replay");
    await see(page.locator(".arena[data-role=replay] .arena-watched"), "Guest");
    assert.equal(await page.locator(".arena-touch").count(), 0);
});

test("a death by a trigger has no killer, and the loss can be tried again", async (t) => {
    const page = await enter(t, "#play=doom");
    const [first, name] = await page.evaluate(() => [riposte.room?.id, riposte.account?.name]);
    await page.keyboard.down("d");
    await hasShown(page, `${name}fell`);
    await page.keyboard.up("d");
    assert.equal(await outcome(page), "loss");
    await press(page, "Try again");
    await page.waitForFunction((first) => riposte.room && riposte.room.id !== first, first);
});

test("a pack with no meta is drawn, also with the overlay and after a lost context", async (t) => {
    const page = await enter(t, "#play=zoo");
    await hasShown(page, "1");
    // A hero who has just been hit is flushed, not blue.
    let plain = await survey(page);
    for (let frame = 0; frame < 60 && plain.heroBlue <= 50; frame++) plain = await survey(page);
    assert(plain.shades > 500 && plain.heroBlue > 50, JSON.stringify(plain));
    assert.equal(plain.capsuleGreen, 0);
    await page.keyboard.press("o");
    await see(page, "Capsule");
    assert((await survey(page)).capsuleGreen > 50);

    const canvas = await page.evaluateHandle(
        () => document.querySelector(".arena-canvas") as HTMLCanvasElement,
    );
    const loss = await canvas.evaluateHandle((canvas) =>
        canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
    );
    await loss.evaluate((loss) => loss?.loseContext());
    await see(page, "The picture was lost");
    await loss.evaluate((loss) => loss?.restoreContext());
    await page.getByText("The picture was lost").waitFor({ state: "detached" });
    assert((await survey(page)).shades > 500);

    await page.evaluate(() => {
        location.hash = "";
    });
    await page.waitForFunction(
        (canvas) => !canvas.isConnected && canvas.getContext("webgl2")?.isContextLost(),
        canvas,
    );
});

test("a spectator follows a player, and is spared what happened while hidden", async (t) => {
    const player = await newGuest(t, site.server.address);
    const room = await player.create({ mode: "arena", rules: "practice" });
    const name = `${player.account?.name}`;
    const page = await enter(t, `#watch=${room.id}`);
    const watched = page.locator(".arena-watched");
    await see(watched, name);
    await press(page, "Next view (E)");
    await see(watched, "Whole map");
    await page.keyboard.press("q");
    await see(watched, name);

    let attack = true;
    const timer = setInterval(() => room.steer({ facing: -Math.PI / 2, attack }), 20);
    t.after(() => clearInterval(timer));
    await hasShown(page, `${name}<img src=x>`);

    // All that a hidden tab loses is its frames.
    const tab = await page.evaluateHandle(async () => {
        const usual = requestAnimationFrame;
        const held: FrameRequestCallback[] = [];
        window.requestAnimationFrame = (draw) => held.push(draw);
        await new Promise(usual);
        const show = () => {
            window.requestAnimationFrame = usual;
            shown.length = 0;
            for (const draw of held) usual(draw);
            return new Promise(usual);
        };
        return { show };
    });
    await room.next("event", ({ kind }) => kind === "death");
    attack = false;
    const quietAt = room.state.tick + 150;
    await page.waitForFunction((tick) => (riposte.room?.state.tick ?? 0) > tick, quietAt, {
        polling: 50,
    });
    await tab.evaluate(({ show }) => show());
    const score = room.state.get(room.state.own.body, "body")?.score;
    await see(page.locator(".arena-leaders b"), `${score}`);
    assert(!(await page.evaluate(() => shown)).includes("20"));
    assert.equal(await page.locator(".arena-floater").count(), 0);
});

test("a browser without WebGL says so", async (t) => {
    const prepare = (page: Page) =>
        page.addInitScript(() => {
            HTMLCanvasElement.prototype.getContext = () => null;
        });
    await see(await site.play(t, "stroll", {}, { viewport, prepare }), "The arena needs WebGL 2");
});
