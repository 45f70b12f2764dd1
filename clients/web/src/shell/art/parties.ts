/** Pictures of battle parties, with the battle screen's own figures. */
import type { BattleRules, Pack, Party } from "@riposte/client";
import { fighterLook } from "../../battle/looks.ts";
import { h } from "../../kit/dom.ts";
import { AT_REST } from "../../turns/figures/figure.ts";
import { figureOf } from "../../turns/looks.ts";
import { entriesAt } from "../words.ts";

const FIGHTERS_SHOWN = 4;
/** A figure is this many of its own units tall. */
const FIGURE_UNITS = 100;

interface Line {
    /** Where the first fighter stands, and the way from each to the next, in pixels. */
    from: [x: number, y: number];
    step: [x: number, y: number];
    pixelsPerMetre: number;
    /** 1 to face right, or -1. */
    way: number;
}

function newPicture(width: number, height: number) {
    const canvas = h("canvas", { class: "thumbnail", width, height, "aria-hidden": true });
    return { canvas, pen: canvas.getContext("2d") };
}

function drawParty(
    pen: CanvasRenderingContext2D,
    pack: Pack,
    party: Party | undefined,
    line: Line,
) {
    const isPlayed = pack.rules.some(
        (rules) =>
            rules.mode === "battle" &&
            entriesAt(pack.parties, rules.parties).some((each) => each === party),
    );
    const fighters = entriesAt(pack.fighters, party?.fighters).slice(0, FIGHTERS_SHOWN);
    for (const [index, fighter] of fighters.entries()) {
        const { model, height } = fighterLook(fighter, isPlayed);
        const place = index + (FIGHTERS_SHOWN - fighters.length) / 2;
        // Giants are drawn smaller than life, so that they fit.
        const scale = (Math.min(height, 1.4 + height / 4) * line.pixelsPerMetre) / FIGURE_UNITS;
        pen.save();
        pen.translate(line.from[0] + place * line.step[0], line.from[1] + place * line.step[1]);
        pen.scale(scale * line.way, scale);
        figureOf(fighter, model).draw(pen, AT_REST, scale);
        pen.restore();
    }
}

export function partyPicture(pack: Pack, party: Party): Element {
    const { canvas, pen } = newPicture(180, 96);
    if (pen)
        drawParty(pen, pack, party, {
            from: [138, 92],
            step: [-37, 0],
            pixelsPerMetre: 39,
            way: 1,
        });
    return canvas;
}

function drawLand(pen: CanvasRenderingContext2D, moonX: number): void {
    pen.fillStyle = "#f6e6c8";
    pen.arc(moonX, 56, 30, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = "rgb(12 14 24 / 45%)";
    pen.fill(new Path2D("M0 140l50-44 54 36 78-54 90 66 66-30 72 36 70-26v146H0z"));
    pen.fill(new Path2D("M0 184q240-36 480 0v86H0z"));
}

export function battlePicture(pack: Pack, rules: BattleRules): Element {
    const [own, foes] = [
        entriesAt(pack.parties, rules.parties),
        entriesAt(pack.parties, rules.enemies),
    ];
    // Rule sets often share their parties, and should not all look alike.
    const number = pack.rules.filter(({ mode }) => mode === "battle").indexOf(rules);
    const hue = [172, 265, 215, 12][number % 4];
    const { canvas, pen } = newPicture(480, 270);
    canvas.style.background = `linear-gradient(hsl(${hue} 45% 16%), hsl(${hue} 50% 50%) 65%)`;
    if (!pen) return canvas;
    drawLand(pen, number % 2 ? 110 : 240);
    const side = (party: Party | undefined, way: number) =>
        drawParty(pen, pack, party, {
            from: [240 - way * 58, 208],
            step: [way * -46, 15],
            pixelsPerMetre: 58,
            way,
        });
    side(own[number % own.length], 1);
    side(foes[number % foes.length] ?? own[(number + 1) % own.length], -1);
    return canvas;
}
