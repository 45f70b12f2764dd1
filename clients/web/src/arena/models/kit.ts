/** Builds one flat-shaded, vertex-coloured geometry out of simple solids: one model, one draw. */
import type { Triple } from "@riposte/client";
import {
    BoxGeometry,
    BufferGeometry,
    Color,
    type ColorRepresentation,
    CylinderGeometry,
    Euler,
    Float32BufferAttribute,
    IcosahedronGeometry,
    Matrix4,
    TorusGeometry,
    Vector3,
} from "three";

export type Paint = ColorRepresentation;
type Size = Triple | number;

const solids = new Map<string, ArrayLike<number>>();

function solid(name: string, make: () => BufferGeometry): ArrayLike<number> {
    let corners = solids.get(name);
    if (!corners) {
        const made = make();
        corners = (made.index ? made.toNonIndexed() : made).getAttribute("position").array;
        solids.set(name, corners);
    }
    return corners;
}

/** Darker below 1. Well above 1, a surface seems to shine by itself. */
export function shade(paint: Paint, factor: number): Color {
    return new Color(paint).multiplyScalar(factor);
}

export function blend(from: Paint, to: Paint, share: number): Color {
    return new Color(from).lerp(new Color(to), share);
}

export function bothSides(build: (side: number) => void): void {
    build(-1);
    build(1);
}

/** Every solid is given by its centre, its full size, and a turn about x, y and z. */
export class Kit {
    /** The places that builders have marked: in scenery, where flames burn. */
    readonly marks: Vector3[] = [];

    #positions: number[] = [];
    #colours: number[] = [];
    #frame = new Matrix4();
    #point = new Vector3();

    /** Builders leave small things out of a kit that is not fine. */
    constructor(readonly isFine = true) {}

    box(paint: Paint, at: Triple, size: Size, turn?: Triple): void {
        const corners = solid("box", () => new BoxGeometry());
        this.#stamp(corners, paint, at, size, turn);
    }

    ball(paint: Paint, at: Triple, size: Size, turn?: Triple): void {
        const corners = solid("ball", () => new IcosahedronGeometry(0.5, 1));
        this.#stamp(corners, paint, at, size, turn);
    }

    /** A ball with a quarter of the faces. */
    lump(paint: Paint, at: Triple, size: Size, turn?: Triple): void {
        const corners = solid("lump", () => new IcosahedronGeometry(0.56));
        this.#stamp(corners, paint, at, size, turn);
    }

    /** Upright, with a top that is `top` times as wide as its base. */
    drum(paint: Paint, at: Triple, size: Size, top = 1, turn?: Triple, sides = 8): void {
        const make = () => new CylinderGeometry(top / 2, 0.5, 1, sides, 1, false, Math.PI / 8);
        this.#stamp(solid(`drum ${top} ${sides}`, make), paint, at, size, turn);
    }

    /** With a diamond for a cross-section: a blade, or with no top a point. */
    spike(paint: Paint, at: Triple, size: Size, turn?: Triple, top = 0): void {
        const corners = solid(`spike ${top}`, () => new CylinderGeometry(top / 2, 0.5, 1, 4));
        this.#stamp(corners, paint, at, size, turn);
    }

    /** Lying flat. */
    hoop(paint: Paint, at: Triple, size: Size, turn?: Triple): void {
        const make = () => new TorusGeometry(0.5, 0.07, 4, 10).rotateX(Math.PI / 2);
        this.#stamp(solid("hoop", make), paint, at, size, turn);
    }

    /** A convex polygon, anticlockwise from the front. */
    face(paint: Paint, ...corners: Triple[]): void {
        const fan = corners.slice(2).flatMap((corner, i) => [corners[0], corners[i + 1], corner]);
        this.#add(fan.flat() as number[], paint);
    }

    /** Brightens or darkens each of the latest vertices. */
    tintLast(factors: number[]): void {
        const start = this.#colours.length - factors.length * 3;
        factors
            .flatMap((factor) => [factor, factor, factor])
            .forEach((factor, i) => {
                this.#colours[start + i] = (this.#colours[start + i] as number) * factor;
            });
    }

    /** A convex outline in z and y, thick in the middle and sharp all round. */
    plate(paint: Paint, thickness: number, ...outline: [z: number, y: number][]): void {
        const mean = (axis: 0 | 1) =>
            outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length;
        outline.forEach(([z, y], i) => {
            const [nextZ, nextY] = outline[(i + 1) % outline.length] as [number, number];
            const [from, to]: [Triple, Triple] = [
                [0, y, z],
                [0, nextY, nextZ],
            ];
            this.face(paint, [-thickness / 2, mean(1), mean(0)], from, to);
            this.face(paint, [thickness / 2, mean(1), mean(0)], to, from);
        });
    }

    /** Builds in a frame of its own. */
    within(at: Triple, size: Size, turn: Triple | undefined, build: () => void): void {
        const outer = this.#frame;
        const scale: Triple = typeof size === "number" ? [size, size, size] : size;
        this.#frame = new Matrix4()
            .makeRotationFromEuler(new Euler(...(turn ?? [0, 0, 0]), "YXZ"))
            .scale(new Vector3(...scale))
            .setPosition(...at)
            .premultiply(outer);
        build();
        this.#frame = outer;
    }

    /** Where a point of the present frame is in the model. */
    locate(at: Triple): Vector3 {
        return new Vector3(...at).applyMatrix4(this.#frame);
    }

    mark(at: Triple): void {
        this.marks.push(this.locate(at));
    }

    geometry(): BufferGeometry {
        const geometry = new BufferGeometry()
            .setAttribute("position", new Float32BufferAttribute(this.#positions, 3))
            .setAttribute("color", new Float32BufferAttribute(this.#colours, 3));
        geometry.computeVertexNormals();
        return geometry;
    }

    #stamp(corners: ArrayLike<number>, paint: Paint, at: Triple, size: Size, turn?: Triple): void {
        this.within(at, size, turn, () => this.#add(corners, paint));
    }

    #add(corners: ArrayLike<number>, paint: Paint): void {
        const { r, g, b } = new Color(paint);
        for (let i = 0; i < corners.length; i += 3) {
            const { x, y, z } = this.#point.fromArray(corners, i).applyMatrix4(this.#frame);
            this.#positions.push(x, y, z);
            this.#colours.push(r, g, b);
        }
    }
}

/** Models that are built when first asked for, shared, and released together. */
export class Shelf {
    #geometries = new Map<string, BufferGeometry>();

    get(name: string, build: (kit: Kit) => void): BufferGeometry {
        let geometry = this.#geometries.get(name);
        if (!geometry) {
            const kit = new Kit();
            build(kit);
            geometry = kit.geometry();
            this.#geometries.set(name, geometry);
        }
        return geometry;
    }

    dispose(): void {
        for (const geometry of this.#geometries.values()) geometry.dispose();
        this.#geometries.clear();
    }
}

export const STEEL = "#c3ccd8";
export const IRON = "#566070";
export const GOLD = "#e9bb4f";
export const WOOD = "#7a5232";
export const LEATHER = "#54382a";
export const BONE = "#f1e8d2";
export const SOOT = "#16141c";
