/** A piece as it is shown, which while events play is behind the room's state. */
import type { Entity, Puzzle } from "@riposte/client";
import { h } from "../kit/dom.ts";
import { fade, INK, WHITE } from "../turns/colour.ts";
import { FORMS } from "../turns/effects.ts";
import { AT_REST } from "../turns/figures/figure.ts";
import { box, drawGlow, oval, type Pen, stillPen } from "../turns/shapes.ts";
import { fillPath, isCalm, strokePath } from "../turns/surface.ts";
import type { Look } from "./looks.ts";

export type Piece = Entity<Puzzle, "piece">;
export type Direction = "up" | "right" | "down" | "left";

/** In the order of the bits of `steps` and `lights`. */
export const DIRECTIONS: Record<Direction, [dx: number, dy: number]> = {
    up: [0, -1],
    right: [1, 0],
    down: [0, 1],
    left: [-1, 0],
};

const STILL = { dx: 0, dy: 0, hop: 0, swing: 0, stride: 0, recoil: 0 };
const PIPS_MAX = 6;

/** The pen is at the middle of a cell of 100 units. */
function drawToken(pen: Pen, token: Token, pixelsPerUnit: number, time: number): void {
    const { look } = token;
    const { hop, swing, stride, recoil } = isCalm() ? STILL : token.motion;
    pen.save();
    if (look.figure) {
        const { figure } = look;
        const { fallen } = token.motion;
        const scale = Math.min(0.86, 88 / figure.width);
        fillPath(pen, fade(INK, 0.35), oval(0, 36, 32, 9));
        pen.translate(0, 36 - hop * 14 - fallen * 22);
        pen.scale(scale * token.facing, scale);
        pen.translate(fallen * 48 + (figure.width > 100 ? 0 : -4), 0);
        pen.rotate(-fallen * 1.5 + swing * 0.15 - recoil * 0.2);
        const pose = { ...AT_REST, time: fallen ? 0 : time, swing, stride, slump: fallen };
        figure.draw(pen, pose, pixelsPerUnit * scale);
        if (recoil > 0.3) {
            pen.globalCompositeOperation = "lighter";
            figure.draw(pen, pose, pixelsPerUnit * scale);
        }
    } else {
        const { open } = token.motion;
        if (look.prop.hovers) pen.translate(0, Math.sin(time * 2.5) * 4);
        look.sprite.draw(pen, pixelsPerUnit);
        if (look.prop.isFlat) pen.globalAlpha *= 1 - open;
        else {
            pen.translate(0, 46 * open * 0.92);
            pen.scale(1, 1 - open * 0.92);
        }
        look.shutter?.draw(pen, pixelsPerUnit);
    }
    pen.restore();
}

export class Token {
    /** `x` and `y` are its top left, and they and the nudges `dx` and `dy` are in cells. */
    readonly motion = { ...STILL, x: 0, y: 0, presence: 1, open: 0, fallen: 0 };
    facing = 1;
    health = 0;
    countdown = 0;
    isLit = false;

    constructor(
        public piece: Piece,
        readonly look: Look,
    ) {
        this.reset(piece);
    }

    /** Of its middle, in cells. */
    get middle(): { x: number; y: number } {
        const { x, y } = this.motion;
        const half = this.piece.size / 2;
        return isCalm()
            ? { x: Math.round(x) + half, y: Math.round(y) + half }
            : { x: x + half, y: y + half };
    }

    get isFlat(): boolean {
        return !this.look.figure && (!!this.look.prop.isFlat || !this.piece.solid);
    }

    reset(piece: Piece): void {
        this.piece = piece;
        Object.assign(this.motion, STILL, restOf(piece));
        this.health = piece.health;
        this.countdown = piece.countdown;
        this.isLit = piece.status === "lit";
        if (piece.heading !== "none") this.face(DIRECTIONS[piece.heading][0]);
    }

    face(dx: number): void {
        this.facing = Math.sign(dx) || this.facing;
    }

    /** A still picture, for a list. */
    picture(): HTMLCanvasElement {
        const canvas = h("canvas", { width: 96, height: 96 });
        const pen = stillPen(canvas);
        const sitter = new Token(
            {
                ...this.piece,
                heading: "none",
                status: this.piece.type.behaviour === "exit" ? "open" : "plain",
            },
            this.look,
        );
        pen.setTransform(0.8, 0, 0, 0.8, 48, 52);
        drawToken(pen, sitter, 0.8, 0);
        return canvas;
    }

    /** The pen is in cells, of so many device pixels. */
    draw(pen: Pen, time: number, pixels: number): void {
        const { size, id } = this.piece;
        const { dx, dy } = isCalm() ? STILL : this.motion;
        const { presence } = this.motion;
        const scale = (size / 100) * (isCalm() ? 1 : 0.5 + presence / 2);
        pen.save();
        pen.globalAlpha = presence;
        pen.translate(this.middle.x + dx, this.middle.y + dy);
        pen.scale(scale, scale);
        if (size > 1) fillPath(pen, fade("#8d1426", 0.28), box(-48, -48, 48, 48, 5));
        drawToken(pen, this, (pixels * size) / 100, time + id);
        if (this.isLit) {
            drawGlow(pen, 17, -40, 34 + Math.sin(time * 23) * 5, "#ffb545");
            pen.translate(17, -40);
            pen.rotate(time * 9);
            pen.scale(8, 8);
            fillPath(pen, "#fff3c9", FORMS.star);
        }
        pen.restore();
    }

    /** Its countdown, heading and health, over everything else. */
    drawLabels(pen: Pen, pixels: number, font: string): void {
        const { size, heading, health_max, type } = this.piece;
        if (this.motion.presence < 1 || this.motion.fallen) return;
        const edge = size * 50;
        pen.save();
        pen.translate(this.middle.x, this.middle.y);
        pen.scale(0.01, 0.01);
        if (health_max > 1) this.#drawHealth(pen, edge, type.behaviour === "hunter");
        if (heading !== "none") {
            const [dx, dy] = DIRECTIONS[heading];
            const [x, y] = [dx * (edge + 12), dy * (edge + 14)];
            const arrow = `M${x},${y}l${-dx * 14 - dy * 13},${-dy * 14 - dx * 13}l${dy * 26},${dx * 26}Z`;
            strokePath(pen, INK, 5, arrow);
            fillPath(pen, "#ff8a70", arrow);
        }
        if (this.countdown > 0) {
            // However small the cells, the number stays large enough to read.
            const radius = Math.max(16, 800 / pixels);
            const text = `${this.countdown}`;
            const half = radius * Math.max(1, text.length * 0.55);
            const isImminent = this.countdown === 1;
            const badge = box(-half, -radius, half, radius, radius);
            pen.translate(-edge + radius * 0.7, -edge + radius * 0.6);
            strokePath(pen, isImminent ? WHITE : "#ffd166", 5, badge);
            fillPath(pen, isImminent ? "#e0313f" : INK, badge);
            pen.font = `800 ${radius * 1.45}px ${font}`;
            pen.textAlign = "center";
            pen.fillStyle = WHITE;
            pen.fillText(text, 0, radius * 0.52);
        }
        pen.restore();
    }

    #drawHealth(pen: Pen, edge: number, isHunter: boolean): void {
        const most = this.piece.health_max;
        const half = most > PIPS_MAX ? edge * 0.7 : most * 7;
        const [top, bottom] = [edge - 9, edge - 2];
        fillPath(pen, INK, box(-half - 2.5, top - 2.5, half + 2.5, bottom + 2.5, 4));
        const filled = box(-half, top, -half + (2 * half * this.health) / most, bottom);
        fillPath(pen, isHunter ? "#5fd68b" : "#ef4f5f", filled);
        if (most <= PIPS_MAX)
            for (let pip = 1; pip < most; pip++)
                strokePath(pen, INK, 2.5, `M${-half + pip * 14},${top}V${bottom}`);
    }
}

/** The motion of a piece that is doing nothing. */
export function restOf({ x, y, status }: Piece) {
    const open = status === "open" || status === "pressed" ? 1 : 0;
    return { x, y, presence: 1, open, fallen: status === "dead" ? 1 : 0 };
}
