/** Monsters that stand upright, and can hold a weapon. */
import { flat, glow, limb, line, oval, placed, type Shape, solid } from "../shapes.ts";
import { belt, person, TUNIC } from "./person.ts";
import { type Gear, type Model, part } from "./rig.ts";

const GOBLIN_HEAD = [
    solid("dark", "M14,-82L35,-93Q33,-76 19,-71Z"),
    solid("main", oval(4, -73, 20, 16)),
    solid("main", "M-9,-80Q-24,-83 -39,-93Q-34,-68 -11,-66Z"),
    flat("#c4766a", "M-14,-76L-32,-85Q-27,-73 -14,-70Z"),
];
const RAGS = "M-13,-38L13,-38L16,-21L9,-25L4,-17L-2,-24L-9,-18L-12,-24L-17,-21Z";

function inHand({ weapon }: Gear, x: number, y: number, scale: number): Shape[] {
    return placed(weapon.shapes, x, y, weapon.tilt, scale);
}

function hatAt({ hat }: Gear, x: number, y: number, scale: number): Shape[] {
    return placed(hat ?? [], x, y, 0, scale);
}

export const MONSTERS: Record<string, Model> = {
    raider: person(1.3, "axe", {
        body: [
            solid("main", TUNIC),
            solid("leather", RAGS),
            limb("leather", "M-9,-58L10,-40", 4),
            ...belt("iron"),
        ],
        head: [
            ...GOBLIN_HEAD,
            solid("ember", "M0,-79L10,-75Q4,-68 0,-79ZM15,-75L22,-79Q21,-70 15,-75Z"),
            flat("ink", oval(6, -75, 1.2, 2) + oval(19, -75, 1, 2)),
            flat("ink", "M-2,-67Q9,-63 20,-66Q10,-54 -2,-67Z"),
            flat("white", "M1,-66L3,-62L6,-65ZM12,-65L14,-61L17,-65Z"),
            solid("main", "M12,-74Q24,-73 29,-66Q19,-66 12,-69Z"),
        ],
        hat: [
            solid("#a8362f", "M-9,-85L-14,-98L-5,-94L-3,-105L4,-96L11,-102L12,-87Q2,-90 -9,-85Z"),
        ],
        sleeves: "main",
        hands: "main",
        legs: ["main", "dark"],
        girth: 6,
    }),
    shaman: person(1.3, "staff", {
        cape: [solid("#5a3a63", "M8,-60L-11,-61Q-25,-42 -30,-12L-21,-17L-16,-8L-9,-16L8,-24Z")],
        body: [
            solid("main", TUNIC),
            solid("#c9a458", RAGS),
            solid("bone", "M-7,-56L-5,-47L-2,-54ZM0,-54L3,-44L5,-54ZM7,-55L10,-47L11,-56Z"),
        ],
        head: [
            ...GOBLIN_HEAD,
            solid("bone", "M-5,-88Q10,-94 23,-86Q27,-66 11,-52Q-8,-64 -5,-88Z"),
            flat("ink", "M-1,-79L9,-75Q2,-68 -1,-79ZM14,-75L22,-79Q21,-69 14,-75Z"),
            flat("ember", oval(4, -75, 1.4) + oval(19, -75, 1.3)),
            line("red", "M11,-88L11,-79M3,-67L6,-62M19,-67L17,-62", 2.2),
        ],
        hat: [
            solid(
                "#3fa7a0",
                "M-2,-88Q-19,-95 -19,-110Q-3,-105 3,-90ZM14,-90Q17,-104 29,-108Q29,-94 19,-88Z",
            ),
            solid("red", "M5,-91Q-2,-105 6,-118Q17,-104 12,-91Z"),
        ],
        sleeves: "main",
        hands: "main",
        legs: ["main", "dark"],
        girth: 6,
    }),
    skeleton: person(1.8, "sword", {
        cape: [
            solid(
                "#4a3558",
                "M6,-60L-10,-61Q-23,-46 -29,-20L-21,-28L-18,-15L-12,-27L-6,-21L4,-40Z",
            ),
        ],
        body: [
            limb("main", "M0,-60L0,-32", 3.4),
            limb("main", "M-11,-56L12,-56M-10,-51Q1,-46 12,-51M-8,-45Q1,-40 10,-45", 2.6),
            solid("main", "M-10,-36Q0,-32 10,-36L7,-26L-7,-26Z"),
        ],
        head: [
            solid("main", "M-1,-66L17,-66L16,-58L1,-58Z"),
            solid(
                "main",
                "M-13,-77Q-13,-94 4,-94Q21,-94 21,-77Q21,-70 17,-69L17,-64L-1,-64L-2,-68Q-13,-68 -13,-77Z",
            ),
            flat("ink", `${oval(3, -77, 4.6, 5)}${oval(15, -77, 3.6, 4.8)}M10,-73L12,-69L8,-69Z`),
            line("ink", "M4,-66L4,-61M8,-66L8,-61M12,-66L12,-61M-3,-93L0,-88L-3,-85", 1),
            glow("#5ff0d0", 4, -77, 7),
            flat("#b9fff0", oval(4, -77, 1.5) + oval(15.5, -77, 1.3)),
        ],
        sleeves: "main",
        hands: "main",
        legs: ["main", "main"],
        girth: 4,
        carried: [solid("wood", oval(-1, -3, 11, 12)), solid("iron", oval(0, -3, 3.5))],
    }),
    ogre: {
        height: 2.8,
        weapon: "club",
        width: 84,
        face: [16, -78, 22],
        parts: (gear) => [
            part(
                "leg",
                9,
                -26,
                limb("dark", "M9,-26L14,-8", 13),
                solid("dark", "M6,-10Q26,-12 27,0L6,0Z"),
            ),
            part(
                "offLeg",
                -10,
                -26,
                limb("main", "M-10,-26L-15,-8", 14),
                solid("main", "M-23,-10Q-2,-12 -1,0L-23,0Z"),
            ),
            part(
                "arm",
                17,
                -68,
                limb("dark", "M17,-68Q26,-48 37,-46", 12),
                inHand(gear, 39, -46, 0.95),
                solid("main", oval(39, -46, 7.5)),
            ),
            part(
                "body",
                0,
                -26,
                solid(
                    "main",
                    "M-23,-30Q-38,-62 -20,-84Q0,-100 20,-78Q26,-62 27,-48Q29,-34 19,-27Z",
                ),
                flat("light", oval(11, -46, 13, 14)),
                line("dark", "M0,-62Q7,-57 13,-62M13,-41L14,-40", 1.4),
                solid("#5f8248", "M-26,-76Q-18,-96 4,-91L-2,-84L-9,-86L-12,-79L-19,-81Z"),
                solid(
                    "leather",
                    "M-24,-35Q0,-28 23,-34L22,-20L13,-23L7,-13L-2,-21L-12,-16L-17,-22L-25,-20Z",
                ),
            ),
            part(
                "head",
                10,
                -72,
                solid("main", "M3,-80Q3,-94 15,-94Q27,-94 28,-80Q35,-64 18,-63Q0,-63 3,-80Z"),
                solid("main", "M5,-83L-5,-88Q-4,-76 5,-76Z"),
                flat("ember", oval(14, -82, 2.3, 1.8) + oval(24, -82, 2, 1.8)),
                line("ink", "M10,-86L17,-83M22,-83L27,-86M9,-70Q19,-74 30,-71", 1.6),
                solid("dark", oval(21, -78, 3.6, 2.6)),
                solid("bone", "M10,-71L10,-78L14,-72ZM26,-72L31,-79L30,-71Z"),
                hatAt(gear, 15, -88, 0.75),
            ),
            part(
                "offArm",
                -17,
                -70,
                limb("main", "M-17,-70Q-35,-54 -27,-34", 14),
                limb("iron", "M-35,-38L-22,-41", 4),
                solid("main", oval(-25, -28, 8.5)),
            ),
        ],
    },
    golem: {
        height: 2.1,
        weapon: "hammer",
        width: 76,
        face: [4, -80, 24],
        parts: (gear) => [
            part("leg", 9, -30, solid("dark", "M3,-34L16,-34L20,-12L25,0L5,0Z")),
            part("offLeg", -9, -30, solid("main", "M-16,-34L-2,-34L-5,-12L-1,0L-22,0L-21,-14Z")),
            part(
                "arm",
                19,
                -66,
                limb("dark", "M19,-66L24,-48L34,-43", 9),
                inHand(gear, 35, -43, 1),
                solid("main", "M29,-48L38,-51L43,-43L37,-36L29,-38Z"),
                solid("main", "M14,-76L30,-83L33,-63L18,-58Z"),
            ),
            part(
                "body",
                0,
                -30,
                solid("dark", "M-14,-42L14,-42L17,-29L0,-23L-17,-29Z"),
                solid("main", "M-21,-73L22,-73L23,-56L10,-38L-10,-38L-22,-56Z"),
                flat("light", "M3,-72L21,-72L22,-57L3,-55Z"),
                line("dark", "M-21,-56L3,-55L-9,-39M3,-55L10,-39", 1),
                glow("trim", 4, -56, 15),
                solid("trim", "M4,-63L9,-56L4,-49L-1,-56Z"),
            ),
            part(
                "head",
                3,
                -72,
                solid("main", "M-9,-88L2,-101L15,-88L15,-74L5,-68L-8,-74Z"),
                flat("ink", "M-3,-85L15,-85L15,-79L-2,-79Z"),
                line("trim", "M2,-82L13,-82", 2.4),
                hatAt(gear, 3, -89, 0.75),
            ),
            part(
                "offArm",
                -21,
                -66,
                limb("dark", "M-22,-64L-28,-46", 9),
                solid("main", "M-36,-49L-22,-50L-18,-32L-27,-25L-37,-32Z"),
                solid("main", "M-13,-76L-25,-79L-35,-90L-36,-64L-18,-57Z"),
            ),
        ],
    },
    queen: {
        height: 2.6,
        weapon: "spear",
        face: [2, -86, 18],
        floats: true,
        parts: (gear) => [
            part(
                "tail",
                0,
                -68,
                glow("main", 0, -66, 56),
                ...[-118, -88, -58, -30, 30, 58, 88].map((degrees) =>
                    placed([solid("light", "M0,-22L4,-33L0,-46L-4,-33Z")], -1, -69, degrees),
                ),
                solid("#4b3f8f", "M6,-72L-8,-72Q-22,-40 -38,-6L-22,-11L-14,-2L10,-20Z"),
            ),
            part(
                "arm",
                7,
                -69,
                limb("main", "M7,-69Q12,-56 22,-57", 3.6),
                inHand(gear, 23, -57, 0.72),
                solid("#e9e6ff", oval(23, -57, 2.6)),
            ),
            part(
                "body",
                0,
                -40,
                solid(
                    "dark",
                    "M-5,-54L6,-54Q19,-32 24,-5L13,-10L5,0L-5,-9L-16,-1L-25,-7Q-18,-34 -5,-54Z",
                ),
                solid("main", "M-5,-54L6,-54L18,-22L9,-30L3,-11L-5,-30L-18,-18Z"),
                line("white", "M1,-50L3,-20M-3,-48L-11,-28", 0.8),
                solid("main", "M-15,-78L-4,-72L6,-72L16,-78L9,-66L5,-54L1,-49L-5,-54L-8,-66Z"),
                flat("#7a5fe0", "M1,-68L4,-64L1,-59L-2,-64Z"),
            ),
            part(
                "head",
                1,
                -74,
                solid("white", "M-7,-91Q-16,-78 -14,-62Q-5,-68 0,-78Z"),
                solid("#e9e6ff", "M-7,-85Q-7,-94 2,-94Q11,-94 10,-84Q9,-76 4,-74Q-6,-76 -7,-85Z"),
                flat("#3a2a8a", "M-2,-85L3,-83Q0,-80 -2,-85ZM6,-83L10,-85Q9,-81 6,-83Z"),
                line("#7a5fe0", "M3,-78L6,-78", 1),
                gear.hat
                    ? hatAt(gear, 2, -89, 0.55)
                    : solid("trim", "M-8,-88L-11,-101L-4,-95L2,-108L7,-95L14,-101L11,-88L3,-90Z"),
            ),
            part(
                "offArm",
                -7,
                -69,
                limb("main", "M-8,-68Q-14,-56 -21,-58", 3.6),
                solid("#e9e6ff", oval(-22, -58, 2.6)),
            ),
        ],
    },
};
