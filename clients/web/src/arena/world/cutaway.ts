/** A material for boxes that dissolves where it would hide the body that the camera follows. */
import type { ArenaMap, Pose } from "@riposte/client";
import { Box3, MathUtils, MeshLambertMaterial, Ray, Vector3, Vector4 } from "three";
import { above } from "../ink.ts";

const DECLARATIONS = "varying vec3 place; uniform vec4 hole; uniform vec3 spared;\n";
const LOCATE = "place = (modelMatrix * vec4(position, 1.0)).xyz;";

// Only what is high enough to be in the way, and on the camera's side of the body, gives way.
const DISSOLVE = `
if (hole.w > 0.05 && place.y > spared.y && place.z > spared.z) {
    float offLine = length(cross(place - hole.xyz, normalize(cameraPosition - hole.xyz)));
    float grain = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (smoothstep(0.85, 1.0, offLine / hole.w) < grain) discard;
}`;

export class Cutaway {
    readonly material = new MeshLambertMaterial({ vertexColors: true });
    #uniforms = { hole: { value: new Vector4(0, 0, 0, 0) }, spared: { value: new Vector3() } };
    #boxes: Box3[];

    constructor({ boxes }: ArenaMap) {
        this.#boxes = boxes.map(({ min, max }) => new Box3().setFromArray([...min, ...max]));
        this.material.onBeforeCompile = (shader) => {
            const extend = (source: string, code: string) =>
                DECLARATIONS + source.replace("void main() {", `void main() {${code}`);
            Object.assign(shader.uniforms, this.#uniforms);
            shader.vertexShader = extend(shader.vertexShader, LOCATE);
            shader.fragmentShader = extend(shader.fragmentShader, DISSOLVE);
        };
    }

    reveal(body: Pose | undefined, eye: Vector3, seconds: number): void {
        const { hole, spared } = this.#uniforms;
        if (!body) {
            hole.value.w = 0;
            return;
        }
        const { height, radius } = body.type;
        const chest = above(body, height * 0.55);
        const sight = new Ray(chest).lookAt(eye);
        const wanted = this.#boxes.some((box) => sight.intersectsBox(box)) ? height * 1.1 : 0;
        hole.value.set(
            chest.x,
            chest.y,
            chest.z,
            MathUtils.damp(hole.value.w, wanted, 14, seconds),
        );
        spared.value.set(0, body.y + height * 0.3, body.z + radius * 0.8);
    }
}
