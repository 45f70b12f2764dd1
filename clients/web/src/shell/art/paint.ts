/** What the drawings share. */
import type { Entry } from "@riposte/client";
import { type Child, type Options, svg } from "../../kit/dom.ts";

/** A pack's `meta` may hold anything. */
export function colourOf(entry: Pick<Entry, "meta"> | undefined, key: string, usual: string) {
    const value = entry?.meta[key];
    return typeof value === "string" && CSS.supports("color", value) ? value : usual;
}

export const darker = (colour: string, percent: number) =>
    `color-mix(in srgb, ${colour}, #0c0e18 ${percent}%)`;

export const shape = (d: string, fill: string, others: Options = {}) =>
    svg("path", { d, style: { fill }, ...others });

export const stroke = (d: string, colour: string, width: number) =>
    svg("path", {
        d,
        fill: "none",
        "stroke-width": width,
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
        style: { stroke: colour },
    });

export const disc = (cx: number, cy: number, r: number, fill: string, others: Options = {}) =>
    svg("circle", { cx, cy, r, style: { fill }, ...others });

export const group = (transform: string, ...children: Child[]) => svg("g", { transform }, children);

export const drawing = (viewBox: string, options: Options, ...children: Child[]) =>
    svg("svg", { viewBox, "aria-hidden": true, ...options }, children);
