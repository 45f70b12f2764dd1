/** The places where battles are fought. */
import { darken, fade, lighten, mix } from "../turns/colour.ts";
import { box, drawGlow, oval, type Pen } from "../turns/shapes.ts";
import { dice, fillPath, strokePath } from "../turns/surface.ts";

export interface Scene {
    /** At the top, and at the horizon. */
    sky: [string, string];
    /** Of what is nearest among the things on the horizon. */
    shade: string;
    ground: string;
    /** Of the moon or the lamps, and of the motes in the air. */
    light: string;
    paint(view: View): void;
}

/** Drawn in units that put the horizon at y = 0, the middle at x = 0 and the top near y = -250. */
interface View extends Scene {
    pen: Pen;
    roll(): number;
    /** Half the width. */
    reach: number;
    top: number;
    bottom: number;
}

function gradient(pen: Pen, top: number, bottom: number, ...colours: string[]): CanvasGradient {
    const made = pen.createLinearGradient(0, top, 0, bottom);
    for (const [i, colour] of colours.entries())
        made.addColorStop(i / (colours.length - 1), colour);
    return made;
}

function band({ pen, reach }: View, top: number, bottom: number, ...colours: string[]): void {
    fillPath(pen, gradient(pen, top, bottom, ...colours), box(-reach, top, reach, bottom));
}

/** Calls `draw` at every `gap` across the view, with none in the very middle. */
function across({ reach }: View, gap: number, draw: (x: number) => void): void {
    for (let x = gap / 2; x < reach + gap; x += gap) for (const side of [-1, 1]) draw(x * side);
}

function heavens(view: View, x: number, y: number, radius: number): void {
    const { pen, roll, reach, top, light } = view;
    for (let i = 0; i < reach / 6; i++) {
        const star = oval((roll() * 2 - 1) * reach, top * (0.35 + roll() * 0.65), 0.4 + roll());
        fillPath(pen, fade("#ffffff", roll() * 0.7), star);
    }
    drawGlow(pen, x, y, radius * 5, mix(light, view.sky[1], 0.4));
    fillPath(pen, lighten(light, 0.6), oval(x, y, radius));
    for (let i = 0; i < 9; i++) {
        const [left, level] = [(roll() * 2.2 - 1.2) * reach, -80 - roll() * 110];
        const cloud = box(left, level, left + 120 + roll() * 180, level + 10, 5);
        fillPath(pen, fade(lighten(view.sky[1], 0.2), 0.16), cloud);
    }
}

/** `nearness` is from 0, lost in haze, to 1. */
function ridge(view: View, nearness: number, height: number, gap: number): void {
    const { pen, roll, reach, sky, shade } = view;
    let path = `M${-reach},2`;
    for (let x = -reach - gap, isPeak = true; x < reach + gap * 2; x += gap, isPeak = !isPeak)
        path += `L${x + roll() * gap * 0.6},${-height * (roll() * 0.4 + (isPeak ? 0.6 : 0.3))}`;
    const [crest, foot] = [mix(sky[1], shade, nearness), mix(sky[1], shade, nearness * 0.5)];
    fillPath(pen, gradient(pen, -height, 0, crest, foot), `${path}L${reach},2Z`);
}

/** They grow taller towards the edges, which frames the fight. */
function pines(view: View, nearness: number, height: number, gap: number): void {
    const { pen, roll, reach, sky, shade } = view;
    across(view, gap, (middle) => {
        const x = middle + (roll() - 0.5) * gap;
        const tall = height * (0.5 + roll() * 0.35 + (x / reach) ** 2 * nearness * 1.3);
        let path = box(x - tall / 40, -tall / 4, x + tall / 40, 4);
        for (let tier = 0; tier < 5; tier++) {
            const [tip, wide] = [-tall * (1 - tier * 0.15), tall * (0.08 + tier * 0.04)];
            const hem = tip + tall * 0.3;
            path += `M${x},${tip}Q${x + wide / 3},${hem - tall / 10} ${x + wide},${hem}`;
            path += `L${x - wide},${hem}Q${x - wide / 3},${hem - tall / 10} ${x},${tip}Z`;
        }
        fillPath(pen, mix(sky[1], shade, nearness), path);
    });
}

function meadow(view: View): void {
    const { pen, roll, reach, bottom, ground, shade, sky } = view;
    band(view, 0, bottom, mix(ground, sky[1], 0.25), ground, darken(ground, 0.5));
    for (const share of [1, 0.9, 0.75])
        fillPath(
            pen,
            fade("#c9ad7a", 0.07),
            oval(0, bottom * 0.42, reach * share, bottom * 0.32 * share),
        );
    across(view, 34, (x) => {
        const radius = 14 + roll() * 18;
        fillPath(pen, mix(shade, ground, roll() * 0.4), oval(x, 3, radius * 1.4, radius * 0.5));
    });
    for (let i = 0; i < (reach * bottom) / 1300; i++) {
        const [x, y] = [(roll() * 2 - 1) * reach, 16 + roll() * bottom];
        const s = 2.5 + (y / bottom) * 7 * (0.5 + roll());
        const tuft = `M${x - s},${y}l${-s / 3},${-s}l${s},${s * 0.7}l${s / 3},${-s * 1.3}l${s / 3},${s * 1.3}l${s},${-s * 0.8}L${x + s},${y}Z`;
        if (i % 7) fillPath(pen, fade(i % 2 ? shade : lighten(ground, 0.25), 0.4), tuft);
        else fillPath(pen, fade(lighten(shade, 0.4), 0.5), oval(x, y, s, s * 0.45));
    }
}

/** Flagstones, in perspective. */
function paving(view: View, contrast: number): void {
    const { pen, roll, reach, bottom, ground, shade } = view;
    const depth = bottom * 0.9;
    const spread = (y: number) => 64 * (1 + y / depth);
    for (let row = 0, y = 0; y < bottom; row++) {
        const next = y + 11 + y * 0.2;
        for (let column = -Math.ceil(reach / 64); column <= reach / 64; column++) {
            const [a, b] = [spread(y), spread(next)];
            const slab = `M${column * a},${y}h${a}L${(column + 1) * b},${next}h${-b}Z`;
            const tone = ((row + column) & 1) * contrast + roll() * 0.14;
            fillPath(pen, mix(ground, shade, tone), slab);
            strokePath(pen, fade(shade, 0.5), 1.2, slab);
        }
        y = next;
    }
    band(view, 0, bottom, fade(shade, 0.55), fade(shade, 0), fade(shade, 0.2), fade(shade, 0.8));
}

function flame(pen: Pen, x: number, y: number, size: number, colour: string): void {
    drawGlow(pen, x, y - size, size * 9, colour);
    for (const [s, paint] of [
        [size, colour],
        [size * 0.55, lighten(colour, 0.8)],
    ] as const)
        fillPath(
            pen,
            paint,
            `M${x},${y}c${-s * 1.6},0 ${-s * 0.6},${-s * 1.8} 0,${-s * 2.8}c${s * 0.3},${s} ${s * 1.8},${s * 2.8} 0,${s * 2.8}Z`,
        );
}

function arch(x: number, half: number, top: number, foot: number): string {
    const spring = top + half * 1.3;
    return `M${x - half},${foot}V${spring}Q${x - half},${top + half * 0.4} ${x},${top}Q${x + half},${top + half * 0.4} ${x + half},${spring}V${foot}Z`;
}

/** A wall of pillars, with `bay` drawing what is between each two. */
function colonnade(view: View, bay: (x: number) => void): void {
    const { pen, roll, top, sky, shade, light } = view;
    for (let y = 0, row = 0; y > top; y -= 22, row++)
        across(view, 52, (x) => {
            const left = x + (row % 2) * 26;
            fillPath(pen, fade(shade, 0.1 + roll() * 0.3), box(left, y - 21, left + 50, y - 1, 2));
        });
    across(view, 210, (x) => bay(x - 105));
    across(view, 210, (x) => {
        const stone = mix(sky[1], shade, 0.3);
        fillPath(pen, darken(stone, 0.35), box(x - 22, top, x + 22, 0));
        fillPath(pen, stone, box(x - 14, top, x + 10, 0));
        fillPath(
            pen,
            lighten(stone, 0.06),
            box(x - 28, -18, x + 28, 6, 3) + box(x - 28, -186, x + 28, -172, 3),
        );
        fillPath(pen, shade, `M${x - 11},-100h22l-8,12v14h-6v-14Z`);
        flame(pen, x, -100, 8, light);
    });
    band(view, top, -60, fade(shade, 0.9), fade(shade, 0));
}

export const SCENES: Record<string, Scene> = {
    forest: {
        sky: ["#0b1433", "#4d8f9c"],
        shade: "#0b2230",
        ground: "#2c5a4c",
        light: "#d8f5c8",
        paint(view) {
            heavens(view, view.reach * 0.12, -140, 34);
            ridge(view, 0.3, 130, 90);
            pines(view, 0.45, 90, 26);
            pines(view, 0.68, 115, 48);
            pines(view, 0.95, 150, 120);
            meadow(view);
        },
    },
    camp: {
        sky: ["#2a1b52", "#f08a54"],
        shade: "#2b1733",
        ground: "#5b4a3c",
        light: "#ffcf7a",
        paint(view) {
            const { pen, roll, shade, light, reach } = view;
            heavens(view, -reach * 0.05, -104, 46);
            ridge(view, 0.35, 120, 110);
            ridge(view, 0.6, 78, 70);
            pines(view, 0.82, 105, 70);
            across(view, 11, (x) => {
                const tall = 24 + roll() * 14;
                if (Math.abs(x) > 70)
                    fillPath(pen, shade, `M${x - 5},2v${-tall}l5,-9l5,9v${tall}Z`);
            });
            meadow(view);
            across(view, 390, (x) => {
                strokePath(pen, shade, 3, `M${x - 10},-86L${x + 4},-60M${x + 10},-86L${x - 4},-60`);
                fillPath(
                    pen,
                    "#6e3540",
                    `M${x},-70Q${x + 24},-20 ${x + 66},16H${x - 66}Q${x - 24},-20 ${x},-70Z`,
                );
                fillPath(
                    pen,
                    "#93494a",
                    `M${x},-70Q${x - Math.sign(x) * 24},-20 ${x - Math.sign(x) * 66},16H${x}Z`,
                );
                fillPath(pen, shade, `M${x},-40L${x + 19},16h-38Z`);
            });
            strokePath(pen, shade, 6, "M-17,24L15,15M-15,15L17,24");
            flame(pen, 0, 19, 12, mix(light, "#ff5a1f", 0.5));
        },
    },
    bridge: {
        sky: ["#27407a", "#e6b9a6"],
        shade: "#232a45",
        ground: "#6c7088",
        light: "#fff0cf",
        paint(view) {
            const { pen, shade, ground, reach } = view;
            heavens(view, reach * 0.2, -150, 26);
            ridge(view, 0.25, 200, 120);
            ridge(view, 0.5, 140, 80);
            pines(view, 0.7, 105, 44);
            paving(view, 0.05);
            const stone = mix(ground, shade, 0.35);
            across(view, 24, (x) =>
                fillPath(pen, darken(stone, 0.25), box(x - 5, -36, x + 5, 0, 4)),
            );
            band(view, -44, -33, lighten(stone, 0.2), stone);
            band(view, -8, 4, stone, shade);
            across(view, 240, (x) => {
                fillPath(pen, stone, box(x - 15, -56, x + 15, 8, 2));
                fillPath(pen, lighten(stone, 0.18), box(x - 19, -62, x + 19, -53, 2));
                flame(pen, x, -62, 7, "#ffb454");
            });
        },
    },
    crypt: {
        sky: ["#0a1218", "#35545a"],
        shade: "#081016",
        ground: "#3c5058",
        light: "#5ff0c0",
        paint(view) {
            const { pen, shade, sky, light } = view;
            paving(view, 0.06);
            colonnade(view, (x) => {
                const niche = arch(x, 54, -170, 0);
                strokePath(pen, sky[1], 14, arch(x, 54, -170, -7));
                fillPath(pen, gradient(pen, -170, 0, shade, shade, mix(shade, light, 0.25)), niche);
                const tomb = `M${x - 14},0L${x - 25},-76L${x - 13},-104h26L${x + 25},-76L${x + 14},0Z`;
                fillPath(pen, mix(sky[1], shade, 0.4), tomb);
                fillPath(
                    pen,
                    shade,
                    oval(x - 6, -78, 4) + oval(x + 6, -78, 4) + box(x - 5, -68, x + 5, -64),
                );
            });
        },
    },
    hall: {
        sky: ["#120d2e", "#51448f"],
        shade: "#100b28",
        ground: "#6259a0",
        light: "#a8e4ff",
        paint(view) {
            const { pen, light, sky } = view;
            paving(view, 0.42);
            colonnade(view, (x) => {
                const glass = arch(x, 48, -182, -22);
                strokePath(pen, "#b79a5c", 9, glass);
                fillPath(pen, gradient(pen, -182, -22, mix(light, sky[1], 0.25), sky[1]), glass);
                const gleam = `M${x - 48},-70l96,-56v22l-96,56ZM${x - 48},-40l96,-56v6l-96,56Z`;
                fillPath(pen, fade("#ffffff", 0.2), gleam);
                const pool = gradient(pen, 6, 130, fade(light, 0.22), fade(light, 0));
                fillPath(pen, pool, `M${x - 48},6h96L${x * 1.3 + 66},130h-132Z`);
            });
        },
    },
};

export function paintScene(pen: Pen, scene: Scene, width: number, height: number, horizon: number) {
    const scale = Math.max(horizon, 60) / 250;
    const [reach, top, bottom] = [width / 2 / scale, -horizon / scale, (height - horizon) / scale];
    const view: View = { ...scene, pen, roll: dice(11), reach, top, bottom };
    pen.save();
    pen.translate(width / 2, horizon);
    pen.scale(scale, scale);
    band(view, top, 2, scene.sky[0], mix(...scene.sky, 0.45), scene.sky[1]);
    scene.paint(view);
    pen.restore();

    const [x, y] = [width / 2, height * 0.45];
    const vignette = pen.createRadialGradient(x, y, Math.min(x, y), x, y, Math.hypot(x, y) * 1.1);
    vignette.addColorStop(0, fade(scene.shade, 0));
    vignette.addColorStop(1, fade(scene.shade, 0.7));
    fillPath(pen, vignette, box(0, 0, width, height));
}
