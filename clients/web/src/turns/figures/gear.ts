/** Weapons, and the hats of costumes. */
import { box, flat, glow, limb, line, oval, type Shape, solid } from "../shapes.ts";
import type { Weapon } from "./rig.ts";

export const UNARMED: Weapon = { shapes: [], tilt: 0 };

export const WEAPONS: Record<string, Weapon> = {
    none: UNARMED,
    sword: {
        tilt: 24,
        shapes: [
            limb("leather", "M0,7L0,-7", 3),
            solid("steel", "M-4,-8L-4,-46L0,-55L4,-46L4,-8Z"),
            line("iron", "M0,-11L0,-43", 1),
            limb("gold", "M-8,-9Q0,-5 8,-9", 3),
            solid("gold", oval(0, 8, 2.4)),
        ],
    },
    daggers: {
        tilt: 52,
        paired: true,
        shapes: [
            limb("leather", "M0,6L0,-6", 2.6),
            solid("steel", "M-3,-7Q-5,-22 3,-32Q2,-20 4,-7Z"),
            limb("gold", "M-4,-7L5,-7", 2),
        ],
    },
    bow: {
        tilt: 6,
        shapes: [
            line("bone", "M-11,-34L-11,32", 1),
            limb("wood", "M-10,-38Q-12,-31 -7,-25Q8,-1 -7,23Q-12,29 -10,36", 3.2),
            line("gold", "M-3,-17L-2,-14M-2,12L-3,15", 3.4),
        ],
    },
    staff: {
        tilt: 7,
        shapes: [
            glow("light", 0, -55, 22),
            limb("wood", "M0,36L0,-42Q-12,-50 -8,-62M0,-42Q10,-47 9,-57", 3.2),
            solid("light", "M0,-66L6,-56L0,-47L-5,-56Z"),
            flat("white", "M0,-62L2,-56L0,-53L-1,-56Z"),
        ],
    },
    hammer: {
        tilt: 20,
        shapes: [
            limb("wood", "M0,11L0,-34", 3.4),
            solid("steel", box(-12, -45, 12, -29, 2)),
            solid("gold", box(-3, -47, 3, -27, 1)),
        ],
    },
    axe: {
        tilt: 20,
        shapes: [
            limb("wood", "M0,11L0,-43", 3.4),
            solid("steel", "M-6,-39L3,-39Q11,-40 15,-48Q25,-33 16,-18Q11,-28 3,-30L-6,-31Z"),
        ],
    },
    club: {
        tilt: 22,
        shapes: [
            solid("bone", "M5,-44L16,-43L7,-36ZM-6,-38L-15,-35L-5,-30ZM4,-29L13,-25L3,-22Z"),
            solid("wood", "M-2,10L-3,-14Q-13,-50 0,-52Q13,-50 3,-14L2,10Z"),
            line("leather", "M-2,-42L-1,-30M3,-36L2,-27", 1.2),
        ],
    },
    spear: {
        tilt: 12,
        shapes: [
            limb("iron", "M0,36L0,-48", 2.4),
            solid("steel", "M0,-74L6,-55L0,-46L-6,-55Z"),
            limb("gold", "M-6,-48Q0,-42 6,-48", 2),
        ],
    },
};

export const HATS: Record<string, Shape[]> = {
    cap: [
        solid("trim", "M-5,-9Q-15,-27 -30,-25Q-23,-9 -5,-5Z"),
        solid("main", "M-20,3Q-15,-19 2,-15Q12,-11 26,1Q2,-3 -20,3Z"),
    ],
    helmet: [
        solid("main", "M-21,-6Q-18,-29 3,-27Q13,-26 15,-19L6,-10L-14,-2Z"),
        solid("trim", "M-19,13L-19,0Q-17,-16 0,-16Q17,-16 19,2L-4,1L-6,17Z"),
    ],
    band: [
        solid("trim", "M-16,0Q-26,-6 -34,-1Q-27,3 -21,2Q-29,7 -30,14Q-19,11 -16,3Z"),
        limb("trim", "M-16,2Q0,-3 16,0", 4),
    ],
    halo: [glow("trim", 0, -20, 22), line("trim", oval(0, -20, 14, 4), 2.6)],
    cone: [
        solid("main", oval(0, -1, 29, 6)),
        solid(
            "main",
            "M-15,-3Q-11,-16 -9,-26Q-16,-28 -25,-22Q-16,-41 0,-35Q9,-22 15,-3Q0,2 -15,-3Z",
        ),
        line("trim", "M-13,-6Q0,-2 13,-6", 3.6),
    ],
    crown: [
        solid("trim", "M-14,-3L-17,-21L-8,-12L0,-25L8,-12L17,-21L14,-3Q0,-6 -14,-3Z"),
        flat("red", oval(0, -10, 2.2)),
    ],
    horns: [
        solid("trim", "M-13,-3Q-32,-6 -27,-27Q-23,-13 -10,-11ZM13,-3Q32,-6 27,-27Q23,-13 10,-11Z"),
        solid("iron", "M-18,3Q-17,-15 0,-15Q17,-15 18,2Q0,-2 -18,3Z"),
    ],
};
