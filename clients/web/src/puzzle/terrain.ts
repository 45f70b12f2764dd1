/** The floor and walls, which never change and are drawn once for each size. */
import type { Entity, Puzzle } from "@riposte/client";
import { darken, fade, INK, lighten, mix } from "../turns/colour.ts";
import { box, drawGlow, oval, type Pen } from "../turns/shapes.ts";
import { dice, fillPath, strokePath } from "../turns/surface.ts";

export const TORCHLIGHT = "#ffab4a";
/** How far down a wall's cell its top ends and its face begins, of 100. */
const CORNICE = 52;

export class Terrain {
    /** The cells whose walls carry one. */
    readonly torches: { x: number; y: number }[] = [];
    readonly #tiles = new Map<string, string>();
    readonly #cells: { x: number; y: number; tile: string }[] = [];

    constructor(
        runs: Entity<Puzzle, "terrain">[],
        private stone: string,
    ) {
        for (const { x: start, y, length, tile } of runs)
            for (let x = start; x < start + length; x++) {
                this.#tiles.set(`${x} ${y}`, tile);
                this.#cells.push({ x, y, tile });
            }
        for (const { x, y, tile } of this.#cells) {
            const isLit = this.torches.some((torch) => Math.hypot(torch.x - x, torch.y - y) < 3.9);
            if (
                tile === "wall" &&
                this.#at(x, y + 1) === "floor" &&
                this.#at(x - 1, y + 1) === "floor" &&
                !isLit
            )
                this.torches.push({ x, y });
        }
    }

    /** The pen is in cells. */
    paint(pen: Pen): void {
        const roll = dice(3);
        const each = (wanted: string, paint: (x: number, y: number) => void) => {
            for (const { x, y, tile } of this.#cells) {
                if (tile !== wanted) continue;
                pen.save();
                pen.translate(x, y);
                pen.scale(0.01, 0.01);
                paint(x, y);
                pen.restore();
            }
        };
        each("floor", (x, y) => this.#paintFloor(pen, x, y, roll));
        each("wall", (x, y) => this.#paintWall(pen, x, y, roll));
        pen.save();
        pen.globalCompositeOperation = "source-atop";
        pen.globalAlpha = 0.5;
        for (const { x, y } of this.torches) drawGlow(pen, x + 0.5, y + 1, 2.3, TORCHLIGHT);
        pen.restore();
    }

    #at(x: number, y: number): string | undefined {
        return this.#tiles.get(`${x} ${y}`);
    }

    #paintFloor(pen: Pen, x: number, y: number, roll: () => number): void {
        const sand = mix(this.stone, "#d2b88e", 0.8);
        const slab = darken(sand, 0.2 + ((x + y) & 1) * 0.07 + roll() * 0.04);
        fillPath(pen, darken(sand, 0.45), box(-1, -1, 101, 101));
        fillPath(pen, lighten(slab, 0.1), box(2, 2, 98, 96, 7));
        fillPath(pen, slab, box(2, 5, 98, 98, 7));
        for (let i = 0; i < 4; i++)
            fillPath(
                pen,
                fade(INK, 0.07),
                oval(14 + roll() * 72, 16 + roll() * 70, 2 + roll() * 5, 2),
            );
        if (roll() < 0.18)
            strokePath(pen, fade(INK, 0.2), 2, `M${25 + roll() * 50},97l6,-12l-7,-9m7,9l11,-5`);
        if (this.#at(x, y - 1) === "wall") fillPath(pen, fade(INK, 0.3), box(0, 0, 100, 15));
        if (this.#at(x - 1, y) === "wall") fillPath(pen, fade(INK, 0.2), box(0, 0, 10, 100));
    }

    #paintWall(pen: Pen, x: number, y: number, roll: () => number): void {
        const isOpen = (dx: number, dy: number) => this.#at(x + dx, y + dy) !== "wall";
        const cap = darken(this.stone, 0.42);
        const foot = isOpen(0, 1) ? CORNICE : 100;
        const bricks = (top: number, height: number, shift: number, colour: string) => {
            const joints = shift ? [0, shift, shift + 50, 100] : [0, 50, 100];
            for (const [i, left] of joints.slice(0, -1).entries()) {
                const brick = box(
                    left + 1.2,
                    top + 1.2,
                    (joints[i + 1] ?? 100) - 1.2,
                    top + height - 1.2,
                    3,
                );
                fillPath(pen, darken(colour, roll() * 0.14), brick);
            }
        };
        fillPath(pen, darken(this.stone, 0.62), box(-0.5, -0.5, 100.5, 100.5));
        bricks(0, CORNICE, 0, cap);
        if (isOpen(0, 1)) {
            fillPath(pen, darken(this.stone, 0.95), box(0, CORNICE, 100, 100));
            bricks(CORNICE, 24, 25, darken(this.stone, 0.7));
            bricks(CORNICE + 24, 24, 0, darken(this.stone, 0.64));
        } else bricks(CORNICE, 100 - CORNICE, 25, cap);

        const rim = [
            isOpen(0, -1) && "M2,2H98",
            isOpen(0, 1) && `M2,${foot - 1}H98`,
            isOpen(-1, 0) && `M2,2V${foot - 2}`,
            isOpen(1, 0) && `M98,2V${foot - 2}`,
        ];
        strokePath(pen, this.stone, 4, rim.filter(Boolean).join(""));
        const hasTorch = this.torches.some((torch) => torch.x === x && torch.y === y);
        if (isOpen(0, 1) && !hasTorch && roll() < 0.22) {
            const left = 8 + roll() * 50;
            fillPath(
                pen,
                "#4f7d52",
                `M${left},${foot - 4}q16,-9 32,0v9q-4,6 -7,0v9q-5,7 -9,0v-6q-4,4 -8,0q-6,3 -8,-3Z`,
            );
        }
    }
}
