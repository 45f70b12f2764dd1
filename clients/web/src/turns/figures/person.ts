/** The body that everyone with two arms and two legs is dressed on. */
import { flat, limb, line, oval, type Paint, placed, type Shape, solid } from "../shapes.ts";
import { type Gear, type Model, type Part, part } from "./rig.ts";

export interface Outfit {
    /** What hangs behind, and stirs. */
    cape?: Shape[];
    body: Shape[];
    head: Shape[];
    /** Left off for a costume's. */
    hat?: Shape[];
    sleeves: Paint;
    hands?: Paint;
    /** Trousers and boots. Under a robe, only the toes show. */
    legs: [Paint, Paint];
    /** In the other hand, which is at the origin. */
    carried?: Shape[];
    girth?: number;
}

export const FACE = solid("skin", oval(3, -75, 17, 16));
export const EYES = [
    flat("ink", oval(6, -72, 1.9, 3.1) + oval(15, -72, 1.7, 3)),
    flat("white", oval(6.5, -73.3, 0.7) + oval(15.4, -73.3, 0.7)),
];
export const FROWN = line("ink", "M2,-78L9,-76M13,-76L18,-78", 1.4);
export const SMILE = line("#a8604f", "M8,-65Q11,-63 13,-65", 1.1);
export const TUNIC = "M-12,-59Q1,-63 13,-59L12,-40L16,-25Q0,-20 -16,-25L-12,-40Z";
export const ROBE = "M-11,-60Q1,-63 12,-60L12,-40L20,-5Q0,1 -22,-5L-12,-40Z";

export function belt(paint: Paint): Shape[] {
    return [limb(paint, "M-11,-38Q0,-35 11,-38", 3), solid("gold", oval(4, -36.5, 2.6))];
}

export function hair(paint: Paint): Shape {
    return solid(
        paint,
        "M-11,-63Q-22,-80 -9,-91Q5,-99 17,-89Q24,-83 21,-77L15,-83L11,-78L6,-84L0,-77L-3,-81L-6,-72Z",
    );
}

/** Where a hat sits on the usual head. */
export function worn(hat: Shape[]): Shape[] {
    return placed(hat, 2, -84, -4);
}

function dress(outfit: Outfit, { weapon, hat }: Gear): Part[] {
    const { sleeves, hands = "skin", girth = 8 } = outfit;
    const [trousers, boots] = outfit.legs;
    const leg = (hip: number, heel: number) => [
        limb(trousers, `M${hip},-28L${heel},-10`, girth),
        placed([solid(boots, "M-5,-13L5,-13L5,-7Q12,-6 12,0L-5,0Z")], heel, 0, 0, 0.5 + girth / 16),
    ];
    const held = (x: number, y: number, turn: number) =>
        placed(weapon.shapes, x, y, weapon.tilt + turn);
    const fist = (x: number, y: number) => solid(hands, oval(x, y, 2 + girth / 3.5));
    return [
        part("tail", -6, -59, outfit.cape ?? []),
        part("leg", 6, -28, ...leg(6, 9)),
        part("offLeg", -6, -28, ...leg(-6, -10)),
        part(
            "arm",
            10,
            -54,
            limb(sleeves, "M10,-54Q15,-41 27,-41", girth - 1),
            held(28, -41, 0),
            fist(28, -41),
        ),
        part("body", 0, -30, outfit.body),
        part("head", 2, -60, outfit.head, hat ? worn(hat) : (outfit.hat ?? [])),
        part(
            "offArm",
            -11,
            -54,
            limb(sleeves, "M-11,-54Q-22,-44 -15,-35", girth - 1),
            weapon.paired ? held(-14, -34, 45) : [],
            fist(-14, -34),
            weapon.paired ? [] : placed(outfit.carried ?? [], -14, -34),
        ),
    ];
}

export function person(height: number, weapon: string, outfit: Outfit): Model {
    return { parts: (gear) => dress(outfit, gear), face: [4, -77, 25], height, weapon };
}
