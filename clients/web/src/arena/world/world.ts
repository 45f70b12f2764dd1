/** The map: its light, its boxes, and as much of the land as the camera is near. */
import type { ArenaMap, Point, Triple } from "@riposte/client";
import {
    type BufferGeometry,
    DirectionalLight,
    Fog,
    Group,
    HemisphereLight,
    type Material,
    MathUtils,
    Mesh,
    MeshBasicMaterial,
    type Object3D,
    type Scene,
    Vector3,
} from "three";
import type { Rig } from "../common/camera.ts";
import type { Ink } from "../common/ink.ts";
import { boxLook, type MapLook, mapLook } from "../common/looks.ts";
import type { Level } from "../common/quality.ts";
import { blend, Kit } from "../models/kit.ts";
import { scenerySurface } from "../models/surface.ts";
import { drawFlame, drawMotes } from "./air.ts";
import { hillsGeometry, SUN_AT, skyGeometry } from "./backdrop.ts";
import { BOX_BUILDERS } from "./boxes.ts";
import { Cutaway } from "./cutaway.ts";
import { PLOT_SIZE, Plot, type Site } from "./land.ts";
import type { Rect } from "./masonry.ts";

/** Of the boxes' faces, in square metres, that get the finest stonework. */
const DETAILED_AREA = 3000;
const DETAILED_BOXES = 300;
const DOOR_SECONDS = 0.35;
/** The share of its height that shows of an open door, so that it is seen to be one. */
const SILL = 0.015;

type Box = ArenaMap["boxes"][number];

interface Piece {
    root: Object3D;
    flames: Vector3[];
}

function release(root: Object3D): void {
    root.removeFromParent();
    root.traverse((part) => part instanceof Mesh && part.geometry.dispose());
}

export class World {
    readonly look: MapLook;
    readonly sun: DirectionalLight;
    readonly cutaway = new Cutaway();

    /** Scenery is built for a hero of 1.8 m, and then scaled by `unit` to suit the pack's. */
    #scenery = new Group();
    #site: Site;
    #plots = new Map<string, Piece>();
    #boxes?: Piece;
    #doors = new Map<Box, Mesh>();
    #isFine?: boolean;
    #lit = scenerySurface();
    #unlit = new MeshBasicMaterial({ vertexColors: true, fog: false });

    #fog: Fog;
    #sky?: Mesh;

    constructor(
        scene: Scene,
        private map: ArenaMap,
        private unit: number,
        /** The boxes that stop anything at present. */
        public standing: Box[],
    ) {
        const look = mapLook(map);
        const [east, south] = [map.width / 2 / unit, map.depth / 2 / unit];
        const footprints = map.boxes
            .filter(({ min }) => min[1] < 0.5)
            .map(({ min, max }) => [min[0], min[2], max[0], max[2]].map((at) => at / unit) as Rect);
        this.look = look;
        this.#site = { look, plane: map.plane, bounds: [-east, -south, east, south], footprints };
        this.#scenery.scale.setScalar(unit);

        if (map.plane) {
            this.#sky = new Mesh(skyGeometry(look), this.#unlit);
            this.#scenery.add(this.#sky, new Mesh(hillsGeometry(look, east), this.#unlit));
        }

        this.sun = new DirectionalLight(look.sun, look.isNight ? 1.9 : 3.7);
        this.sun.castShadow = true;
        this.sun.shadow.normalBias = 0.04 * unit;
        const skylight = blend(look.sky, "#93a8ff", 0.6);
        const ambient = new HemisphereLight(skylight, blend(look.floor, "#ffb070", 0.3), 1.5);
        this.#fog = new Fog(look.sky);
        scene.background = look.sky;
        scene.fog = this.#fog;
        scene.add(this.#scenery, ambient, this.sun, this.sun.target);
    }

    /** The height of whatever is under a point. */
    groundAt({ x, y, z }: Point, radius = 0): number {
        let ground = 0;
        for (const { min, max } of this.standing) {
            const isOver =
                x > min[0] - radius &&
                x < max[0] + radius &&
                z > min[2] - radius &&
                z < max[2] + radius;
            if (isOver && max[1] <= y + 0.05) ground = Math.max(ground, max[1]);
        }
        return ground;
    }

    update({ focus, distance, range }: Rig, { isFine }: Level): void {
        if (isFine !== this.#isFine) this.#rebuild(isFine);
        this.#fog.near = distance * 1.05;
        this.#fog.far = distance * 5;
        this.#sky?.position.set(focus.x, focus.y, 0).divideScalar(this.unit);
        this.#aimSun(focus, range);
        this.#tendPlots(focus, range);
    }

    /** A door sinks as it opens. `onMove` is told of each that begins to open or shut. */
    workDoors(standing: Box[], seconds: number, onMove: (at: Point) => void): void {
        const before = this.standing;
        this.standing = standing;
        for (const [box, mesh] of this.#doors) {
            const isShut = standing.includes(box);
            if (isShut !== before.includes(box))
                onMove(new Vector3(...box.min).lerp(new Vector3(...box.max), 0.5));
            const moved = mesh.scale.y + ((isShut ? 1 : -1) * seconds) / DOOR_SECONDS;
            const height = MathUtils.clamp(moved, SILL, 1);
            this.sun.shadow.needsUpdate ||= height !== mesh.scale.y;
            this.#raise(mesh, box, height);
        }
    }

    drawAir(ink: Ink, focus: Vector3, time: number): void {
        const { unit, look } = this;
        for (const at of this.#pieces.flatMap(({ flames }) => flames))
            drawFlame(ink, at.clone().multiplyScalar(unit), unit, time, look.isNight);
        if (this.#sky)
            ink.pen(look.sun, 0.3, 1).glow(
                this.#sky.localToWorld(new Vector3(...SUN_AT).multiplyScalar(0.96)),
                15 * unit,
            );
        drawMotes(ink, focus, unit, time, look.isNight);
    }

    dispose(): void {
        release(this.#scenery);
        for (const owned of [this.#lit, this.#unlit, this.cutaway.material, this.sun])
            owned.dispose();
    }

    get #pieces(): Piece[] {
        return [...this.#plots.values(), ...(this.#boxes ? [this.#boxes] : [])];
    }

    #rebuild(isFine: boolean): void {
        for (const { root } of this.#pieces) release(root);
        this.#plots.clear();
        this.#isFine = isFine;
        const { boxes } = this.map;
        const kit = this.#buildBoxes(
            new Kit(isFine),
            boxes.filter(({ door }) => !door),
        );
        this.#boxes = {
            root: this.#mesh(kit.geometry(), this.cutaway.material, true),
            flames: kit.marks,
        };
        this.#scenery.add(this.#boxes.root);
        for (const box of boxes.filter(({ door }) => door)) {
            const geometry = this.#buildBoxes(new Kit(isFine), [box]).geometry();
            const mesh = this.#mesh(geometry, this.cutaway.material, true);
            this.#raise(mesh, box, this.standing.includes(box) ? 1 : SILL);
            this.#boxes.root.add(mesh);
            this.#doors.set(box, mesh);
        }
    }

    /** To a share of its height, from its own foot. */
    #raise(door: Mesh, { min }: Box, share: number): void {
        door.scale.y = share;
        door.position.y = ((1 - share) * min[1]) / this.unit;
    }

    #mesh(geometry: BufferGeometry, material: Material, castsShadow: boolean): Mesh {
        return Object.assign(new Mesh(geometry, material), {
            castShadow: castsShadow,
            receiveShadow: true,
        });
    }

    #buildBoxes(kit: Kit, some: Box[]): Kit {
        const { boxes } = this.map;
        const share = DETAILED_AREA / boxes.length;
        for (const box of some) {
            const { min, max } = box;
            const size = max.map((at, axis) => (at - (min[axis] as number)) / this.unit) as Triple;
            const foot: Triple = [
                min[0] / this.unit + size[0] / 2,
                min[1] / this.unit,
                min[2] / this.unit + size[2] / 2,
            ];
            const area = size[0] * (size[1] + size[2]) + 2 * size[1] * size[2];
            const grain = Math.max(1, Math.sqrt(area / share), Math.max(...size) / 60);
            const { model, colour } = boxLook(box);
            const build = BOX_BUILDERS[boxes.length > DETAILED_BOXES ? "block" : model];
            kit.within(foot, 1, undefined, () => build(kit, size, colour, this.look, grain));
        }
        return kit;
    }

    /** The shadow map follows the camera in strides, so that it may be kept between them. A stride
     * is a whole number of texels, or shadows' edges would jump. */
    #aimSun(focus: Vector3, range: number): void {
        const { sun } = this;
        const { camera } = sun.shadow;
        const toSun = new Vector3(-0.62, 0.72, this.map.plane ? 0.6 : 0.34).normalize();
        const across = new Vector3(0, 1, 0).cross(toSun).normalize();
        const half = Math.ceil(range / this.unit / 4) * 4.5 * this.unit;
        const stride = half / 4;
        const target = new Vector3();
        for (const axis of [toSun, across, toSun.clone().cross(across)])
            target.addScaledVector(axis, Math.round(focus.dot(axis) / stride) * stride);
        if (target.equals(sun.target.position) && half === camera.right) return;
        sun.target.position.copy(target);
        sun.position.copy(target).addScaledVector(toSun, 2 * half);
        Object.assign(camera, {
            left: -half,
            right: half,
            top: half,
            bottom: -half,
            far: 4 * half,
        });
        camera.updateProjectionMatrix();
        sun.shadow.needsUpdate = true;
    }

    /** Land is built ahead of the camera and dropped behind it, so that size costs nothing. */
    #tendPlots(focus: Vector3, range: number): void {
        const size = PLOT_SIZE * this.unit;
        const span = (at: number, margin: number) => {
            const [first, last] = [-1, 1].map((side) =>
                Math.floor((at + side * (range + margin)) / size),
            ) as [number, number];
            return Array.from({ length: last - first + 1 }, (_, i) => first + i);
        };
        const within = (margin: number) =>
            span(focus.x, margin).flatMap((column) =>
                (this.map.plane ? [0] : span(focus.z - range / 5, margin - range / 4)).map(
                    (row) => `${column} ${row}`,
                ),
            );
        const kept = new Set(within(3 * size));
        for (const [key, { root }] of this.#plots) {
            if (kept.has(key)) continue;
            release(root);
            this.#plots.delete(key);
        }
        const isMissing = (key: string) => !this.#plots.has(key);
        for (const key of within(0).filter(isMissing)) this.#buildPlot(key);
        // One a frame of those that may be seen next, so that walking never needs a row at once.
        const next = within(size / 2).find(isMissing);
        if (next) this.#buildPlot(next);
    }

    #buildPlot(key: string): void {
        const [column, row] = key.split(" ").map(Number) as [number, number];
        const { ground, standing } = new Plot(this.#site, column, row, !!this.#isFine);
        const root = new Group().add(
            this.#mesh(ground.geometry(), this.#lit, false),
            this.#mesh(standing.geometry(), this.#lit, true),
        );
        this.#scenery.add(root);
        this.sun.shadow.needsUpdate = true;
        this.#plots.set(key, { root, flames: standing.marks });
    }
}
