/** Choosing a room's set-up and a player's loadout. Each control writes into the given picks. */
import type { Entry, Pack, Party, Picks, Rules } from "@riposte/client";
import { choices, menu, type Option } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { partyPicture } from "../art/parties.ts";
import { capitalised, entriesAt, levelsOf } from "../words.ts";

const SIDE_BY_SIDE_MAX = 6;

type Pick = string | number | undefined;

const optionOf = ({ id, name }: Entry): Option<Pick> => ({ value: id, label: name });
const RANDOM: Option<Pick> = { value: undefined, label: "Random" };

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

export function setupPickers(pack: Pack, rules: Rules, setup: Picks): Child {
    if (rules.mode === "battle") return picker("enemies", partyOptions(pack, rules.enemies), setup);
    if (rules.mode !== "puzzle") return undefined;
    return [
        picker("level", [RANDOM, ...levelsOf(pack, rules).map(optionOf)], setup),
        picker("difficulty", difficultyOptions, setup),
        picker("hunters", hunterOptions(rules), setup),
    ];
}

export function partyPicker(pack: Pack, rules: Rules, loadout: Picks, onChange?: () => void) {
    if (rules.mode !== "battle") return undefined;
    return picker("party", partyOptions(pack, rules.parties), loadout, onChange);
}

/** The weapon to begin with, of those that the body carries. */
export function weaponPicker(pack: Pack, rules: Rules, loadout: Picks, onChange?: () => void) {
    if (rules.mode !== "arena") return undefined;
    const weapons = entriesAt(pack.weapons, pack.bodies[rules.body]?.weapons);
    return picker("weapon", weapons.map(optionOf), loadout, onChange);
}
