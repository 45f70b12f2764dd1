/** What a character has, and what that leaves locked. The server has the last word. */
import type { Amount, Character, Goods, Lockable, Pack, Rules } from "@riposte/client";
import { h } from "../../kit/dom.ts";
import { describeNeeds } from "../../kit/goods.ts";
import { icon } from "../../kit/icons.ts";

export interface Holder {
    pack: Pack;
    character?: Character;
}

export const heldOf = ({ character }: Holder, goods: Goods | undefined) =>
    character?.goods.find((held) => held.goods === goods?.id);

export const countOf = (holder: Holder, goods: Goods | undefined) =>
    heldOf(holder, goods)?.count ?? 0;

export const lacks = (holder: Holder, { goods, count }: Amount) =>
    countOf(holder, holder.pack.goods[goods]) < count;

/** What the character still needs for an entry, in words; or nothing. */
export function needsFor(holder: Holder, entry: Lockable | undefined): string | undefined {
    const { pack, character } = holder;
    if (!character || !entry?.requires) return undefined;
    const level = entry.requires.level > character.level ? entry.requires.level : 0;
    const goods = entry.requires.goods.filter((amount) => lacks(holder, amount));
    return level || goods.length ? describeNeeds(pack, { level, goods }) : undefined;
}

export const mapOf = (pack: Pack, rules: Rules) =>
    rules.mode === "arena" ? pack.maps[rules.map] : undefined;

/** The same for a rule set and its map, and then for a level or a weapon under it. */
export function lockOn(holder: Holder, rules: Rules, pick?: Lockable): string | undefined {
    if (!rules.characters) return undefined;
    return [rules, mapOf(holder.pack, rules), pick]
        .map((entry) => needsFor(holder, entry))
        .find(Boolean);
}

export const lockNote = (needs: string | undefined) =>
    needs && h("span", "note needs", icon("lock"), " ", needs);
