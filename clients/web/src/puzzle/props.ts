/** The pieces that are things, each in a cell of 100 units with its middle at the origin. */
import { box, flat, glow, limb, line, oval, placed, type Shape, solid } from "../turns/shapes.ts";

export interface Prop {
    shapes: Shape[];
    /** Drawn over them, and sinks into the floor as the piece opens or is pressed. */
    shutter?: Shape[];
    /** Others stand on it. */
    isFlat?: boolean;
    hovers?: boolean;
}

const STONE = "#7d8299";
const FRAME = [
    flat("#0d0b1899", box(-38, -44, 38, 44)),
    solid(
        STONE,
        "M-49,46L-49,-38Q-49,-54 -32,-54L32,-54Q49,-54 49,-38L49,46L37,46L37,-26Q37,-40 22,-40L-22,-40Q-37,-40 -37,-26L-37,46Z",
    ),
    solid("main", "M-9,-57L9,-57L6,-38L-6,-38Z"),
];
const stick = (x: number, top: number) => solid("main", box(x - 9, top, x + 9, 34, 5));

export const PROPS: Record<string, Prop> = {
    crate: {
        shapes: [
            flat("#15111f55", box(-42, 20, 46, 48, 10)),
            solid("dark", box(-39, -22, 39, 42, 3)),
            line("deep", "M-14,-16L-14,36M14,-16L14,36"),
            limb("main", "M-30,33L30,-13", 9),
            limb("main", box(-34, -17, 34, 37), 9),
            solid("light", "M-39,-22L-35,-44L35,-44L39,-22Z"),
            line("main", "M-35,-33L35,-33"),
            flat(
                "iron",
                oval(-33, -15, 2.6) + oval(33, -15, 2.6) + oval(-33, 36, 2.6) + oval(33, 36, 2.6),
            ),
        ],
    },
    rubble: {
        shapes: [
            solid("deep", box(-47, -44, 47, 47, 6)),
            solid("main", "M-47,-40L-4,-47L-10,-18L-46,-14Z"),
            solid("light", "M2,-46L46,-42L47,-16L20,-10L-3,-20Z"),
            solid("main", "M-47,-8L-22,-12L-16,14L-47,17Z"),
            solid("light", "M-14,-11L15,-5L8,18L-9,13Z"),
            solid("main", "M22,-4L47,-10L47,16L16,18Z"),
            solid("dark", "M-47,23L-4,20L2,46L-47,46Z"),
            solid("dark", "M4,24L47,22L47,46L10,46Z"),
            line("ink", "M-28,-42L-24,-32L-30,-25M26,-42L20,-31L27,-24M-24,22L-20,33L-26,40", 2),
        ],
    },
    dynamite: {
        shapes: [
            flat("#15111f55", oval(0, 35, 36, 10)),
            limb("bone", "M0,-24Q-2,-40 16,-40", 2.6),
            stick(-18, -18),
            stick(18, -18),
            stick(0, -25),
            solid("leather", box(-28, -4, 28, 4, 2)),
            solid("leather", box(-28, 16, 28, 24, 2)),
        ],
    },
    key: {
        hovers: true,
        shapes: [
            glow("main", 0, 0, 52),
            ...placed(
                [
                    limb("main", "M22,0L22,13M33,0L33,16", 6),
                    limb("main", "M-8,0L34,0", 7),
                    limb("main", oval(-21, 0, 13), 7),
                ],
                0,
                -2,
                -35,
            ),
        ],
    },
    door: {
        shapes: FRAME,
        shutter: [
            solid("wood", "M-36,46L-36,-26Q-36,-39 -22,-39L22,-39Q36,-39 36,-26L36,46Z"),
            line("leather", "M-18,-37L-18,44M0,-37L0,44M18,-37L18,44"),
            limb("main", "M-33,-20L33,-20M-33,30L33,30", 5),
            solid("main", oval(0, 5, 14)),
            flat("ink", `${oval(0, 1, 4.5)}M-2,2L2,2L4,13L-4,13Z`),
        ],
    },
    gate: {
        shapes: FRAME,
        shutter: [
            limb("main", "M-27,-36L-27,43M-9,-37L-9,43M9,-37L9,43M27,-36L27,43", 5),
            limb("dark", "M-34,-14L34,-14M-34,22L34,22", 5),
        ],
    },
    plate: {
        isFlat: true,
        shapes: [
            glow("main", 0, 0, 66),
            solid("deep", box(-45, -43, 45, 46, 8)),
            line("light", box(-42, -40, 42, 43, 7), 3),
        ],
        shutter: [
            solid("deep", box(-45, -43, 45, 46, 8)),
            solid("dark", box(-34, -30, 34, 36, 6)),
            solid("main", box(-34, -36, 34, 26, 6)),
            line("deep", "M0,-22L18,-5L0,12L-18,-5Z", 4),
        ],
    },
    gem: {
        hovers: true,
        shapes: [
            glow("main", 0, 0, 52),
            solid("main", "M-15,-22L15,-22L27,-7L0,26L-27,-7Z"),
            flat("light", "M-15,-21L15,-21L10,-7L-10,-7Z"),
            line("deep", "M-26,-7L26,-7M-10,-7L0,24L10,-7"),
        ],
    },
    mark: {
        isFlat: true,
        shapes: [glow("main", 0, 0, 46), line("main", "M0,-26L26,0L0,26L-26,0Z", 4)],
    },
    pit: {
        isFlat: true,
        shapes: [
            solid(STONE, box(-46, -45, 46, 47, 12)),
            flat("#2e2b45", box(-40, -39, 40, 41, 9)),
            flat("main", box(-38, -22, 38, 41, 9)),
            flat("#040309", box(-31, -9, 31, 41, 9)),
            line("ink", "M-20,-38L-20,-23M2,-38L2,-23M22,-38L22,-23", 2),
        ],
    },
    chute: {
        isFlat: true,
        shapes: [
            solid("iron", box(-44, -43, 44, 45, 6)),
            flat("#15111fcc", box(-35, -34, 35, 36, 3)),
            limb("main", "M-19,-21L0,-5L19,-21M-19,3L0,19L19,3", 7),
        ],
    },
    button: {
        isFlat: true,
        shapes: [
            glow("main", 0, 0, 54),
            solid("iron", oval(0, 6, 34, 29)),
            solid("dark", oval(0, 5, 24, 20)),
            solid("main", oval(0, -3, 24, 20)),
            flat("light", oval(-8, -10, 8, 5)),
        ],
    },
    stairs: {
        isFlat: true,
        shapes: [
            solid("#1a1730", box(-44, -44, 44, 46, 4)),
            solid("main", box(-25, -41, 25, -22, 1)),
            solid("main", box(-30, -24, 30, -3, 1)),
            solid("dark", box(-35, -4, 35, 19, 1)),
            solid(STONE, box(-41, 19, 41, 43, 1)),
            line("#15111f44", "M-23,-26L23,-26M-28,-6L28,-6M-32,15L32,15M-38,38L38,38", 6),
            glow("ember", 0, -30, 72),
        ],
        shutter: [
            flat("#15111fcc", box(-46, -46, 46, 46, 4)),
            limb("iron", "M-26,-41L-26,42M0,-41L0,42M26,-41L26,42M-41,-18L41,-18M-41,18L41,18", 5),
        ],
    },
};
