/** Choosing a room's set-up and a player's loadout. Each control writes into the given picks. */
import type { Entry, Lockable, Pack, Party, Picks, Rules } from "@riposte/client";
import { choices, menu, type Option } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { partyPicture } from "../art/parties.ts";
import { type Holder, lockOn } from "../character/locks.ts";
import { canBeHard, capitalised, dotted, entriesAt, levelsOf } from "../words.ts";

const SIDE_BY_SIDE_MAX = 6;

type Pick = string | number | undefined;

const optionOf = ({ id, name }: Entry): Option<Pick> => ({ value: id, label: name });
const RANDOM: Option<Pick> = { value: undefined, label: "Random" };
const FURTHEST: Option<Pick> = { value: undefined, label: "The furthest so far" };

function lockableOptions(holder: Holder, rules: Rules, entries: Lockable[]): Option<Pick>[] {
    return entries.map((entry) => {
        const needs = lockOn(holder, rules, entry);
        return { value: entry.id, label: dotted(entry.name, needs), disabled: !!needs };
    });
}

function picker(name: string, options: Option<Pick>[], picks: Picks, onChange?: () => void): Child {
    if (options.filter((option) => option.value !== undefined).length < 2) return undefined;
    const control = options.length > SIDE_BY_SIDE_MAX ? menu : choices;
    return control(capitalised(name), options, picks[name] ?? options[0]?.value, (value) => {
        if (value === undefined) delete picks[name];
        else picks[name] = value;
        onChange?.();
    });
}

const partyOptions = (pack: Pack, indexes: number[]): Option<Pick>[] => [
    { ...RANDOM, picture: h("span", { class: "thumbnail dice", "aria-hidden": true }, "?") },
    ...entriesAt(pack.parties, indexes).map((party: Party) => ({
        ...optionOf(party),
        picture: partyPicture(pack, party),
    })),
];

export const difficultyOptions = ["normal", "hard"].map((value) => ({
    value,
    label: capitalised(value),
}));

export const hunterOptions = ({ min_players, max_players }: Rules) =>
    Array.from({ length: max_players - min_players + 1 }, (_, more) => ({
        value: min_players + more,
        label: `${min_players + more}`,
    }));

export function setupPickers(holder: Holder, rules: Rules, setup: Picks): Child {
    const { pack } = holder;
    if (rules.mode === "battle") return picker("enemies", partyOptions(pack, rules.enemies), setup);
    if (rules.mode !== "puzzle") return undefined;
    const levels = levelsOf(pack, rules);
    const unpicked = rules.in_order ? FURTHEST : RANDOM;
    return [
        picker("level", [unpicked, ...lockableOptions(holder, rules, levels)], setup),
        levels.some((level) => canBeHard(pack, level)) &&
            picker("difficulty", difficultyOptions, setup),
        picker("hunters", hunterOptions(rules), setup),
    ];
}

export function partyPicker(pack: Pack, rules: Rules, loadout: Picks, onChange?: () => void) {
    if (rules.mode !== "battle") return undefined;
    return picker("party", partyOptions(pack, rules.parties), loadout, onChange);
}

/** The weapon to begin with, of those that the body carries. */
export function weaponPicker(holder: Holder, rules: Rules, loadout: Picks, onChange?: () => void) {
    if (rules.mode !== "arena") return undefined;
    const { pack } = holder;
    const weapons = entriesAt(pack.weapons, pack.bodies[rules.body]?.weapons);
    return picker("weapon", lockableOptions(holder, rules, weapons), loadout, onChange);
}
