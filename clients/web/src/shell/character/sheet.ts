/** The player's character: as a screen, as a dialog between matches, and at a glance. */
import type { Character, Goods } from "@riposte/client";
import { redraw, row } from "../../kit/controls.ts";
import { openDialog } from "../../kit/dialog.ts";
import { type Child, h } from "../../kit/dom.ts";
import { until } from "../../kit/lifetime.ts";
import { nothing } from "../../kit/loading.ts";
import { complain } from "../../kit/toasts.ts";
import type { Screen, View } from "../app.ts";
import { page } from "../lobby/frame.ts";
import { belonging, vacantSlot } from "./belongings.ts";
import { describeBonus, growth, purse } from "./growth.ts";
import { heldOf } from "./locks.ts";
import { offerRow } from "./shop.ts";

const part = (title: string, rows: Child[]) =>
    rows.length > 0 &&
    h(
        "section",
        { class: "stack", "aria-label": title },
        h("h3", {}, title),
        h("div", "list", rows),
    );

function contents(view: View, character: Character, show: (changed: Character) => void): Child {
    const { client, pack, sound } = view;
    const holder = { pack, character };
    const item = (goods: Goods) =>
        belonging(holder, goods, async (isWorn) => show(await client.equip(goods, isWorn)));
    const isWorn = (goods: Goods) => heldOf(holder, goods)?.equipped;
    const slots = [...new Set(pack.goods.map(({ slot }) => slot))].filter(Boolean).map((slot) => {
        const worn = pack.goods.find((goods) => goods.slot === slot && isWorn(goods));
        return worn ? item(worn) : vacantSlot(slot);
    });
    const things = pack.goods.filter(({ kind }) => kind !== "currency" && kind !== "experience");
    const carried = things.filter((goods) => heldOf(holder, goods)?.count && !isWorn(goods));
    const emptyHanded = things.length ? [h("div", "item vacant", "Nothing")] : [];
    const offers = pack.shop.map((offer) =>
        offerRow(holder, offer, async () => {
            show(await client.buy(offer));
            sound.jingle([88, 95], 0.06, { volume: 0.12 });
        }),
    );
    return [
        h(
            "div",
            "standing panel",
            growth(pack, character),
            row(purse(pack, character)),
            h("p", "note bonus", describeBonus(character.bonus)),
        ),
        part("Equipment", slots),
        part("Inventory", carried.length ? carried.map(item) : emptyHanded),
        part("Shop", offers),
    ];
}

/** It follows changes that are made elsewhere too, until the signal aborts. */
function sheet(view: View, first: Character, signal: AbortSignal): HTMLElement {
    const { client } = view;
    const element = h("div", "sheet");
    let shown = "";
    const show = (character: Character) => {
        // A purchase is told of twice, and a second drawing could swallow a click.
        if (JSON.stringify(character) !== shown) redraw(element, contents(view, character, show));
        shown = JSON.stringify(character);
    };
    show(first);
    until(
        signal,
        client.on("progress", ({ goods }) => goods && client.character().then(show, complain)),
    );
    return element;
}

export const characterScreen: Screen = (view) =>
    page(
        "Character",
        undefined,
        view.character
            ? sheet(view, view.character, view.signal)
            : nothing("This game has no characters."),
    );

export async function openCharacter(view: View): Promise<void> {
    const character = await view.client.character();
    if (view.signal.aborted) return;
    const open = new AbortController();
    const dialog = openDialog("Character", sheet(view, character, open.signal));
    dialog.classList.add("broad");
    dialog.addEventListener("close", () => open.abort());
}

export const glimpse = ({ pack, character }: View) =>
    character &&
    h(
        "section",
        { class: "standing panel", "aria-label": "Your character" },
        growth(pack, character),
        row(purse(pack, character)),
        h("a", { class: "button", href: "#character" }, pack.shop.length ? "Bag and shop" : "Bag"),
    );
