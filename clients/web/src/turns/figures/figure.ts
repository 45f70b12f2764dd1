/** Draws a model in a pose. */
import { type Dye, type Pen, Sprite, stillPen } from "../shapes.ts";
import { BEASTS } from "./beasts.ts";
import { HEROES } from "./heroes.ts";
import { MONSTERS } from "./monsters.ts";
import type { Gear, Joint, Model, Part } from "./rig.ts";

export const MODELS: Record<string, Model> = { ...HEROES, ...MONSTERS, ...BEASTS };

export interface Pose {
    /** In seconds; it drives the breath. */
    time: number;
    /** From -1, wound up, to 1, at the end of a blow. */
    swing: number;
    /** To 1, with the arms lifted for a spell. */
    raise: number;
    /** From -1 to 1, as the legs pass each other. */
    stride: number;
    /** To 1, with the head hung. */
    slump: number;
}

export const AT_REST: Pose = { time: 0, swing: 0, raise: 0, stride: 0, slump: 0 };

/** Radians clockwise. */
function angleOf(joint: Joint, { time, swing, raise, stride, slump }: Pose): number {
    const breath = Math.sin(time * 2.4);
    switch (joint) {
        case "arm":
            return breath * 0.035 + swing * (swing < 0 ? 0.65 : 0.95) - raise * 0.6 + slump * 0.5;
        case "offArm":
            return -breath * 0.04 - swing * 0.35 + raise * 1.1;
        case "head":
            return breath * 0.015 + swing * 0.1 - raise * 0.16 + slump * 0.3;
        case "jaw":
            return 0.05 + breath * 0.05 + Math.abs(swing) * 0.4 + slump * 0.3;
        case "tail":
            return Math.sin(time * 1.7) * 0.05 + (Math.abs(stride) + raise) * 0.14;
        case "leg":
            return -stride * 0.4;
        case "offLeg":
            return stride * 0.4;
        case "body":
            return 0;
    }
}

export class Figure {
    readonly #parts: (Part & { sprite: Sprite })[];

    constructor(
        readonly model: Model,
        readonly dye: Dye,
        readonly gear: Gear,
    ) {
        this.#parts = model
            .parts(gear)
            .filter(({ shapes }) => shapes.length)
            .map((each) => ({ ...each, sprite: new Sprite(each.shapes, dye) }));
    }

    get width(): number {
        return this.model.width ?? 64;
    }

    /** The pen is at the feet, and in the model's units. */
    draw(pen: Pen, pose: Pose, pixelsPerUnit: number): void {
        const breath = Math.sin(pose.time * 2.4);
        const sink = this.model.floats ? breath * 2.5 - 4 : breath * 0.9 + pose.slump * 3;
        for (const { joint, x, y, sprite } of this.#parts) {
            pen.save();
            pen.translate(x, joint === "leg" || joint === "offLeg" ? y : y + sink);
            pen.rotate(angleOf(joint, pose));
            pen.translate(-x, -y);
            sprite.draw(pen, pixelsPerUnit);
            pen.restore();
        }
    }

    /** A square picture of its face, to be copied from. */
    portrait(pixels: number, facing: number): HTMLCanvasElement {
        const canvas = document.createElement("canvas");
        canvas.width = canvas.height = pixels;
        const pen = stillPen(canvas);
        const [x, y, radius] = this.model.face;
        const scale = pixels / 2 / radius;
        pen.translate(pixels / 2, pixels / 2);
        pen.scale(scale * facing, scale);
        pen.translate(-x, -y);
        this.draw(pen, AT_REST, scale);
        return canvas;
    }
}
