/** The things that a character wears and carries. */
import type { Goods, Pack } from "@riposte/client";
import { badge, button } from "../../kit/controls.ts";
import { h } from "../../kit/dom.ts";
import { goodsIcon } from "../../kit/goods.ts";
import { capitalised, dotted, figure, metaText } from "../words.ts";
import { describeBonus } from "./growth.ts";
import { type Holder, heldOf, lockNote, needsFor } from "./locks.ts";

export const aboutGoods = (pack: Pack, goods: Goods) =>
    dotted(
        goods.weapon !== null && `Wields ${pack.weapons[goods.weapon]?.name}`,
        describeBonus(goods.bonus),
        metaText(goods, "about"),
    );

export const vacantSlot = (slot: string) =>
    h("div", "item vacant", h("span", "label", capitalised(slot)), "Nothing");

export function belonging(holder: Holder, goods: Goods, wear: (isWorn: boolean) => Promise<void>) {
    const { count = 0, equipped = false } = heldOf(holder, goods) ?? {};
    const needs = needsFor(holder, goods);
    const canWear = goods.kind === "equipment" && !needs;
    return h(
        "article",
        { class: `item ${equipped ? "own" : ""}`, "aria-label": goods.name },
        goodsIcon(goods),
        h(
            "div",
            "words",
            goods.slot && h("p", "label", capitalised(goods.slot)),
            h("strong", {}, goods.name),
            h("p", "note", aboutGoods(holder.pack, goods)),
            lockNote(needs),
        ),
        goods.max > 1 && badge(`×${figure(count)}`),
        canWear && button(equipped ? "Take off" : "Wear", () => wear(!equipped)),
    );
}
