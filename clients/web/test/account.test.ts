/** The account's screen, and settings. */
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { inspect, press, SMALL, see } from "./support/shell.ts";
import { Site } from "./support/site.ts";

const site = new Site();
const PASSWORD = "plum orchard 7";

async function submit(page: Page, title: string, fields: Record<string, string>): Promise<void> {
    const section = page.getByRole("region", { name: title, exact: true });
    for (const [label, value] of Object.entries(fields))
        await section.getByLabel(label).fill(value);
    await page.keyboard.press("Enter");
}

test("an account is registered, carries its settings, and is exported and deleted", async (t) => {
    const page = await site.visit(t, "#account", SMALL);
    await submit(page, "Register", { Name: "<b>Zoë</b>", Password: PASSWORD });
    await page.locator(".fault:not(:empty)").waitFor();
    await inspect(page, "register");
    await submit(page, "Register", { Name: "Zoë" });
    await see(page, "Playing as Zoë");
    await submit(page, "Password", { Current: PASSWORD, New: `${PASSWORD}8` });
    await see(page, "Your password is changed.");
    await inspect(page, "account");
    await press(page, "Settings");
    await page.getByLabel("Mute all sound").check();
    await inspect(page, "settings");
    await press(page, "Close");
    await press(page, "Log out");
    await see(page, /Playing as Guest \d+/);

    const other = await site.visit(t, "#account", SMALL);
    await submit(other, "Log in", { Name: "zoë", Password: PASSWORD });
    await see(other, /name or the password is wrong/);
    await submit(other, "Log in", { Password: `${PASSWORD}8` });
    await other.getByRole("button", { name: "Unmute" }).waitFor();
    await see(other, "Playing as Zoë");
    const [download] = await Promise.all([other.waitForEvent("download"), press(other, "Export")]);
    assert.equal(JSON.parse(await text(await download.createReadStream())).accounts[0].name, "Zoë");
    await press(other, "Delete account");
    await other.getByRole("dialog").getByLabel("Password").fill(`${PASSWORD}8`);
    await press(other, "Delete for good");
    await see(other, /Playing as Guest \d+/);
});

test("no password is asked for where it would cross the network in the clear", async (t) => {
    const prepare = (page: Page) => page.setExtraHTTPHeaders({ "X-Forwarded-For": "192.0.2.1" });
    const page = await site.visit(t, "#account", { ...SMALL, prepare });
    await see(page, "Passwords are off");
    assert.equal(await page.locator("input[type=password]").count(), 0);
});
