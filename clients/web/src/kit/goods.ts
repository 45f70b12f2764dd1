/** How goods look, and what is said of amounts and requirements. */
import type { Amount, Goods, Pack, Requirement } from "@riposte/client";
import { type Child, h } from "./dom.ts";
import { type Icon, icon } from "./icons.ts";

// biome-ignore format: a list of words
const PICTURES: Icon[] = [
    "bag", "bone", "book", "coin", "crown", "flask", "gem", "heart", "key", "shield", "star",
    "sword", "trophy",
];

const USUAL: Record<Goods["kind"], [picture: Icon, colour: string]> = {
    item: ["bag", "var(--text)"],
    equipment: ["shield", "var(--energy)"],
    currency: ["coin", "var(--gold)"],
    unlock: ["key", "var(--good)"],
    experience: ["star", "var(--magic)"],
};

export function goodsIcon({ kind, weapon, meta }: Goods): HTMLElement {
    const [usual, usualColour] = USUAL[kind];
    const picture =
        PICTURES.find((name) => name === meta.icon) ?? (weapon === null ? usual : "sword");
    const isColour = typeof meta.colour === "string" && CSS.supports("color", meta.colour);
    const color = isColour ? `${meta.colour}` : usualColour;
    return h("span", { class: "emblem", style: { color } }, icon(picture));
}

export const goodsTag = (goods: Goods, amount: Child) =>
    h("span", "tag", goodsIcon(goods), h("b", {}, amount), " ", h("span", "name", goods.name));

/** Such as "Needs level 2, Crypt key and Stars ×3". */
export function describeNeeds(pack: Pack, { level, goods }: Requirement): string {
    const named = ({ goods, count }: Amount) => {
        const { name, max } = pack.goods[goods] as Goods;
        return max === 1 ? name : `${name} ×${count}`;
    };
    const needs = [...(level ? [`level ${level}`] : []), ...goods.map(named)];
    return `Needs ${new Intl.ListFormat("en-GB").format(needs)}`;
}
