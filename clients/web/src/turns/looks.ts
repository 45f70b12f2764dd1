/** How a pack's entries look: by their `meta` where that makes sense, and otherwise by a guess. */
import type { Costume, Entry, Pack, Roster } from "@riposte/client";
import { parseColour } from "./colour.ts";
import { Figure, MODELS } from "./figures/figure.ts";
import { HATS, UNARMED, WEAPONS } from "./figures/gear.ts";
import type { Model } from "./figures/rig.ts";

const COLOURS = ["#4f8fe0", "#d1603d", "#5fa86a", "#a070d8", "#d9a441", "#3fb0ad", "#cf5f8f"];
const GOLD = "#f3c24b";

export function hashOf(text: string): number {
    let hash = 7;
    for (const letter of text) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
    return hash;
}

/** Always the same one for an id. */
export function pickFor<Option>({ id }: Entry, options: readonly Option[]): Option {
    return options[hashOf(id) % options.length] as Option;
}

export function textOf(entry: Entry | null | undefined, key: string): string | undefined {
    const value = entry?.meta[key];
    return typeof value === "string" ? value : undefined;
}

/** What a key names in a table, if anything. */
export function lookUp<Value>(
    table: Record<string, Value>,
    name: string | undefined,
): Value | undefined {
    return name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
}

export function ownColour(entry: Entry | null | undefined, key = "colour"): string | undefined {
    const text = textOf(entry, key);
    return text === undefined ? undefined : parseColour(text);
}

export function colourOf(entry: Entry): string {
    return ownColour(entry) ?? pickFor(entry, COLOURS);
}

const SYNONYMS: Record<string, string> = {
    wolf: "hound",
    dog: "hound",
    mouse: "rat",
    goblin: "raider",
    orc: "raider",
    troll: "ogre",
    giant: "ogre",
    ghost: "wisp",
    wizard: "mage",
    witch: "enchanter",
    archer: "ranger",
    thief: "rogue",
    priest: "cleric",
};

/** The model that `key` names, or that the id does, as in `cave_spider`, or else `fallback`. */
export function modelOf(entry: Entry, key: string, fallback: string): Model {
    const words = entry.id.split(/[_-]/).reverse();
    const names = [textOf(entry, key), entry.id, ...words, fallback];
    const models = names.map((name) => lookUp(MODELS, lookUp(SYNONYMS, name) ?? name));
    return models.find(Boolean) as Model;
}

export function figureOf(entry: Entry, model: Model, costume?: Costume, colour?: string): Figure {
    const dye = {
        colour: ownColour(costume) ?? colour ?? colourOf(entry),
        trim: ownColour(costume, "trim") ?? ownColour(entry, "trim") ?? GOLD,
    };
    const weapon = lookUp(WEAPONS, textOf(entry, "weapon")) ?? lookUp(WEAPONS, model.weapon);
    const hat = lookUp(HATS, textOf(costume, "hat") ?? textOf(entry, "hat"));
    return new Figure(model, dye, { weapon: weapon ?? UNARMED, hat });
}

export function playerAt({ roster }: { roster: Roster }, seat: number) {
    return roster.players.find((player) => player.seat === seat);
}

export function costumeAt(room: { pack: Pack; roster: Roster }, seat: number): Costume | undefined {
    const worn = playerAt(room, seat)?.costume;
    return room.pack.costumes.find(({ id }) => id === worn);
}
