import { box, flat, glow, limb, line, oval, solid } from "../shapes.ts";
import { HATS } from "./gear.ts";
import { belt, EYES, FACE, FROWN, hair, person, ROBE, SMILE, TUNIC, worn } from "./person.ts";
import type { Model } from "./rig.ts";

const CLOAK = "M8,-60L-11,-61Q-26,-42 -35,-12Q-26,-15 -22,-8Q-14,-13 -6,-9L8,-30Z";
const SCARF = "M-6,-62Q-22,-69 -42,-60L-35,-57L-39,-50Q-22,-59 -6,-55Z";
const COLLAR = "M-11,-60Q2,-54 13,-60";
const HOOD = "M-15,-59Q-23,-76 -15,-89L-23,-98Q22,-102 24,-78Q17,-87 6,-85Q-8,-80 -1,-58Z";

export const HEROES: Record<string, Model> = {
    knight: person(1.85, "sword", {
        cape: [solid("dark", CLOAK)],
        body: [
            solid("steel", TUNIC),
            solid("main", "M-7,-60L10,-60L9,-38L12,-19L2,-15L-8,-19L-6,-38Z"),
            flat("trim", "M3,-55L7,-49L3,-42L-1,-49Z"),
            ...belt("leather"),
            solid("steel", "M9,-62Q22,-63 22,-51L11,-51Z"),
        ],
        head: [FACE, ...EYES, FROWN, hair("#d9a04a")],
        hat: [
            solid(
                "main",
                "M5,-93Q3,-111 -14,-108Q-33,-104 -33,-80Q-27,-88 -22,-86Q-20,-95 -7,-90Z",
            ),
            solid("steel", "M-15,-72Q-17,-95 3,-95Q22,-95 22,-75L22,-62L11,-56L-14,-61Z"),
            flat("ink", "M-2,-78L22,-78L22,-72L14,-72L14,-61L9,-61L9,-72L-1,-72Z"),
            flat("light", oval(5, -75, 1.8, 1.4) + oval(17, -75, 1.6, 1.4)),
            line("gold", "M-14,-81L21,-81M11,-82Q11,-90 7,-94", 2.4),
        ],
        sleeves: "steel",
        hands: "iron",
        legs: ["iron", "steel"],
        carried: [
            solid("steel", "M-14,-19L-1,-22L12,-19Q14,6 -1,17Q-16,6 -14,-19Z"),
            flat("main", "M-11,-16L-1,-19L9,-16Q10,4 -1,13Q-12,4 -11,-16Z"),
            line("trim", "M-7,-6L-1,-12L5,-6M-6,2L-1,-3L4,2", 3),
        ],
    }),
    rogue: person(1.7, "daggers", {
        cape: [solid("red", SCARF)],
        body: [solid("main", TUNIC), line("leather", "M11,-57L-10,-39", 3.4), ...belt("leather")],
        head: [
            FACE,
            ...EYES,
            FROWN,
            hair("#d9dce8"),
            solid("red", "M-10,-69Q8,-65 21,-69Q20,-57 9,-51Q-8,-55 -10,-69Z"),
        ],
        hat: [solid("main", HOOD), line("light", "M22,-80Q16,-87 6,-86Q-8,-81 -3,-61", 1.2)],
        sleeves: "dark",
        legs: ["deep", "leather"],
        girth: 7,
    }),
    ranger: person(1.75, "bow", {
        cape: [
            solid("dark", "M6,-60L-11,-61Q-24,-46 -29,-22L-20,-25L-16,-18L6,-30Z"),
            limb("bone", "M-22,-62L-28,-73M-19,-63L-22,-76", 2.6),
            limb("leather", "M-21,-59L-12,-36", 8),
        ],
        body: [
            solid("main", TUNIC),
            line("leather", "M-10,-57L11,-40", 3.2),
            ...belt("leather"),
            limb("dark", COLLAR, 5),
        ],
        head: [
            solid("#c2622d", "M-10,-82Q-28,-80 -25,-58Q-17,-62 -9,-70Z"),
            FACE,
            ...EYES,
            SMILE,
            hair("#c2622d"),
        ],
        hat: worn(HATS.cap ?? []),
        sleeves: "bone",
        legs: ["#8a6c48", "leather"],
        girth: 7,
    }),
    mage: person(1.7, "staff", {
        cape: [solid("deep", CLOAK)],
        body: [
            solid("main", ROBE),
            line("trim", "M-19,-8Q0,-3 18,-8M5,-36L8,-6", 2.4),
            ...belt("leather"),
        ],
        head: [
            FACE,
            ...EYES,
            solid(
                "bone",
                "M-12,-84L-3,-82L-3,-69Q10,-63 21,-68Q22,-52 9,-40Q-4,-48 -8,-60Q-20,-64 -12,-84Z",
            ),
            limb("white", "M3,-63Q8,-68 12,-66Q16,-68 20,-63", 2.2),
            line("white", "M2,-78L9,-77M13,-77L19,-78", 2.4),
        ],
        hat: worn(HATS.cone ?? []),
        sleeves: "main",
        legs: ["deep", "leather"],
        girth: 9,
    }),
    cleric: person(1.75, "hammer", {
        cape: [solid("#3f8f9a", CLOAK)],
        body: [
            solid("main", ROBE),
            solid("#3f8f9a", "M-2,-58L9,-58L12,-9L5,-4L-2,-9Z"),
            flat("trim", "M5,-28L9,-20L5,-12L1,-20Z"),
            ...belt("trim"),
            limb("trim", COLLAR, 4),
        ],
        head: [
            solid("#a8724a", oval(3, -75, 17, 16)),
            ...EYES,
            line("ink", SMILE.path, 1),
            hair("#33263a"),
        ],
        hat: [
            solid("main", "M-14,-81Q-19,-100 1,-113Q21,-101 18,-83Q2,-87 -14,-81Z"),
            line("trim", "M-13,-84Q2,-89 17,-85", 2.6),
            solid("trim", oval(3, -98, 4)),
        ],
        sleeves: "main",
        hands: "#a8724a",
        legs: ["deep", "leather"],
        carried: [solid("#8d2f3c", box(-8, -11, 8, 8, 2)), line("gold", box(-4, -7, 4, 4), 1.2)],
    }),
    enchanter: person(1.7, "staff", {
        cape: [solid("#e6e2f7", "M-4,-88Q-24,-86 -23,-62Q-24,-46 -34,-36Q-10,-32 4,-58Z")],
        body: [
            solid("dark", ROBE),
            solid("main", "M-11,-60L12,-60L11,-40L3,-34L-12,-8L-24,-7L-12,-40Z"),
            line("trim", "M3,-33L-12,-9", 1.8),
            ...belt("deep"),
        ],
        head: [FACE, ...EYES, SMILE, hair("#e6e2f7"), solid("skin", "M-6,-75L-21,-81L-8,-68Z")],
        hat: [
            limb("trim", "M-12,-84Q6,-89 19,-85", 1.6),
            solid("light", "M10,-94L14,-87L10,-82L6,-87Z"),
        ],
        sleeves: "main",
        legs: ["deep", "deep"],
        girth: 7,
        carried: [glow("light", -9, -10, 17), solid("light", oval(-9, -10, 5))],
    }),
    hunter: person(1.75, "sword", {
        cape: [solid("trim", SCARF)],
        body: [solid("main", TUNIC), ...belt("leather"), limb("trim", COLLAR, 5)],
        head: [FACE, ...EYES, SMILE, hair("#6d4128")],
        hat: [
            solid("dark", oval(2, -85, 25, 5)),
            solid("main", "M-13,-86Q-13,-104 -4,-102Q2,-99 8,-103Q16,-103 17,-87Q2,-83 -13,-86Z"),
            line("trim", "M-12,-89Q2,-86 16,-90", 2.6),
        ],
        sleeves: "main",
        legs: ["#8a6c48", "leather"],
    }),
};
