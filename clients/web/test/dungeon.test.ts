/** The example game `dungeon`, as `riposte init` writes it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import type { ArenaRoom } from "@riposte/client";
import type { Page } from "playwright-core";
import { newGuest } from "../../js/test/support/players.ts";
import { example } from "../../js/test/support/server.ts";
import {
    follow,
    hasShown,
    inspect,
    listen,
    press,
    recordShown,
    roomId,
    see,
} from "./support/shell.ts";
import { outcome, Site } from "./support/site.ts";

const site = new Site(["--pack", example("dungeon")]);
/** Played as a door in the picture begins to move. */
const DOOR_HERTZ = 62;
const visit = {
    /** Drawing in software takes time by the pixel. */
    viewport: { width: 340, height: 440 },
    prepare: (page: Page) => recordShown(page, ".signals > p"),
};

const thing = (page: Page, part: string, name: string) =>
    page.getByRole("region", { name: part }).getByRole("article", { name });

/** Plugs in a gamepad that plays the gatehouse: it fights whatever rises, and then goes by the gate
 * and the chest to the exit. */
function playByGamepad(): void {
    navigator.getGamepads = () => {
        const room = riposte.room as ArenaRoom | undefined;
        const me = room?.state.get(room.state.own.body, "body");
        if (room?.rules.id !== "gatehouse" || !me) return [];
        const gap = ({ x, z }: { x: number; z: number }) => Math.hypot(x - me.x, z - me.z);
        const [foe] = room.state
            .all("body")
            .filter(({ seat, state }) => seat < 0 && state !== "dead")
            .sort((a, b) => gap(a) - gap(b));
        const chest = room.state.all("pickup").find(({ available }) => available);
        const gate = me.x < 7 && { x: Math.abs(me.z) < 1 ? 8 : 4, z: 0 };
        const goal = foe || gate || chest || { x: 13.5, z: 0 };
        const isFighting = !!foe && gap(foe) < 2.2;
        const axes = isFighting
            ? [0, 0]
            : [goal.x - me.x, goal.z - me.z].map((way) => way / gap(goal));
        const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === 2 && isFighting }));
        return [{ axes, buttons } as unknown as Gamepad];
    };
}

test("a character buys and wears mail, clears the gatehouse, and follows a friend on", async (t) => {
    const page = await site.visit(t, "", visit);
    await see(page.getByRole("button", { name: "2. The Crypt" }), "Needs Crypt key");
    await inspect(page, "dungeon-home");
    await follow(page, "Bag and shop");
    await see(thing(page, "Shop", "Rite of flame"), "Needs level 2");
    assert(await thing(page, "Shop", "Chain mail").getByRole("button").isDisabled());
    await site.give(page, "gold", 25);
    await press(thing(page, "Shop", "Chain mail"), "Buy");
    await press(thing(page, "Inventory", "Chain mail"), "Wear");
    await thing(page, "Equipment", "Chain mail").waitFor();
    await see(page.locator(".standing"), "+10% health · +30% defence");
    await inspect(page, "dungeon-character");

    await follow(page, "Play");
    await press(page, "Play now");
    await hasShown(page, "The gate is down. Something stirs in the yard.");
    await see(page.getByRole("meter", { name: "Health" }), "110");
    await page.getByTitle("Bow: Needs level 2").waitFor();
    const friend = await newGuest(t, site.server.address);
    const room = await friend.join({ mode: "arena", room: (await roomId(page)) ?? 0 });
    assert.equal(room.state.first("door")?.open, false);
    const hear = await listen(page);
    await page.evaluate(playByGamepad);
    await hasShown(page, "The way is open.");
    await hear(DOOR_HERTZ);
    await see(page.locator(".tallies"), /\+\d+ Experience/);

    assert.equal(await outcome(page), "win");
    const result = page.getByLabel("Result");
    for (const text of ["+1 Crypt key", /\+\d\d Gold/, "Level up!", "Level 2 · Delver"])
        await see(result, text);
    await inspect(page, "dungeon-result");
    await press(result, "Character");
    await thing(page, "Inventory", "Crypt key").waitFor();
    await inspect(page, "dungeon-between");
    await press(page, "Close");

    const crypt = await friend.moveOn(room);
    await see(result, `${friend.account?.name} has gone ahead.`);
    await press(result, "Continue");
    await see(page.locator(".tallies"), "Braziers lit 0");
    assert.equal(await roomId(page), crypt.id);
    await inspect(page, "dungeon-crypt");
});

test("the Warden is the furthest stage, calls up the dead, and takes them with him", async (t) => {
    const page = await site.visit(t, "", { ...visit, viewport: { width: 760, height: 520 } });
    await see(page, "Next: 1. The Gatehouse");
    await site.give(page, "xp", 70);
    await see(page, "Level 3 · Veteran");
    await site.give(page, "crypt_key", 1);
    await see(page, "Next: 2. The Crypt");
    await site.give(page, "sigil", 1);
    await see(page, "Next: 3. The Warden");
    await press(page, "Play now");

    const option = (name: string) => page.locator(`.battle-option[data-name="${name}"]`);
    const fighter = (name: string) => page.getByRole("group", { name, exact: true });
    await option("Attack").waitFor();
    await page.keyboard.press("3");
    await see(page, "Needs Rite of flame.");
    assert(await option("Pyre").isDisabled());
    for (const key of "ffi") await page.keyboard.press(key);
    await see(option("Potion"), "×2");
    await page.keyboard.press("Escape");
    const isOver = () => page.evaluate(() => !riposte.room);
    while (!(await isOver())) {
        await option("Attack").click();
        await fighter("The Warden").click();
        await option("Attack").or(page.getByLabel("Result")).waitFor();
        if (await fighter("Skeleton B").isVisible()) await inspect(page, "dungeon-warden");
    }
    await hasShown(page, "The Warden calls up the dead.");
    assert.equal(await outcome(page), "win");
    assert.equal(await page.locator(".battle-fighter.fallen").count(), 3);
    const log = await page.locator(".battle-log p").allTextContents();
    for (const line of ["Skeleton B joins the battle", "Skeleton B takes 999", "+1 Royal seal"])
        assert(log.includes(line), `${line} is not in ${log}`);
    await see(page.getByLabel("Result"), "Next: 4. The Hollow King");
});
