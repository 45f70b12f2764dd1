import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { newGuest, newPuzzle } from "../../js/test/support/players.ts";
import { Site, screenshots } from "./support/site.ts";

const site = new Site();

const admin = (...words: string[]) => site.server.admin(...words);

async function logIn(t: TestContext, name: string, password: string): Promise<Page> {
    const page = await site.visit(t, "admin");
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Password").fill(password);
    await page.getByRole("button", { name: "Log in" }).click();
    return page;
}

const newAdmin = (t: TestContext, name: string, role: string) =>
    logIn(t, name, admin("add-admin", name, role).password);

async function runQuery(page: Page, query: string): Promise<void> {
    await page.getByLabel("Query").fill(query);
    await page.getByRole("button", { name: "Run" }).click();
}

test("a moderator sees the charts, spectates a room and kicks its player", async (t) => {
    const player = await newGuest(t, site.server.address);
    const room = await newPuzzle(player);
    const page = await newAdmin(t, "Warden", "moderator");
    await page.getByRole("region", { name: "Players" }).getByText("1 playing").waitFor();
    await page.waitForFunction(() => (document.querySelector("polyline")?.points.length ?? 0) > 1);
    await screenshots(page, "dashboard");

    const [watcher] = await Promise.all([
        page.context().waitForEvent("page"),
        page
            .locator("#rooms tr", { hasText: `${room.id}` })
            .getByText("Spectate")
            .click(),
    ]);
    await watcher.locator(".stage").waitFor();
    await watcher.close();

    page.once("dialog", (dialog) => void dialog.accept("for a test"));
    const row = page.locator("#players tr", { hasText: `${player.account?.name}` });
    await row.getByRole("button", { name: "Kick" }).click();
    await page.getByText("No room is open.").waitFor();
    assert.deepEqual(admin("sql", "SELECT detail FROM audit WHERE command = 'kick'"), [
        { detail: "for a test" },
    ]);
});

test("a query's answer is text, and its failure is shown", async (t) => {
    const page = await newAdmin(t, "Reader", "read-only");
    await runQuery(page, `SELECT '<img src=x onerror=alert(1)>' AS "<b>bold</b>"`);
    await page.locator("#sql td", { hasText: "<img src=x onerror=alert(1)>" }).waitFor();
    assert.equal(await page.locator("#sql th").textContent(), "<b>bold</b>");
    assert.equal(await page.locator("#sql img, #sql b").count(), 0);

    await runQuery(page, "DELETE FROM accounts");
    await page.locator("#sql .fault:not(:empty)").waitFor();
    await newGuest(t, site.server.address);
    await page.locator("#players td", { hasText: "Guest" }).first().waitFor();
    assert.equal(await page.getByRole("button", { name: "Ban" }).count(), 0);
});

test("it outlasts a reload but not the role, and a player's account is refused", async (t) => {
    const page = await newAdmin(t, "Passing", "owner");
    await page.locator("#nodes td").first().waitFor();
    await page.reload();
    await page.locator("#nodes td").first().waitFor();
    admin("role", "Passing", "none");
    await page.locator(".login .fault:not(:empty)").waitFor();

    await (await newGuest(t, site.server.address)).register("Commoner", "a long enough password");
    const refused = await logIn(t, "Commoner", "a long enough password");
    await refused.locator(".login .fault:not(:empty)").waitFor();
    assert.equal(await refused.locator("#nodes").count(), 0);
});
