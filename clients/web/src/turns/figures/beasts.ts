/** Creatures with no hands. */
import { flat, glow, limb, line, oval, placed, type Shape, solid } from "../shapes.ts";
import { type Model, type Part, part } from "./rig.ts";

function rat(cloak: Shape[], crown: Shape[]): Part[] {
    return [
        part("tail", -38, -22, limb("pink", "M-38,-22Q-66,-18 -60,-44Q-55,-62 -66,-72", 5)),
        part("leg", 20, -18, limb("pink", "M20,-18L24,-3L33,-3", 6)),
        part(
            "body",
            0,
            -20,
            solid(
                "main",
                "M-42,-14Q-52,-52 -26,-70L-22,-79L-14,-73L-6,-80L-2,-72Q26,-64 30,-30Q24,-6 -10,-7Q-34,-6 -42,-14Z",
            ),
            flat("light", "M0,-10Q22,-12 27,-30Q10,-34 0,-10Z"),
            cloak,
        ),
        part(
            "offLeg",
            -22,
            -22,
            limb("pink", "M-27,-4L-8,-3", 6),
            solid("main", oval(-24, -22, 16, 15)),
        ),
        part(
            "head",
            14,
            -46,
            solid("dark", oval(31, -76, 11, 13)),
            solid("main", "M4,-52Q8,-74 30,-69Q46,-63 64,-42Q52,-28 26,-29Q4,-32 4,-52Z"),
            solid("main", oval(9, -74, 14, 15)),
            flat("pink", oval(10, -73, 8, 9)),
            solid("white", "M49,-33L50,-23L55,-25L55,-35Z"),
            solid("pink", oval(63, -43, 4.5)),
            solid("red", "M29,-58L42,-52Q32,-43 29,-58Z"),
            flat("white", oval(34, -53, 1.4)),
            line("bone", "M48,-42L33,-39M48,-39L36,-32", 1),
            crown,
        ),
    ];
}

function spiderLegs(paint: "main" | "dark", shift: number, sign: number): Shape[] {
    const path = (knee: number, top: number, foot: number) =>
        `M${shift + sign * 8},-36L${shift + sign * knee},${top}L${shift + sign * foot},-2`;
    return [limb(paint, path(42, -72, 68), 5), limb(paint, path(26, -54, 42), 5)];
}

export const BEASTS: Record<string, Model> = {
    hound: {
        height: 1.1,
        width: 132,
        face: [48, -72, 33],
        parts: () => [
            part(
                "tail",
                -42,
                -58,
                solid("main", "M-40,-64Q-58,-62 -74,-84Q-80,-62 -68,-52L-72,-48Q-54,-40 -40,-50Z"),
            ),
            part("leg", 24, -44, limb("dark", "M26,-44L33,-22L33,-4L41,-4", 8)),
            part("offLeg", -28, -44, limb("dark", "M-26,-44L-18,-28L-27,-16L-23,-4L-16,-4", 8)),
            part(
                "body",
                0,
                -40,
                solid(
                    "main",
                    "M-46,-50Q-46,-70 -20,-68L-8,-72L-10,-80L2,-78L3,-88L14,-83L20,-91L38,-70Q44,-42 24,-30Q4,-28 -14,-38Q-40,-32 -46,-50Z",
                ),
                solid("light", "M22,-62L42,-62L41,-42L35,-44L31,-29L25,-37L18,-31Z"),
            ),
            part(
                "leg",
                -34,
                -48,
                limb("main", "M-34,-32L-46,-20L-44,-4L-36,-4", 8),
                solid("main", oval(-34, -45, 13, 17)),
            ),
            part("offLeg", 12, -46, limb("main", "M12,-48L9,-24L13,-4L22,-4", 10)),
            part(
                "jaw",
                42,
                -62,
                solid("white", "M58,-57L62,-63L65,-55Z"),
                solid("light", "M38,-66L70,-55Q66,-48 40,-53Z"),
            ),
            part(
                "head",
                32,
                -68,
                solid("dark", "M42,-86L50,-104L55,-82Z"),
                solid("white", "M64,-64L67,-56L71,-65ZM55,-63L58,-57L61,-64Z"),
                solid(
                    "main",
                    "M20,-62L26,-70L20,-76L28,-82L30,-105L43,-88Q54,-88 59,-79L78,-74Q79,-64 70,-63L46,-61L34,-54Z",
                ),
                flat("deep", "M32,-97L38,-87L32,-84Z"),
                solid("ink", oval(77, -72, 2.6)),
                solid("ember", "M45,-81L56,-76Q47,-71 45,-81Z"),
            ),
        ],
    },
    spider: {
        height: 1,
        width: 136,
        face: [30, -42, 32],
        parts: () => [
            part("leg", 14, -36, spiderLegs("dark", 14, 1), spiderLegs("dark", 6, -1)),
            part(
                "tail",
                -4,
                -44,
                solid("main", oval(-26, -62, 34, 31)),
                flat("red", "M-38,-84L-16,-82L-25,-68L-16,-52L-38,-54L-30,-68Z"),
            ),
            part(
                "jaw",
                34,
                -30,
                solid(
                    "bone",
                    "M27,-28Q24,-14 34,-8Q32,-18 36,-27ZM41,-29Q48,-18 42,-9Q54,-16 49,-32Z",
                ),
            ),
            part(
                "head",
                12,
                -40,
                solid("main", oval(26, -42, 25, 19)),
                glow("red", 37, -43, 19),
                solid(
                    "red",
                    oval(31, -42, 5) + oval(44, -42, 4) + oval(23, -50, 2) + oval(36, -53, 2),
                ),
                flat("white", oval(32, -44, 1.5) + oval(45, -44, 1.3)),
            ),
            part(
                "offLeg",
                4,
                -36,
                spiderLegs("main", 2, -1),
                limb("main", "M10,-32L2,-44L-8,-2M14,-30L16,-20L13,-2", 5),
            ),
        ],
    },
    wisp: {
        height: 1.1,
        width: 76,
        face: [3, -54, 36],
        floats: true,
        parts: () => [
            part(
                "tail",
                0,
                -50,
                glow("main", 0, -54, 62),
                solid(
                    "main",
                    "M-26,-48Q-34,-70 -24,-90Q-20,-78 -13,-76Q-16,-98 2,-112Q0,-92 14,-82Q19,-86 19,-94Q35,-70 27,-48Q22,-26 2,-22Q-6,-14 -22,-12Q-14,-20 -16,-28Q-24,-36 -26,-48Z",
                ),
            ),
            part(
                "head",
                0,
                -50,
                flat(
                    "light",
                    "M-16,-50Q-16,-68 0,-84Q4,-72 13,-68Q24,-58 20,-44Q14,-30 2,-30Q-14,-32 -16,-50Z",
                ),
                flat(
                    "deep",
                    `M-6,-60L5,-53Q-5,-42 -6,-60ZM11,-53L20,-60Q20,-44 11,-53Z${oval(8, -41, 2.6, 3.4)}`,
                ),
            ),
            part("arm", 0, -50, solid("light", "M40,-62L45,-50L39,-38L35,-50Z")),
            part("offArm", 0, -50, solid("light", "M-38,-48L-33,-38L-38,-27L-43,-38Z")),
        ],
    },
    slime: {
        height: 0.95,
        width: 112,
        face: [8, -42, 46],
        parts: () => [
            part(
                "body",
                0,
                0,
                solid(
                    "main",
                    "M-46,0Q-62,-4 -50,-20Q-48,-62 -16,-78Q-8,-84 -12,-96Q8,-92 16,-78Q48,-64 50,-20Q62,-4 46,0Q0,6 -46,0Z",
                ),
                line("light", "M-34,-42Q-30,-58 -18,-65", 6),
                solid("white", oval(6, -46, 9, 11) + oval(31, -46, 7, 10)),
                flat(
                    "ink",
                    `${oval(9, -45, 4, 6)}${oval(33, -45, 3.4, 5.6)}M2,-26Q18,-20 35,-27Q20,-4 2,-26Z`,
                ),
            ),
        ],
    },
    rat: { height: 0.8, width: 128, face: [32, -56, 38], parts: () => rat([], []) },
    rat_king: {
        height: 1.7,
        width: 128,
        face: [32, -64, 42],
        parts: () =>
            rat(
                [
                    solid(
                        "#4b2f7a",
                        "M10,-72Q-34,-92 -48,-44L-56,-14L-38,-20L-24,-14Q-2,-34 10,-72Z",
                    ),
                    limb("bone", "M6,-72Q-10,-52 4,-30", 9),
                ],
                placed(
                    [
                        solid("gold", "M-13,0L-17,-22L-7,-12L0,-27L7,-12L17,-22L13,0Z"),
                        flat("#3fd0c0", oval(0, -7, 3)),
                    ],
                    29,
                    -69,
                    16,
                ),
            ),
    },
    beetle: {
        height: 0.9,
        width: 120,
        face: [36, -46, 38],
        parts: () => [
            part(
                "leg",
                0,
                -24,
                limb("deep", "M-20,-24L-26,-12L-22,-2M4,-24L10,-12L8,-2M24,-24L38,-14L40,-2", 6),
            ),
            part(
                "head",
                24,
                -34,
                solid("steel", "M42,-34Q72,-44 62,-84Q56,-56 36,-52Z"),
                solid("dark", oval(34, -34, 19, 17)),
                solid("ember", "M35,-41L48,-36Q38,-26 35,-41Z"),
            ),
            part(
                "body",
                0,
                -20,
                solid("main", "M-54,-22Q-58,-80 -10,-82Q30,-80 28,-22Q-12,-12 -54,-22Z"),
                line("deep", "M2,-80Q14,-52 6,-19M-28,-78Q-20,-50 -26,-18", 2),
                line("light", "M-44,-52Q-42,-64 -34,-70M-16,-72L-6,-72", 4),
                limb("steel", "M-53,-23Q-12,-13 27,-23", 5),
            ),
            part(
                "offLeg",
                0,
                -20,
                limb("dark", "M-34,-16L-46,-10L-48,-2M-10,-14L-12,-2M14,-16L24,-10L24,-2", 6),
            ),
        ],
    },
};
