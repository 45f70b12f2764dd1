/** Flat vector art with an ink outline and one step of shade.
 *
 * A path has only the absolute commands M, L, Q, C and Z, and each point is written `x,y`. That is
 * what lets a path be moved and measured without parsing it. */
import { darken, fade, INK, lighten, WHITE } from "./colour.ts";

export type Pen = CanvasRenderingContext2D;

/** For a picture that is drawn once. This keeps it off the graphics card, which would first have to
 * compile a program for each kind of stroke. */
export function stillPen(canvas: HTMLCanvasElement): Pen {
    return canvas.getContext("2d", { willReadFrequently: true }) as Pen;
}

const MATERIALS = {
    ink: INK,
    white: WHITE,
    skin: "#f2c29b",
    steel: "#c5cfdd",
    iron: "#66708a",
    gold: "#f3c24b",
    wood: "#96623a",
    leather: "#6b452e",
    bone: "#efe8d2",
    red: "#dc3f45",
    pink: "#e8969c",
    ember: "#ffd65c",
};

/** The first five come from the pack, by way of a `Dye`. */
export type Paint =
    "main" | "dark" | "deep" | "light" | "trim" | keyof typeof MATERIALS | `#${string}`;

export interface Dye {
    colour: string;
    trim: string;
}

export interface Shape {
    style: "solid" | "flat" | "line" | "limb" | "glow";
    paint: Paint;
    path: string;
    width: number;
}

export const solid = (paint: Paint, path: string): Shape => ({
    style: "solid",
    paint,
    path,
    width: 0,
});

/** A marking, with neither outline nor shade. */
export const flat = (paint: Paint, path: string): Shape => ({
    ...solid(paint, path),
    style: "flat",
});

export const line = (paint: Paint, path: string, width = 1.6): Shape => ({
    style: "line",
    paint,
    path,
    width,
});

/** A thick stroke with an outline. */
export const limb = (paint: Paint, path: string, width: number): Shape => ({
    ...line(paint, path, width),
    style: "limb",
});

export const glow = (paint: Paint, x: number, y: number, radius: number): Shape => ({
    ...line(paint, `M${x},${y}`, radius * 2),
    style: "glow",
});

export function oval(x: number, y: number, across: number, down = across): string {
    const [left, right, top, bottom] = [x - across, x + across, y - down, y + down];
    const [dx, dy] = [across * 0.552, down * 0.552];
    return (
        `M${left},${y}C${left},${y - dy} ${x - dx},${top} ${x},${top}` +
        `C${x + dx},${top} ${right},${y - dy} ${right},${y}` +
        `C${right},${y + dy} ${x + dx},${bottom} ${x},${bottom}` +
        `C${x - dx},${bottom} ${left},${y + dy} ${left},${y}Z`
    );
}

export function box(left: number, top: number, right: number, bottom: number, round = 0): string {
    return (
        `M${left + round},${top}L${right - round},${top}Q${right},${top} ${right},${top + round}` +
        `L${right},${bottom - round}Q${right},${bottom} ${right - round},${bottom}` +
        `L${left + round},${bottom}Q${left},${bottom} ${left},${bottom - round}` +
        `L${left},${top + round}Q${left},${top} ${left + round},${top}Z`
    );
}

const POINT = /(-?[\d.]+(?:e-\d+)?),(-?[\d.]+(?:e-\d+)?)/g;

/** Scales and turns shapes about the origin, and then moves them. */
export function placed(shapes: Shape[], x: number, y: number, degrees = 0, scale = 1): Shape[] {
    const turn = (degrees * Math.PI) / 180;
    const [cos, sin] = [Math.cos(turn) * scale, Math.sin(turn) * scale];
    return shapes.map((shape) => ({
        ...shape,
        width: shape.width * scale,
        path: shape.path.replace(
            POINT,
            (_, u, v) =>
                `${(x + u * cos - v * sin).toFixed(2)},${(y + u * sin + v * cos).toFixed(2)}`,
        ),
    }));
}

function pointsOf({ path }: Shape): [number, number][] {
    return [...path.matchAll(POINT)].map(([, x, y]) => [Number(x), Number(y)]);
}

const OUTLINE = 1.5;

function colourOf(paint: Paint, { colour, trim }: Dye): string {
    const named: Record<string, string> = {
        ...MATERIALS,
        main: colour,
        dark: darken(colour, 0.35),
        deep: darken(colour, 0.65),
        light: lighten(colour, 0.45),
        trim,
    };
    return named[paint] ?? paint;
}

export function drawGlow(pen: Pen, x: number, y: number, radius: number, colour: string): void {
    const light = pen.createRadialGradient(x, y, 0, x, y, Math.max(radius, 0.01));
    light.addColorStop(0, fade(colour, 0.75));
    light.addColorStop(0.4, fade(colour, 0.28));
    light.addColorStop(1, fade(colour, 0));
    pen.fillStyle = light;
    pen.fillRect(x - radius, y - radius, radius * 2, radius * 2);
}

function drawShape(pen: Pen, shape: Shape, colour: string): void {
    const path = new Path2D(shape.path);
    const stroke = (style: string, width: number) => {
        pen.strokeStyle = style;
        pen.lineWidth = width;
        pen.stroke(path);
    };
    const fill = (style: string) => {
        pen.fillStyle = style;
        pen.fill(path);
    };
    pen.save();
    pen.lineCap = pen.lineJoin = "round";
    if (shape.style === "glow") {
        for (const [x, y] of pointsOf(shape)) drawGlow(pen, x, y, shape.width / 2, colour);
    } else if (shape.style === "flat") fill(colour);
    else if (shape.style === "line") stroke(colour, shape.width);
    else if (shape.style === "limb") {
        stroke(INK, shape.width + 2 * OUTLINE);
        stroke(darken(colour, 0.3), shape.width);
        pen.translate(shape.width * 0.12, -shape.width * 0.12);
        stroke(colour, shape.width * 0.62);
    } else {
        // The shape covers itself twice, shifted, which leaves a lit edge and a crescent of shade.
        stroke(INK, 2 * OUTLINE);
        fill(darken(colour, 0.3));
        pen.clip(path);
        pen.translate(2.4, -2);
        fill(lighten(colour, 0.4));
        pen.clip(path);
        pen.translate(-3.2, 3.2);
        fill(colour);
    }
    pen.restore();
}

/** Shapes that are drawn once for each size, and from then on only copied. */
export class Sprite {
    readonly #left: number;
    readonly #top: number;
    readonly #width: number;
    readonly #height: number;
    #canvas?: HTMLCanvasElement;
    #pixelsPerUnit = 0;

    constructor(
        private shapes: Shape[],
        private dye: Dye,
    ) {
        const corners = shapes.flatMap((shape) => {
            const reach = shape.width / 2 + 2 * OUTLINE;
            return pointsOf(shape).flatMap(([x, y]) => [
                { x: x - reach, y: y - reach },
                { x: x + reach, y: y + reach },
            ]);
        });
        const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
        [this.#left, this.#top] = [Math.min(...xs), Math.min(...ys)];
        this.#width = Math.max(...xs) - this.#left;
        this.#height = Math.max(...ys) - this.#top;
    }

    draw(pen: Pen, pixelsPerUnit: number): void {
        if (!this.#canvas || pixelsPerUnit !== this.#pixelsPerUnit)
            this.#canvas = this.#render(pixelsPerUnit);
        pen.drawImage(this.#canvas, this.#left, this.#top, this.#width, this.#height);
    }

    #render(pixelsPerUnit: number): HTMLCanvasElement {
        this.#pixelsPerUnit = pixelsPerUnit;
        const canvas = document.createElement("canvas");
        // With pixels to spare, a part stays sharp when it is turned.
        canvas.width = Math.max(1, Math.ceil(this.#width * pixelsPerUnit * 1.5));
        canvas.height = Math.max(1, Math.ceil(this.#height * pixelsPerUnit * 1.5));
        const pen = stillPen(canvas);
        pen.scale(canvas.width / this.#width, canvas.height / this.#height);
        pen.translate(-this.#left, -this.#top);
        for (const shape of this.shapes) drawShape(pen, shape, colourOf(shape.paint, this.dye));
        return canvas;
    }
}
