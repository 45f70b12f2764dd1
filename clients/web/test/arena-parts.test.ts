/** The parts of the arena's screen that need no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import type { BodyType, Meta, Weapon } from "@riposte/client";
import { newGuest } from "../../js/test/support/players.ts";
import { sharedServer } from "../../js/test/support/server.ts";
import { bodyLook, boxLook, mapLook, shotLook, weaponLook } from "../src/arena/common/looks.ts";
import { Governor } from "../src/arena/common/quality.ts";

const [starter, plain] = [sharedServer(), sharedServer("--pack", "test/arena-pack")];

test("every word in the starter pack's meta is understood", async (t) => {
    const pack = await (await newGuest(t, (await starter).address)).pack();
    const check = (look: object, meta: Meta, ...keys: string[]) => {
        for (const key of keys.filter((key) => key in meta))
            assert.equal(look[key as keyof object], meta[key]);
    };
    for (const body of pack.bodies) check(bodyLook(body, pack), body.meta, "model", "hat");
    for (const { meta } of pack.costumes)
        check(bodyLook(pack.bodies[0] as BodyType, pack, undefined, meta), meta, "hat");
    for (const weapon of pack.weapons) {
        check(weaponLook(weapon), weapon.meta, "model", "sound");
        check(shotLook(weapon), weapon.projectile?.meta ?? {}, "model");
    }
    for (const map of pack.maps) {
        check(mapLook(map), map.meta, "ground");
        for (const box of map.boxes) check(boxLook(box), box.meta, "model");
    }
});

test("without meta, or with someone else's, a look follows from the numbers", async (t) => {
    const pack = await (await newGuest(t, (await plain).address)).pack();
    assert.deepEqual(
        Object.fromEntries(pack.bodies.map((body) => [body.id, bodyLook(body, pack).model])),
        {
            hero: "knight",
            imp: "raider",
            blob: "slime",
            cur: "hound",
            giant: "ogre",
            witch: "mage",
            guard: "raider",
        },
    );
    assert.deepEqual(
        Object.fromEntries(pack.weapons.map((weapon) => [weapon.id, weaponLook(weapon).model])),
        {
            stick: "sword",
            sling: "bow",
            wand: "staff",
            needle: "daggers",
            pole: "spear",
            maul: "hammer",
        },
    );
    const weapon = pack.weapons[0] as Weapon;
    const meta = { model: "constructor", colour: ["#fff"], sound: 7, glow: "yes" };
    assert.deepEqual(weaponLook({ ...weapon, meta }), weaponLook(weapon));
});

test("quality falls with slow frames but not with a hitch, and comes back slowly", () => {
    const governor = new Governor(0);
    const run = (seconds: number, frameMs: number) => {
        for (let ms = 0; ms < seconds * 1000; ms += frameMs) governor.note(frameMs);
        return governor.level.name;
    };
    run(1, 16);
    governor.note(900);
    assert.equal(run(3, 33), "high");
    assert.equal(run(2, 50), "medium");
    assert.equal(run(10, 16), "medium");
    assert.equal(run(12, 16), "high");
    assert.equal(run(30, 200), "lowest");
});
