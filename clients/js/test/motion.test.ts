/** Replays what tests/motion prints from the C code. RIPOSTE_SEED=N runs one seed alone. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import type { Bystander } from "../src/motion/crowd.ts";
import { act, type Kit, type Life, type Will } from "../src/motion/life.ts";
import { isGrounded, move } from "../src/motion/mover.ts";
import { direction, toPoint } from "../src/motion/vector.ts";
import type { Size, World } from "../src/motion/world.ts";
import { TURN } from "../src/units.ts";
import { BUILD } from "./support/server.ts";

interface Case {
    seed: number;
    world: World;
    size: Size;
    kit: Kit;
    bystanders: Bystander[];
    life: Life;
    ticks: { will: Will; struck?: Life; outcome: object }[];
}

const { RIPOSTE_SEED } = process.env;
const seeds = RIPOSTE_SEED ? [RIPOSTE_SEED, RIPOSTE_SEED] : ["1", "150"];
const printed = execFileSync(join(BUILD, "tests/motion/cases"), seeds, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
});
const [directions = "", ...cases] = printed.trimEnd().split("\n");

test("every angle has the C code's direction, in any engine", () => {
    const angles = Array.from({ length: TURN }, (_, angle) => angle);
    assert.deepEqual(
        angles.map((angle) => toPoint(direction(angle))),
        JSON.parse(directions),
    );
    for (const angle of angles) {
        const fraction = Math.abs(65536 * Math.sin((2 * Math.PI * angle) / TURN)) % 1;
        assert(Math.abs(fraction - 0.5) > 1e-4);
    }
});

test("a body moves and acts exactly as in the C code", () => {
    assert.equal(cases.length, RIPOSTE_SEED ? 1 : 150);
    for (const line of cases) {
        const { seed, world, size, kit, bystanders, life, ticks }: Case = JSON.parse(line);
        for (const [index, { will, struck, outcome }] of ticks.entries()) {
            Object.assign(life, struck);
            const { stride, ...began } = act(life, kit, will, index + 1);
            const climb = move(life, world, size, stride, bystanders);
            const ours = { ...began, climb, grounded: isGrounded(life, world, size), life };
            assert.deepEqual(
                { seed, tick: index + 1, ...ours },
                { seed, tick: index + 1, ...outcome },
            );
        }
    }
});
