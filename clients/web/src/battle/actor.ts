/** A fighter as it is shown, which while events play is behind the room's state. */
import type { Battle, Entity, StatusType } from "@riposte/client";
import { fill, h } from "../kit/dom.ts";
import { fade, INK } from "../turns/colour.ts";
import { FORMS, type Spot } from "../turns/effects.ts";
import { AT_REST, type Figure } from "../turns/figures/figure.ts";
import { icon } from "../turns/icons.ts";
import { textOf } from "../turns/looks.ts";
import { drawGlow, oval, type Pen } from "../turns/shapes.ts";
import { fillPath, isCalm, strokePath } from "../turns/surface.ts";
import { statusLook } from "./looks.ts";

export type Fighter = Entity<Battle, "fighter">;

/** All that animation moves. `dx` and `dy` are pixels from its place; the rest run to 1. */
const STILL = { dx: 0, dy: 0, swing: 0, raise: 0, stride: 0, recoil: 0, fallen: 0, mirror: 0 };
const LOW_HP = 0.25;
const PORTRAIT_PIXELS = 112;

class Gauge {
    readonly element: HTMLElement;
    value = 0;
    readonly #figures = h("b");

    constructor(
        kind: "HP" | "SP",
        readonly most: number,
    ) {
        this.element = h(
            "span",
            {
                class: `battle-gauge ${kind.toLowerCase()}`,
                role: "meter",
                "aria-label": kind,
                "aria-valuemax": most,
                hidden: most <= 0,
            },
            this.#figures,
        );
    }

    set(value: number): void {
        this.value = Math.max(0, Math.min(value, this.most));
        const share = this.value / Math.max(this.most, 1);
        this.#figures.textContent = `${this.value}`;
        this.element.setAttribute("aria-valuenow", `${this.value}`);
        this.element.style.setProperty("--value", `${share}`);
        this.element.classList.toggle("low", share <= LOW_HP);
    }
}

export class Actor {
    readonly id: number;
    readonly hp: Gauge;
    readonly sp: Gauge;
    readonly portrait: HTMLCanvasElement;
    /** Covers the figure, and has its name and gauges below. */
    readonly element: HTMLElement;
    readonly motion = { ...STILL };
    /** With the turns that each has left. */
    readonly statuses = new Map<StatusType, number>();
    isGuarding = false;
    hasFled = false;
    /** It is in the state that is being played towards, but has yet to arrive. */
    isAwaited = false;
    /** Where its feet are at rest, and its height, in pixels. */
    home: Spot = { x: 0, y: 0, size: 100 };
    readonly #badges = h("span", "battle-statuses");

    constructor(
        readonly fighter: Fighter,
        readonly figure: Figure,
        readonly metres: number,
        /** 1 for the party on the left, and -1 for the other. */
        readonly facing: number,
        /** Tells it from others of its kind. */
        readonly letter: string,
    ) {
        this.id = fighter.id;
        this.hp = new Gauge("HP", fighter.hp_max);
        this.sp = new Gauge("SP", fighter.sp_max);
        this.portrait = figure.portrait(PORTRAIT_PIXELS, facing);
        this.element = h(
            "div",
            {
                class: `battle-fighter ${facing > 0 ? "near" : "far"}`,
                role: "group",
                tabindex: -1,
                "aria-label": this.name,
                "data-fighter": this.id,
            },
            h(
                "span",
                "battle-plate",
                this.#badges,
                h("span", "battle-name", h("span", "name", fighter.type.name), letter),
                this.hp.element,
                this.sp.element,
            ),
        );
    }

    get name(): string {
        return `${this.fighter.type.name} ${this.letter}`.trim();
    }

    get width(): number {
        return (this.home.size * this.figure.width) / 100;
    }

    /** The point that is `share` of the way up it, wherever it has got to. */
    spot(share = 0.5): Spot {
        const { x, y, size } = this.home;
        const { dx, dy } = isCalm() ? STILL : this.motion;
        return { x: x + dx, y: y + dy - size * share, size: Math.max(size, this.width) };
    }

    setHp(hp: number): void {
        this.hp.set(hp);
        this.element.classList.toggle("fallen", hp <= 0);
    }

    reset(hp: number, sp: number, statuses: [StatusType, number][]): void {
        this.isAwaited = false;
        this.element.hidden = this.hasFled;
        Object.assign(this.motion, STILL, { fallen: hp > 0 ? 0 : 1 });
        this.setHp(hp);
        this.sp.set(sp);
        this.statuses.clear();
        for (const [status, turns] of statuses) this.statuses.set(status, turns);
        this.showStatuses();
    }

    showStatuses(): void {
        const badges = [...this.statuses].map(([status, turns]) => {
            const { icon: picture, colour, harmful } = statusLook(status);
            const options = {
                class: `battle-status ${harmful ? "harmful" : ""}`,
                role: "img",
                "aria-label": status.name,
                title: [status.name, textOf(status, "about")].filter(Boolean).join(": "),
                style: { color: colour },
            };
            return h("span", options, icon(picture), turns > 0 && h("b", {}, turns));
        });
        fill(this.#badges, badges);
    }

    /** The shadow, and a ring in `colour` if it is marked out. */
    drawFooting(pen: Pen, time: number, colour?: string): void {
        const { x, y } = this.spot(0);
        const radius = this.width * 0.55;
        fillPath(pen, fade(INK, 0.38), oval(x, y, radius, radius * 0.24));
        if (!colour) return;
        const wide = radius * (1.25 + 0.05 * Math.sin(time * 5));
        fillPath(pen, fade(colour, 0.2), oval(x, y, wide, wide * 0.26));
        strokePath(pen, colour, 2.5, oval(x, y, wide, wide * 0.26));
    }

    draw(pen: Pen, time: number, density: number): void {
        const { fallen, mirror } = this.motion;
        const { swing, raise, stride, recoil } = isCalm() ? STILL : this.motion;
        const down = isCalm() ? Math.round(fallen) : fallen;
        const { x, y } = this.spot(0);
        const scale = this.home.size / 100;
        const isDazed = this.#has("sleep") || this.#has("stun");
        const slump = isDazed || down ? 1 : this.hp.value <= this.hp.most * LOW_HP ? 0.5 : 0;
        const pose = {
            ...AT_REST,
            time: down ? 0 : time + this.id * 1.3,
            swing,
            raise,
            stride,
            slump,
        };

        pen.save();
        pen.translate(x, y);
        pen.scale(scale * this.facing, scale);
        pen.save();
        pen.globalAlpha = 1 - down * 0.6;
        if (this.figure.width > 100) {
            // What is long and low rolls on to its back.
            pen.translate(swing * 10 - recoil * 12, -down * 62);
            pen.scale(1, 1 - down * 1.7);
        } else {
            pen.translate(down * 42 - recoil * 9, -down * 12);
            pen.rotate(-down * 1.5);
        }
        pen.rotate(swing * 0.13 - recoil * 0.16);
        this.figure.draw(pen, pose, scale * density);
        if (recoil > 0.3) {
            pen.globalCompositeOperation = "lighter";
            pen.globalAlpha = recoil * 0.8;
            this.figure.draw(pen, pose, scale * density);
        }
        pen.restore();
        if (!down) this.#drawAuras(pen, time, mirror);
        pen.restore();
    }

    #has(effect: StatusType["effect"]): boolean {
        return [...this.statuses.keys()].some((status) => status.effect === effect);
    }

    #drawAuras(pen: Pen, time: number, mirror: number): void {
        const front = this.figure.width * 0.5 + 12;
        const shine = Math.max(mirror, this.#has("reflect") ? 0.32 + 0.06 * Math.sin(time * 3) : 0);
        if (shine > 0) {
            const pane = `M${front},-104l13,20v62l-13,20l-11,-20v-62Z`;
            pen.globalAlpha = mirror;
            drawGlow(pen, front, -53, 70, "#a8e4ff");
            pen.globalAlpha = 1;
            fillPath(pen, fade("#a8e4ff", shine * 0.7), pane);
            strokePath(
                pen,
                fade("#ffffff", shine * 1.5),
                1.3,
                `${pane}m-6,48l13,-16m-13,26l13,-16`,
            );
        }
        if (this.isGuarding) {
            const wall = `M${front - 14},-92Q${front + 22},-48 ${front - 14},-4Q${front + 6},-48 ${front - 14},-92Z`;
            fillPath(pen, fade("#ffd982", 0.75), wall);
        }
        const [headX, headY, radius] = this.figure.model.face;
        for (const phase of [0, 1, 2]) {
            const rise = (time * 0.45 + phase / 3) % 1;
            const mark = (x: number, y: number, size: number, draw: () => void) => {
                pen.save();
                pen.translate(x, y);
                pen.scale(size * this.facing, size);
                draw();
                pen.restore();
            };
            const turn = time * 3 + phase * 2.1;
            if (this.#has("stun"))
                mark(headX + Math.cos(turn) * 20, headY - radius + Math.sin(turn) * 5, 4, () =>
                    fillPath(pen, "#ffe066", FORMS.star),
                );
            if (this.#has("sleep"))
                mark(headX + 18 + rise * 14, headY - 12 - rise * 30, 2 + rise * 3, () =>
                    strokePath(pen, fade("#dfe8ff", 1.4 - rise * 1.4), 0.5, "M-1,-1h2l-2,2h2"),
                );
            if (this.#has("poison"))
                mark((phase - 1) * 20, -25 - rise * 60, 3.5, () =>
                    strokePath(pen, fade("#a5e85a", 1 - rise), 0.45, FORMS.dot),
                );
        }
    }
}
