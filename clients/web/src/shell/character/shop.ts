/** The pack's offers, and why one cannot be taken. */
import type { Amount, Goods, Offer } from "@riposte/client";
import { button } from "../../kit/controls.ts";
import { h } from "../../kit/dom.ts";
import { goodsIcon, goodsTag } from "../../kit/goods.ts";
import { figure, metaText } from "../words.ts";
import { aboutGoods } from "./belongings.ts";
import { countOf, type Holder, lacks, lockNote, needsFor } from "./locks.ts";

export function offerRow(holder: Holder, offer: Offer, buy: () => Promise<void>): HTMLElement {
    const { pack } = holder;
    const goodsOf = ({ goods }: Amount) => pack.goods[goods] as Goods;
    const isMoney = (amount: Amount) => goodsOf(amount).kind === "currency";
    const tags = (amounts: Amount[]) =>
        amounts.map((amount) => goodsTag(goodsOf(amount), figure(amount.count)));

    const isSale = offer.gives.every(isMoney) && !offer.costs.every(isMoney);
    const subject = goodsOf((isSale ? offer.costs : offer.gives)[0] as Amount);
    const isFull = offer.gives.some(
        (amount) => countOf(holder, goodsOf(amount)) + amount.count > goodsOf(amount).max,
    );
    // Its name says all that it gives.
    const isPlain =
        !isSale &&
        offer.name === subject.name &&
        offer.gives.length === 1 &&
        offer.gives[0]?.count === 1;
    const needs = needsFor(holder, offer);
    const fullLabel = subject.max === 1 ? "Owned" : "Full";
    const deal = button(isFull ? fullLabel : isSale ? "Sell" : "Buy", buy);
    deal.disabled = isFull || !!needs || offer.costs.some((amount) => lacks(holder, amount));
    deal.classList.toggle("primary", !deal.disabled);
    return h(
        "article",
        { class: "item", "aria-label": offer.name },
        goodsIcon(subject),
        h(
            "div",
            "words",
            h("strong", {}, offer.name),
            h("p", "note", metaText(offer, "about") ?? aboutGoods(pack, subject)),
            h(
                "p",
                "terms",
                tags(offer.costs),
                !isPlain && [h("span", "muted", "for"), tags(offer.gives)],
            ),
            lockNote(needs),
        ),
        deal,
    );
}
