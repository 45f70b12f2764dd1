/** The strip of coming turns. A token slides to its new place when the order changes. */
import type { Battle, State } from "@riposte/client";
import { h } from "../kit/dom.ts";
import { copyOf } from "../turns/widgets.ts";
import type { Actor } from "./actor.ts";
import type { Field } from "./field.ts";

/** The fighters' ids, from the present turn on. */
export function comingTurns(state: State<Battle>): number[] {
    const turns = state.all("turn").sort((a, b) => a.place - b.place);
    return turns.map(({ fighter }) => fighter);
}

export class Order {
    readonly #list = h("ol", { "aria-label": "Turn order" });
    readonly #caption = h("span", "label name");
    readonly element = h("div", "battle-order", this.#caption, this.#list);
    #tokens: { actor: Actor; element: HTMLElement }[] = [];

    constructor(private field: Field) {}

    /** With a `choice`, this is what would follow it. */
    show(ids: number[], choice?: string): void {
        const actors = ids.flatMap((id) => this.field.actor(id) ?? []);
        const spare = this.#tokens;
        this.#tokens = actors.map((actor) => {
            const index = spare.findIndex((token) => token.actor === actor);
            return spare.splice(index, index < 0 ? 0 : 1)[0] ?? this.#newToken(actor);
        });
        for (const { element } of spare) element.remove();
        for (const [place, { actor, element }] of this.#tokens.entries()) {
            element.style.setProperty("--place", `${place}`);
            element.setAttribute("aria-posinset", `${place + 1}`);
            element.classList.toggle("own", actor === actors[0]);
        }
        this.#caption.textContent = choice ? `Turns after ${choice}` : "Turn order";
        this.element.classList.toggle("preview", !!choice);
        this.markAimed();
    }

    /** Events tell only whose turn it is, so until the state is shown the strip just moves up. */
    advance({ id }: Actor): void {
        const rest = this.#ids.slice(1);
        const next = rest.indexOf(id);
        this.show([id, ...rest.filter((_, place) => place !== next)]);
    }

    remove(fallen: Actor): void {
        this.show(this.#ids.filter((id, place) => !place || id !== fallen.id));
    }

    markAimed(): void {
        for (const { actor, element } of this.#tokens)
            element.classList.toggle("aimed", this.field.aimed.includes(actor));
    }

    get #ids(): number[] {
        return this.#tokens.map(({ actor }) => actor.id);
    }

    #newToken(actor: Actor) {
        const options = {
            class: actor.facing > 0 ? "near" : "far",
            "aria-label": actor.name,
            title: actor.name,
        };
        const element = h(
            "li",
            options,
            copyOf(actor.portrait),
            actor.letter && h("b", {}, actor.letter),
        );
        this.#list.append(element);
        return { actor, element };
    }
}
