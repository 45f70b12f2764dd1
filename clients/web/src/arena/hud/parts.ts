/** Small pieces that the panels share. They are written to in every frame, and change rarely. */
import type { Pose } from "@riposte/client";
import { type Child, fill, h } from "../../kit/dom.ts";
import type { Sides } from "../common/sides.ts";

const keys = new WeakMap<Element, string>();

/** Fills an element anew only when `key` differs from last time. */
export function refill(element: Element, key: unknown, children: () => Child): void {
    const text = JSON.stringify(key) ?? "";
    if (keys.get(element) === text) return;
    keys.set(element, text);
    fill(element, children());
}

export function write(element: Element, text: string | number): void {
    refill(element, text, () => text);
}

export function setVariable({ style }: HTMLElement, name: string, value: string | number): void {
    const text = typeof value === "number" ? value.toFixed(3) : value;
    if (style.getPropertyValue(name) !== text) style.setProperty(name, text);
}

export function nameOf(body: Pose, sides: Sides): HTMLElement {
    const color = body.seat < 0 ? undefined : sides.colour(body).getStyle();
    return h("span", { class: "name", style: { color } }, sides.name(body));
}

/** A bar whose loss lingers for a moment. It is filled to `--value`. */
export function bar(kind: string, ...children: Child[]): HTMLElement {
    return h("div", `arena-bar ${kind}`, children);
}
