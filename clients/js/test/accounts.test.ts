import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, MemoryStore, newClient, newGuest, statusesOf } from "./support/players.ts";
import { newFolder, newServer, sharedServer } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const { address } = await sharedServer();
const password = "plum orchard 7";

test("a guest comes back as the same account, from storage or by its token", async (t) => {
    const storage = new MemoryStore();
    const client = newClient(t, address, { storage });
    const statuses = statusesOf(client);
    const guest = await client.login();
    assert.equal(guest.guest, true);
    assert.deepEqual(await client.login(), guest);
    client.close();
    assert.deepEqual(statuses, ["connecting", "connected", "closed"]);

    assert.deepEqual(await newClient(t, address, { storage }).login(), guest);
    assert.deepEqual(await newClient(t, address).login({ token: client.token ?? "" }), guest);
    assert.deepEqual(await client.login(), guest);
    assert.notEqual((await client.login({ guest: true })).account, guest.account);
});

test("a stored token that the server does not know gives a new guest, and a given one an error", async (t) => {
    const storage = new MemoryStore();
    const first = await newGuest(t, address, { storage });
    for (const key of storage.items.keys()) storage.setItem(key, "forgotten");
    const second = await newGuest(t, address, { storage });
    assert.notEqual(second.account?.account, first.account?.account);
    assert.deepEqual([...storage.items.values()], [second.token]);
    await assertRefused(newClient(t, address).login({ token: "forgotten" }), "bad_token");
});

test("storage that throws costs only the remembering", async (t) => {
    const fail = () => {
        throw new Error("denied");
    };
    const client = await newGuest(t, address, {
        storage: { getItem: fail, setItem: fail, removeItem: fail },
    });
    assert.equal(await client.resume(), undefined);
    assert.equal((await client.join({ rules: "skirmish" })).mode, "arena");
});

test("a guest registers, and logs in by name elsewhere", async (t) => {
    const client = await newGuest(t, address);
    await assertRefused(client.register("Zoë", "short"), "weak_password");
    const [told, account] = await Promise.all([
        client.next("account"),
        client.register("Zoë", password),
    ]);
    assert.deepEqual([told, client.account], [account, account]);
    assert.deepEqual([account.name, account.guest], ["Zoë", false]);
    assert.deepEqual(await newClient(t, address).login({ name: "ZOË", password }), account);
    assert.equal((await client.request("tokens")).tokens.length, 2);
});

test("a wrong password leaves the earlier login and its seat as they were", async (t) => {
    const client = await newGuest(t, address);
    const { account } = client;
    const room = await client.create({ mode: "arena", rules: "skirmish" });
    const statuses = statusesOf(client);
    await assertRefused(client.login({ name: "Nobody", password }), "bad_login");
    await room.next("update");
    assert.deepEqual([client.account, client.room, statuses], [account, room, []]);

    await client.login({ guest: true });
    assert.equal((await room.ended).error?.code, "disconnected");
    assert.deepEqual([client.status, client.room], ["connected", undefined]);
});

test("a password is never sent where the server would call it insecure", async (t) => {
    const tap = new Tap();
    tap.alter = (message) => ["passwords" in message ? { ...message, passwords: false } : message];
    const client = newClient(t, address, { WebSocket: tap.WebSocket });
    await assertRefused(client.login({ name: "Ada", password }), "insecure");
    await client.login();
    await assertRefused(client.register("Ada", password), "insecure");
    assert.doesNotMatch(JSON.stringify(tap.sent), /orchard/);
});

test("a backend's JWT logs in", async (t) => {
    const { publicKey, privateKey } = generateKeyPairSync("ed25519");
    const key = join(newFolder(t), "public.pem");
    writeFileSync(key, publicKey.export({ type: "spki", format: "pem" }));
    const server = await newServer(
        t,
        "--jwt-key",
        key,
        "--jwt-issuer",
        "us",
        "--jwt-audience",
        "game",
    );
    const claims = {
        iss: "us",
        aud: "game",
        sub: "7",
        name: "Ada",
        exp: Math.floor(Date.now() / 1000) + 600,
    };
    const text = [{ alg: "EdDSA" }, claims]
        .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
        .join(".");
    const jwt = `${text}.${sign(null, Buffer.from(text), privateKey).toString("base64url")}`;
    assert.equal((await newClient(t, server.address).login({ jwt })).name, "Ada");
});

test("logging out closes every client of that token, for good", async (t) => {
    const storage = new MemoryStore();
    const [one, other] = [
        await newGuest(t, address, { storage }),
        await newGuest(t, address, { storage }),
    ];
    const statuses = statusesOf(other);
    await Promise.all([other.next("status"), one.logout()]);
    assert.deepEqual([statuses, storage.items.size], [["closed"], 0]);
    for (const client of [one, other])
        assert.deepEqual(
            [client.status, client.failure?.code, client.account, client.token],
            ["closed", "logged_out", undefined, undefined],
        );
    await assertRefused(other.request("profile"), "logged_out");
});

test("an account is exported over several pages, and deleted", async (t) => {
    const tap = new Tap();
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    await client.request("settings", { set: { theme: "night" } });
    tap.alter = (message) => [
        "tables" in message && tap.count("export_account") === 1
            ? { ...message, next: 0 }
            : message,
    ];
    const tables = await client.exportAccount();
    assert.deepEqual(
        tables.settings?.map((row) => row.name),
        ["theme", "theme"],
    );

    const token = client.token ?? "";
    await client.deleteAccount();
    assert.equal(client.status, "closed");
    await assertRefused(client.login({ token }), "bad_token");
});
