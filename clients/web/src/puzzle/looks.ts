/** How pieces look, and what is said of them, with or without `meta`. */
import type { Costume, Level, PieceType, PuzzleRoom } from "@riposte/client";
import { type Figure, MODELS } from "../turns/figures/figure.ts";
import { colourOf, figureOf, lookUp, modelOf, ownColour, textOf } from "../turns/looks.ts";
import { Sprite } from "../turns/shapes.ts";
import { PROPS, type Prop } from "./props.ts";

export type Look = { colour: string; costume?: Costume } & (
    | { figure: Figure }
    | { figure?: undefined; prop: Prop; sprite: Sprite; shutter?: Sprite }
);

const BEHAVIOURS: Record<PieceType["behaviour"], [shape: string, about: string, colour?: string]> =
    {
        hunter: ["hunter", "Strikes what it steps into.", "#4f8fe0"],
        patroller: ["golem", "Keeps to its route."],
        rat: ["rat", "Comes for the nearest hunter."],
        boss: ["ogre", "Strikes along its sides."],
        dynamite: ["dynamite", "Light it, and stand clear.", "#e5533c"],
        weak_wall: ["rubble", "A blast breaks it.", "#8a7f70"],
        block: ["crate", "Can be pushed.", "#c8954a"],
        key: ["key", "Opens one door."],
        door: ["door", "Is shut."],
        switch: ["plate", "Is down under a weight."],
        exit: ["stairs", "The way out.", "#f4f1e8"],
        marker: ["mark", "Something may happen here."],
    };

export const GOALS: Record<Level["goal"], string> = {
    exit: "Reach the exit",
    monsters: "Defeat every monster",
    both: "Defeat every monster, then leave",
    switches: "Hold down every switch",
    trigger: "Find out what solves it",
};

/** Of the hunters after the first, whose colour is the pack's. */
const SEAT_COLOURS = [undefined, "#e0604f", "#4fae6c", "#b07fe8"];

export function aboutPiece({ pack }: PuzzleRoom, type: PieceType): string {
    const opener = pack.pieces[type.opened_by ?? -1];
    return (
        textOf(type, "about") ?? (opener ? `Needs: ${opener.name}.` : BEHAVIOURS[type.behaviour][1])
    );
}

export function pieceLook(
    { pack }: PuzzleRoom,
    type: PieceType,
    seat: number,
    costume?: Costume,
): Look {
    const [usual, , usualColour] = BEHAVIOURS[type.behaviour];
    // Without colours of their own, a door matches what opens it.
    const opener = pack.pieces[type.opened_by ?? -1];
    const colour = SEAT_COLOURS[seat] ?? ownColour(type) ?? usualColour ?? colourOf(opener ?? type);
    const named = textOf(type, "shape");
    const prop =
        lookUp(PROPS, named) ??
        (lookUp(MODELS, named)
            ? undefined
            : PROPS[type.behaviour === "door" && opener?.behaviour !== "key" ? "gate" : usual]);
    if (!prop) {
        return {
            colour,
            costume,
            figure: figureOf(type, modelOf(type, "shape", usual), costume, colour),
        };
    }
    const dye = { colour, trim: colour };
    const shutter = prop.shutter && new Sprite(prop.shutter, dye);
    return { colour, costume, prop, sprite: new Sprite(prop.shapes, dye), shutter };
}
