/** Characters and campaigns, in the example games. */
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Character, GameEvent, Puzzle } from "../src/node.ts";
import { assertRefused, newGuest, solve } from "./support/players.ts";
import { Relay } from "./support/relay.ts";
import { example, newServer, sharedServer } from "./support/server.ts";
import { Tap } from "./support/tap.ts";

const dungeon = await sharedServer("--pack", example("dungeon"));

const countOf = ({ goods }: Character, id: string) =>
    goods.find((held) => held.goods === id)?.count ?? 0;
const worn = ({ goods }: Character) => goods.flatMap((held) => (held.equipped ? held.goods : []));

test("a character is given money, buys with it, and wears what it bought", async (t) => {
    const client = await newGuest(t, dungeon.address);
    assert.deepEqual(worn(await client.character()), ["tunic"]);
    await assertRefused(client.buy("mail"), "cannot_afford");
    await assertRefused(client.buy("rite"), "locked");
    await assertRefused(client.join({ rules: "crypt" }), "locked");

    const gift = client.next("progress");
    dungeon.admin("give", `${client.account?.account}`, "gold", 65, "first");
    assert.deepEqual((await gift).goods, [{ goods: "gold", change: 65, count: 80 }]);

    const [mail] = (await client.pack()).shop;
    assert(mail);
    const [, , last] = await Promise.all([
        client.buy(mail),
        client.buy("potion", 2),
        client.buy("potion"),
    ]);
    assert.deepEqual([last.purchases, countOf(last, "gold"), countOf(last, "potion")], [3, 4, 5]);
    const armoured = await client.equip("mail");
    assert.deepEqual([worn(armoured), armoured.bonus.defence], [["mail"], 30]);
    assert.deepEqual(worn(await client.equip("mail", false)), []);
});

test("a purchase whose answer is lost is repeated, and made once", async (t) => {
    const [tap, relay] = [new Tap(), await new Relay(dungeon.address).start(t)];
    const client = await newGuest(t, relay.address, { WebSocket: tap.WebSocket });
    tap.alter = (message) => {
        if (tap.count("buy") !== 1 || !("purchases" in message)) return [message];
        relay.cut();
        return [];
    };
    const after = await client.buy("potion");
    assert.deepEqual([tap.count("buy"), after.purchases, countOf(after, "gold")], [2, 1, 3]);
});

test("a solved level gives its goods, and leads to the next", async (t) => {
    const client = await newGuest(t, (await newServer(t, "--pack", example("blocks"))).address);
    const room = await client.join({ mode: "puzzle", rules: "blocks" });
    const gains: GameEvent<Puzzle, "gain">[] = [];
    room.onEvent("gain", (gain) => gains.push(gain));
    const [progress] = await Promise.all([client.next("progress"), solve(room)]);
    assert.deepEqual(
        gains.map(({ goods, count }) => [goods.id, count]),
        [["star", 1]],
    );
    assert.equal(room.state.first("spoils")?.count, 1);
    assert.deepEqual(
        [progress.goods, progress.level],
        [[{ goods: "star", change: 1, count: 1 }], 1],
    );

    assert.equal((await room.ended).result?.next, "blocks");
    assert.equal((await client.moveOn(room)).setup.level, "round_the_back");
});
