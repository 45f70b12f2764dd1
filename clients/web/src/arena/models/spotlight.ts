import { MeshLambertMaterial } from "three";

const RIM = `
float rim = 1.0 - max(dot(normal, normalize(vViewPosition)), 0.0);
totalEmissiveRadiance += diffuseColor.rgb * (0.16 + 0.5 * rim * rim);
`;

/** For what matters to play. It has a little light of its own, and more at its edges, so that it
 * stands out from the scenery even in shadow or at night. */
export function spotlitMaterial(): MeshLambertMaterial {
    const material = new MeshLambertMaterial({ vertexColors: true });
    material.onBeforeCompile = (shader) => {
        shader.fragmentShader = shader.fragmentShader.replace(
            "#include <emissivemap_fragment>",
            RIM,
        );
    };
    return material;
}
