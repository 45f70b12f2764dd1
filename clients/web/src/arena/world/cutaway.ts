/** A material for boxes that dissolves where it would hide the body that the camera follows. */
import type { ArenaMap, Pose } from "@riposte/client";
import { Box3, MathUtils, Ray, Vector3, Vector4 } from "three";
import { above } from "../common/ink.ts";
import { cutawaySurface } from "../models/surface.ts";

export class Cutaway {
    #uniforms = { hole: { value: new Vector4(0, 0, 0, 0) }, spared: { value: new Vector3() } };
    readonly material = cutawaySurface(this.#uniforms);

    reveal(body: Pose | undefined, eye: Vector3, boxes: ArenaMap["boxes"], seconds: number): void {
        const { hole, spared } = this.#uniforms;
        if (!body) {
            hole.value.w = 0;
            return;
        }
        const { height, radius } = body.type;
        const chest = above(body, height * 0.55);
        const sight = new Ray(chest).lookAt(eye);
        const box = new Box3();
        const isHidden = boxes.some(({ min, max }) => {
            box.min.fromArray(min);
            box.max.fromArray(max);
            return sight.intersectsBox(box);
        });
        const wanted = isHidden ? height * 1.1 : 0;
        hole.value.set(
            chest.x,
            chest.y,
            chest.z,
            MathUtils.damp(hole.value.w, wanted, 14, seconds),
        );
        spared.value.set(0, body.y + height * 0.3, body.z + radius * 0.8);
    }
}
