/** Colours as `#rrggbb`, which is the one form that they are mixed in. */

export const INK = "#15111f";
export const WHITE = "#ffffff";

function channels(colour: string): number[] {
    return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

function hex(value: number): string {
    return Math.round(value).toString(16).padStart(2, "0");
}

export function mix(from: string, to: string, share: number): string {
    const target = channels(to);
    const mixed = channels(from).map((value, i) => value + ((target[i] ?? 0) - value) * share);
    return `#${mixed.map(hex).join("")}`;
}

/** Shadows lean to violet, as grey ones look dirty. */
export function darken(colour: string, share: number): string {
    return mix(colour, "#1b1238", share);
}

export function lighten(colour: string, share: number): string {
    return mix(colour, "#fffbee", share);
}

export function fade(colour: string, opacity: number): string {
    return colour + hex(Math.max(0, Math.min(1, opacity)) * 255);
}

/** The same colour, or a lighter one if that is needed to show on a dark ground. */
export function legible(colour: string): string {
    const [red = 0, green = 0, blue = 0] = channels(colour);
    const brightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
    return brightness < 0.55 ? lighten(colour, (0.55 - brightness) / (1 - brightness)) : colour;
}

let parser: CanvasRenderingContext2D | null;

/** Takes any opaque CSS colour. */
export function parseColour(text: string): string | undefined {
    parser ??= document.createElement("canvas").getContext("2d");
    if (!parser) return undefined;
    // A canvas ignores what is no colour, and spells the opaque ones in hexadecimal.
    parser.fillStyle = "transparent";
    parser.fillStyle = text;
    return /^#[0-9a-f]{6}$/.test(parser.fillStyle) ? parser.fillStyle : undefined;
}
