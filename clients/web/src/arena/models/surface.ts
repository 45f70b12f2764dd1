/** The material of everything solid. A facet is lit alike all over, so light is worked out for each
 * vertex, which leaves a pixel only its shadow and haze. Slow GPUs are short of time for pixels. */
import { Color, type IUniform, ShaderMaterial, UniformsLib, UniformsUtils } from "three";

const VARYINGS = `
varying vec3 sunlit;
varying vec3 shaded;
varying float depth;
#ifdef CUTAWAY
varying vec3 place;
#endif`;

const vertexShader = `
#include <common>
#include <shadowmap_pars_vertex>
struct Sun { vec3 direction; vec3 color; };
struct Sky { vec3 direction; vec3 skyColor; vec3 groundColor; };
uniform Sun directionalLights[1];
uniform Sky hemisphereLights[1];
uniform vec3 flush;
${VARYINGS}
vec3 encoded(vec3 light) {
    return pow(min(light, 1.0), vec3(0.4545)) * 1.03 - 0.03;
}
void main() {
    vec4 worldPosition = modelMatrix * vec4(position, 1.0);
    vec4 seen = viewMatrix * worldPosition;
    vec3 transformedNormal = normalize(normalMatrix * normal);
    float skyward = 0.5 + 0.5 * dot(transformedNormal, hemisphereLights[0].direction);
    float sunward = max(dot(transformedNormal, directionalLights[0].direction), 0.0);
    vec3 sky = mix(hemisphereLights[0].groundColor, hemisphereLights[0].skyColor, skyward);
    vec3 sun = directionalLights[0].color * sunward;
    vec3 light = color.rgb * sky * RECIPROCAL_PI;
#ifdef SPOTLIT
    float rim = 1.0 - max(dot(transformedNormal, normalize(-seen.xyz)), 0.0);
    light += color.rgb * (0.14 + 0.45 * rim * rim) + flush;
#endif
#ifdef CUTAWAY
    place = worldPosition.xyz;
#endif
    shaded = encoded(light);
    sunlit = encoded(light + color.rgb * sun * RECIPROCAL_PI);
    depth = -seen.z;
    gl_Position = projectionMatrix * seen;
#include <shadowmap_vertex>
}`;

const fragmentShader = `
#include <common>
uniform bool receiveShadow;
#include <shadowmap_pars_fragment>
#include <shadowmask_pars_fragment>
uniform vec3 fogColor;
uniform float fogNear;
uniform float fogFar;
uniform vec4 hole;
uniform vec3 spared;
${VARYINGS}
void main() {
#ifdef CUTAWAY
    if (hole.w > 0.05 && place.y > spared.y && place.z > spared.z) {
        float offLine = length(cross(place - hole.xyz, normalize(cameraPosition - hole.xyz)));
        float grain = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
        if (smoothstep(0.85, 1.0, offLine / hole.w) < grain) discard;
    }
#endif
    vec3 lit = mix(shaded, sunlit, getShadowMask());
    gl_FragColor = vec4(mix(lit, fogColor, smoothstep(fogNear, fogFar, depth)), 1.0);
}`;

function surface(defines: Record<string, boolean>, own: Record<string, IUniform>): ShaderMaterial {
    const uniforms = { ...UniformsUtils.merge([UniformsLib.lights, UniformsLib.fog]), ...own };
    return new ShaderMaterial({
        vertexShader,
        fragmentShader,
        defines,
        uniforms,
        vertexColors: true,
        lights: true,
        fog: true,
    });
}

export const scenerySurface = () => surface({}, {});

/** For what matters to play. It has a little light of its own, and more at its edges, so that it
 * stands out even in shadow or at night. Whatever `flush` is set to is added. */
export const spotlitSurface = (flush = new Color(0)) =>
    surface({ SPOTLIT: true }, { flush: { value: flush } });

/** It dissolves within `hole.w` of the line of sight to `hole.xyz`, but only where it is both above
 * and south of `spared`. */
export const cutawaySurface = (uniforms: Record<"hole" | "spared", IUniform>) =>
    surface({ CUTAWAY: true }, uniforms);
