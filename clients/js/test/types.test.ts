/** Keeps the SDK's types in step with the server: what it really sends must compile as them. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { readPack } from "../src/pack.ts";
import type { Message } from "../src/wire.ts";
import { MODES_FILE, modeTypes } from "../tools/mode-types.ts";
import { newGuest, newPuzzle, solve } from "./support/players.ts";
import { example, newServer, sharedServer, TOP } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const [{ address }, dungeon] = await Promise.all([
    sharedServer(),
    sharedServer("--pack", example("dungeon")),
]);

/** They have no reply, or are not for a WebSocket. */
const UNTYPED = ["input", "keepalive", "resync", "lane"];
const PUSHES: Record<string, string> = {
    hello: "Hello",
    roster: "Roster",
    result: "Result",
    progress: "Progress",
    chat: "ChatLine",
    queue: "Queueing",
    rematch: "Invitation",
    matched: "Ticket",
};

function literal(value: unknown): string {
    const bytes = "new Uint8Array()";
    return JSON.stringify(
        value,
        (_, inner) => (inner instanceof Uint8Array ? bytes : inner),
        1,
    ).replaceAll(`"${bytes}"`, bytes);
}

function assertCompiles(name: string, lines: string[]): void {
    const folder = join("build/types", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "tsconfig.json"), '{"extends": "../../../../tsconfig.base.json"}');
    writeFileSync(
        join(folder, "check.ts"),
        ['import type * as sdk from "../../../src/index.ts";', ...lines].join("\n"),
    );
    const { status, stdout } = spawnSync("tsc", ["-p", folder], { encoding: "utf8" });
    assert.equal(status, 0, `the types in clients/js/src do not fit the server:\n${stdout}`);
}

function everyKey(names: string[], type: string): string {
    return `({${names.map((name) => `${name}: 0`)}}) satisfies Record<${type}, 0>;`;
}

test("the types of the modes are those of the server's schemas", async () => {
    assert.equal(readFileSync(MODES_FILE, "utf8"), await modeTypes(address), "run ./dev schemas");
});

test("every request, field and error code has a type", () => {
    const folder = join(TOP, "proto/requests");
    const declared = readdirSync(folder)
        .map((file) => readFileSync(join(folder, file), "utf8"))
        .join("\n");
    const requests = [...declared.matchAll(/^RP_REQUEST\(\w+, (\w+),(.*(?:\n +.*)*)/gm)]
        .map(([, name = "", rest = ""]) => ({ name, fields: rest.match(/"\w+"/g) ?? [] }))
        .filter(({ name }) => !UNTYPED.includes(name));
    const codes =
        readFileSync(join(TOP, "proto/refusal.c"), "utf8").match(/(?<=\] = )"\w+"/g) ?? [];
    assertCompiles("requests", [
        everyKey(
            requests.map(({ name }) => name),
            "keyof sdk.Requests",
        ),
        ...requests.map(({ name, fields }) => everyKey(fields, `keyof sdk.Fields<"${name}">`)),
        everyKey(codes, "sdk.ServerErrorCode"),
    ]);
});

/** A guest who adds a line of TypeScript for its pack, and for each reply and push. */
async function newScribe(t: TestContext, address: string, lines: string[]) {
    const tap = new Tap();
    tap.alter = (message) => {
        const { type, id, ...rest } = message as Message;
        const asked = tap.sent.find((sent) => (sent as Message).id === id) as Message;
        const expected = type === "reply" ? `Reply<"${asked.type}">` : PUSHES[type];
        if (expected) lines.push(`(${literal(rest)}) satisfies sdk.${expected};`);
        return [message];
    };
    const client = await newGuest(t, address, { WebSocket: tap.WebSocket });
    lines.push(`(${literal(await client.pack())}) satisfies sdk.Pack;`);
    return client;
}

test("the pack, replies and pushes are as their types say", async (t) => {
    const lines: string[] = [];
    const client = await newScribe(t, address, lines);
    const battle = await client.create({ mode: "battle", rules: "battle" });
    await battle.preview("guard");
    await battle.choose("guard");
    await client.rooms();
    await battle.leave();
    await client.queue({ rules: "teams", size: 2 });
    const gathering = await client.create({ rules: "deathmatch", private: true, ready_up: true });
    await gathering.fill(1);
    await gathering.chat("hello");
    await Promise.all([gathering.next("roster"), gathering.ready()]);
    await gathering.leave();
    const puzzle = await newPuzzle(client);
    await Promise.all([client.next("progress"), solve(puzzle)]);
    const replay = await client.watch({ match: puzzle.id });
    await replay.playback({ speed: 2 });
    await replay.leave();
    await client.register("Ada", "plum orchard 7");
    await client.request("wear", { costume: "squire" });
    await client.request("settings", { set: { volume: [1, null] } });
    await client.request("match", { match: puzzle.id });
    await client.request("leaderboard", { level: "first_steps" });
    await client.request("levels", { rules: "puzzle" });
    for (const type of [
        "profile",
        "achievements",
        "costumes",
        "history",
        "tokens",
        "unfinished",
        "export_account",
    ])
        await client.request(type);

    const delver = await newScribe(t, dungeon.address, lines);
    await delver.buy("potion");
    await delver.equip("tunic", false);
    const porter = await newScribe(
        t,
        (await newServer(t, "--pack", example("blocks"))).address,
        lines,
    );
    const level = await porter.join({ mode: "puzzle", rules: "blocks" });
    await Promise.all([porter.next("progress"), solve(level)]);
    assertCompiles("replies", lines);
});

test("just what the pack's format measures in metres is converted", async (t) => {
    const format = JSON.parse(readFileSync(join(TOP, "schema/pack.schema.json"), "utf8"));
    const lengths = new Set<string>();
    JSON.stringify(format, (key, value) => {
        if (/\bmetres\b/.test(value?.description)) lengths.add(key);
        return value;
    });
    const arena = ["weapons", "bodies", "pickups", "maps", "rules"];
    const compare = (given: unknown, sent: unknown, path: string[]): void => {
        if (typeof sent === "number") {
            const isLength =
                arena.includes(path[0] ?? "") &&
                !path.includes("meta") &&
                lengths.has(path.at(-1) ?? "");
            assert.equal(given, isLength ? sent / 65536 : sent, path.join("."));
        } else if (sent && typeof sent === "object")
            for (const [key, inner] of Object.entries(sent))
                compare(
                    (given as Record<string, unknown>)[key],
                    inner,
                    Array.isArray(sent) ? path : [...path, key],
                );
    };
    for (const each of [address, dungeon.address]) {
        const client = await newGuest(t, each);
        const hash = client.hello?.pack ?? new Uint8Array();
        const { pack: bytes } = await client.request("pack", { hash });
        compare(readPack(bytes), decode(bytes), []);
    }
});
