/** A material for boxes that dissolves where it would hide the body that the camera follows. */
import type { Pose } from "@riposte/client";
import { MeshLambertMaterial, Vector4 } from "three";

const DECLARATIONS = "varying vec3 place; uniform vec4 hero; uniform vec4 spared;\n";

// Only what is above the hero's knees and on the camera's side of them gives way.
const DISSOLVE = `
if (place.y > spared.y && place.z > spared.z) {
    float offLine = length(cross(place - hero.xyz, normalize(cameraPosition - hero.xyz)));
    float grain = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (offLine < hero.w && smoothstep(0.75, 1.0, offLine / hero.w) * 0.85 + 0.15 < grain) discard;
}`;

export class Cutaway {
    readonly material = new MeshLambertMaterial({ vertexColors: true });
    #uniforms = { hero: { value: new Vector4(0, 0, 0, 0) }, spared: { value: new Vector4() } };

    constructor() {
        this.material.onBeforeCompile = (shader) => {
            const extend = (source: string, code: string) =>
                DECLARATIONS + source.replace("void main() {", `void main() {${code}`);
            Object.assign(shader.uniforms, this.#uniforms);
            shader.vertexShader = extend(
                shader.vertexShader,
                "place = (modelMatrix * vec4(position, 1.0)).xyz;",
            );
            shader.fragmentShader = extend(shader.fragmentShader, DISSOLVE);
        };
    }

    reveal(body?: Pose): void {
        const { hero, spared } = this.#uniforms;
        hero.value.w = 0;
        if (!body) return;
        const { x, y, z, type } = body;
        hero.value.set(x, y + type.height / 2, z, type.height * 1.1);
        spared.value.set(0, y + type.height * 0.75, z + type.radius * 0.9, 0);
    }
}
