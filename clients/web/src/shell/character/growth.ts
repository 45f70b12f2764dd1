/** A character's level, and how far it is from the next. */
import type { Bonus, Character, Pack } from "@riposte/client";
import { meter } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { goodsTag } from "../../kit/goods.ts";
import { dotted, figure, signed } from "../words.ts";
import { countOf } from "./locks.ts";

export const levelTitle = (pack: Pack, level: number) =>
    dotted(`Level ${level}`, pack.experience_levels[level - 1]?.name);

export const describeBonus = (bonus: Bonus | null) =>
    dotted(...Object.entries(bonus ?? {}).map(([part, by]) => by && `${signed(by)}% ${part}`));

/** Nothing, in a pack without experience levels. */
export function growth(
    pack: Pack,
    { level, experience }: Pick<Character, "level" | "experience">,
): Child {
    const [present, next] = [pack.experience_levels[level - 1], pack.experience_levels[level]];
    if (!present) return undefined;
    const unit = pack.goods.find(({ kind }) => kind === "experience")?.name;
    const share = next
        ? (experience - present.experience) / (next.experience - present.experience)
        : 1;
    const reached = figure(experience) + (next ? ` / ${figure(next.experience)}` : "");
    return h(
        "div",
        "growth",
        h("strong", "display", levelTitle(pack, level)),
        h("span", "note", `${unit} ${reached}`),
        meter(share),
    );
}

/** Its money, and its experience if that has no levels to show it. */
export const purse = (pack: Pack, character: Character) =>
    pack.goods
        .filter(
            ({ kind }) =>
                kind === "currency" || (kind === "experience" && !pack.experience_levels.length),
        )
        .map((goods) => goodsTag(goods, figure(countOf({ pack, character }, goods))));
