/** What a match's triggers have to show, in any mode: signals, variables and spoils. */
import type { Arena, Entity, Signal } from "@riposte/client";
import { fill, h } from "./dom.ts";
import { goodsTag } from "./goods.ts";
import { signed } from "./numbers.ts";

const SIGNALS_MAX = 3;

/** Every mode's schema has these alike. */
interface Scripted {
    all(kind: "variable"): Entity<Arena, "variable">[];
    all(kind: "spoils"): Entity<Arena, "spoils">[];
}

export class Chronicle {
    readonly signals = h("div", { class: "signals", role: "log" });
    readonly tallies = h("div", "tallies");
    /** An entity that has not changed is the same object, and keeps its element. */
    #tags = new Map<object, HTMLElement>();

    /** The spoils are those of one seat. */
    show(state: Scripted, seat: number): void {
        const spoils = state.all("spoils").filter((each) => each.seat === seat && each.count);
        const shown = [...state.all("variable"), ...spoils];
        const before = this.#tags;
        if (shown.length === before.size && shown.every((each) => before.has(each))) return;
        this.#tags = new Map(shown.map((each) => [each, before.get(each) ?? tagOf(each)]));
        fill(this.tallies, [...this.#tags.values()]);
    }

    /** One that is showing already begins its time again. */
    tell({ id, name }: Signal): void {
        const lines = [...this.signals.children] as HTMLElement[];
        const others = lines.filter(({ dataset }) => dataset.signal !== id).slice(1 - SIGNALS_MAX);
        for (const old of lines) if (!others.includes(old)) old.remove();
        const line = h("p", { "data-signal": id }, name);
        line.onanimationend = () => line.remove();
        this.signals.append(line);
    }
}

function tagOf(tally: Entity<Arena, "variable" | "spoils">): HTMLElement {
    if (tally.kind === "spoils") return goodsTag(tally.goods, signed(tally.count));
    return h("span", "tag", h("span", "name", tally.variable.name), " ", h("b", {}, tally.value));
}
