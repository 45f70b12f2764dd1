/** Everything translucent, drawn afresh in each frame as one batch of quads. */
import type { Point } from "@riposte/client";
import {
    BufferAttribute,
    BufferGeometry,
    type Camera,
    type Color,
    DoubleSide,
    DynamicDrawUsage,
    InterleavedBuffer,
    InterleavedBufferAttribute,
    Mesh,
    ShaderMaterial,
    Vector3,
} from "three";

const QUADS_MAX = 12000;
const FLOATS = 10;
/** Marks on the ground float this far over it. */
const LIFT = 0.03;
const [EAST, SOUTH] = [new Vector3(1, 0, 0), new Vector3(0, 0, 1)];

// With premultiplied alpha, one blend function serves both paint and light.
const vertexShader = `
attribute vec4 paint;
attribute vec3 blot;
varying vec4 tint;
varying vec2 offset;
void main() {
    tint = vec4(pow(paint.rgb, vec3(0.4545)), 1.0 - blot.z) * paint.a;
    offset = blot.xy;
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}`;
const fragmentShader = `
varying vec4 tint;
varying vec2 offset;
void main() {
    float cover = max(1.0 - dot(offset, offset), 0.0);
    gl_FragColor = tint * cover * cover;
}`;

export function ahead({ x, y, z }: Point, angle: number, distance: number, rise = 0): Vector3 {
    return new Vector3(x + Math.cos(angle) * distance, y + rise, z + Math.sin(angle) * distance);
}

export function above(at: Point, rise: number): Vector3 {
    return ahead(at, 0, 0, rise);
}

/** A cut across a ribbon: its two ends, and how opaque each is. */
export type Rung = [from: Point, to: Point, fromAlpha: number, toAlpha: number];

export class Ink {
    readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;

    #buffer = new InterleavedBuffer(new Float32Array(QUADS_MAX * 4 * FLOATS), FLOATS);
    #corners = 0;
    #pen = { r: 1, g: 1, b: 1, alpha: 1, light: 0 };
    #right = new Vector3();
    #up = new Vector3();
    #back = new Vector3();
    #scratch = new Vector3();

    constructor({ seesThroughWalls = false } = {}) {
        const order = [0, 1, 2, 2, 1, 3];
        const index = Uint16Array.from(
            { length: QUADS_MAX * 6 },
            (_, i) => Math.floor(i / 6) * 4 + (order[i % 6] as number),
        );
        this.#buffer.setUsage(DynamicDrawUsage);
        this.mesh = new Mesh(
            new BufferGeometry()
                .setIndex(new BufferAttribute(index, 1))
                .setAttribute("position", new InterleavedBufferAttribute(this.#buffer, 3, 0))
                .setAttribute("paint", new InterleavedBufferAttribute(this.#buffer, 4, 3))
                .setAttribute("blot", new InterleavedBufferAttribute(this.#buffer, 3, 7)),
            new ShaderMaterial({
                vertexShader,
                fragmentShader,
                transparent: true,
                premultipliedAlpha: true,
                side: DoubleSide,
                depthWrite: false,
                depthTest: !seesThroughWalls,
            }),
        );
        this.mesh.frustumCulled = false;
        this.mesh.renderOrder = seesThroughWalls ? 2 : 1;
    }

    begin(camera: Camera): void {
        this.#corners = 0;
        camera.matrixWorld.extractBasis(this.#right, this.#up, this.#back);
    }

    end(): void {
        this.mesh.visible = this.#corners > 0;
        this.mesh.geometry.setDrawRange(0, this.#corners * 1.5);
        this.#buffer.clearUpdateRanges();
        this.#buffer.addUpdateRange(0, this.#corners * FLOATS);
        this.#buffer.needsUpdate = true;
    }

    /** With a `light` of 0 it covers what is behind, and with 1 it adds to it. */
    pen({ r, g, b }: Color, alpha = 1, light = 0): this {
        this.#pen = { r, g, b, alpha, light };
        return this;
    }

    /** A soft ball. */
    glow(at: Point, radius: number): void {
        this.#square(at, this.#right, this.#up, radius, 1);
    }

    /** A soft patch on the ground. */
    pool(at: Point, radius: number): void {
        this.#square(above(at, LIFT), EAST, SOUTH, radius, 1);
    }

    /** A sharp diamond that faces the camera. */
    shard(at: Point, length: number, width: number, angle: number): void {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const corner = (along: number, across: number) =>
            this.#corner(
                this.#scratch
                    .copy(at)
                    .addScaledVector(this.#right, along * cos - across * sin)
                    .addScaledVector(this.#up, along * sin + across * cos),
            );
        corner(-length, 0);
        corner(0, width);
        corner(0, -width);
        corner(length, 0);
    }

    /** With a `tail` below 1 it thins and fades towards `from`. */
    line(from: Point, to: Point, width: number, tail = 1): void {
        const across = new Vector3()
            .subVectors(to, from)
            .cross(this.#back)
            .setLength(width / 2);
        for (const side of [-tail, tail])
            this.#corner(this.#scratch.copy(from).addScaledVector(across, side), tail);
        for (const side of [-1, 1])
            this.#corner(this.#scratch.copy(to).addScaledVector(across, side));
    }

    /** `rung` is asked for each share of the length, from 0 to 1. */
    ribbon(pieces: number, rung: (share: number) => Rung): void {
        let last = rung(0);
        for (let piece = 1; piece <= pieces; piece++) {
            const next = rung(piece / pieces);
            for (const [from, to, fromAlpha, toAlpha] of [last, next]) {
                this.#corner(from, fromAlpha);
                this.#corner(to, toAlpha);
            }
            last = next;
        }
    }

    /** On the ground, fading to `innerAlpha`. With `turns` below 1 it is an arc from the north. */
    ring(at: Point, inner: number, outer: number, innerAlpha = 1, turns = 1): void {
        this.ribbon(24, (share) => {
            const angle = (share * turns - 0.25) * 2 * Math.PI;
            return [ahead(at, angle, inner, LIFT), ahead(at, angle, outer, LIFT), innerAlpha, 1];
        });
    }

    /** On the ground along `angle`, from one distance and half-width to another. */
    lane(
        at: Point,
        angle: number,
        near: [number, number],
        far: [number, number],
        nearAlpha = 1,
    ): void {
        this.ribbon(1, (isFar) => {
            const [distance, width] = isFar ? far : near;
            const middle = ahead(at, angle, distance, LIFT);
            const edge = (side: number) => ahead(middle, angle + Math.PI / 2, side * width);
            const alpha = isFar ? 1 : nearAlpha;
            return [edge(-1), edge(1), alpha, alpha];
        });
    }

    /** A shaft of light that fades upwards. */
    beam(at: Point, radius: number, height: number): void {
        this.ribbon(14, (share) => {
            const foot = ahead(at, share * 2 * Math.PI, radius);
            return [foot, above(foot, height), 1, 0];
        });
    }

    dispose(): void {
        this.mesh.geometry.dispose();
        this.mesh.material.dispose();
    }

    #square(at: Point, right: Vector3, up: Vector3, radius: number, softness: number): void {
        for (const v of [-1, 1])
            for (const u of [-1, 1]) {
                this.#scratch
                    .copy(at)
                    .addScaledVector(right, u * radius)
                    .addScaledVector(up, v * radius);
                this.#corner(this.#scratch, 1, u * softness, v * softness);
            }
    }

    #corner({ x, y, z }: Point, opacity = 1, u = 0, v = 0): void {
        if (this.#corners === QUADS_MAX * 4) return;
        const { r, g, b, alpha, light } = this.#pen;
        this.#buffer.set(
            [x, y, z, r, g, b, alpha * opacity, u, v, light],
            this.#corners++ * FLOATS,
        );
    }
}
