/** A canvas that is drawn on in CSS pixels, and is as sharp as the screen. */
import { h } from "../kit/dom.ts";
import { until } from "../kit/lifetime.ts";
import { type Pen, stillPen } from "./shapes.ts";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The player has asked for nothing to dash, shake or fly. */
export const isCalm = () => calm.matches;

export class Surface {
    readonly canvas = h("canvas", "turns-surface");
    readonly pen: Pen;
    width = 0;
    height = 0;
    density = 1;

    constructor(use: "still" | "moving") {
        this.pen = use === "still" ? stillPen(this.canvas) : (this.canvas.getContext("2d") as Pen);
    }

    resize(width: number, height: number): void {
        [this.width, this.height] = [width, height];
        this.density = Math.min(devicePixelRatio, 2);
        this.canvas.width = Math.max(1, Math.round(width * this.density));
        this.canvas.height = Math.max(1, Math.round(height * this.density));
        this.clear();
    }

    clear(): void {
        this.pen.setTransform(this.density, 0, 0, this.density, 0, 0);
        this.pen.clearRect(0, 0, this.width, this.height);
        this.pen.lineCap = this.pen.lineJoin = "round";
    }
}

export function onResize(element: Element, listener: () => void, signal: AbortSignal): void {
    const observer = new ResizeObserver(listener);
    observer.observe(element);
    until(signal, () => observer.disconnect());
}

/** Scenery is drawn by chance, and must come out the same each time. */
export function dice(seed: number): () => number {
    let state = seed >>> 0;
    return () => {
        state = (state + 0x9e3779b9) | 0;
        let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
        bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
        return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
    };
}

export function fillPath(pen: Pen, style: string | CanvasGradient, path: string): void {
    pen.fillStyle = style;
    pen.fill(new Path2D(path));
}

export function strokePath(pen: Pen, style: string, width: number, path: string): void {
    pen.strokeStyle = style;
    pen.lineWidth = width;
    pen.stroke(new Path2D(path));
}
