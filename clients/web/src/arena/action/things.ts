/** Pickups, projectiles, zones and the exit. */
import {
    type Arena,
    type ArenaRoom,
    type Entity,
    type Flight,
    type Scene,
    TICKS_PER_SECOND,
} from "@riposte/client";
import { type BufferGeometry, Color, Group, MathUtils, Mesh, Vector3 } from "three";
import { above, ahead, type Ink } from "../common/ink.ts";
import { pickupLook, shotLook, zoneColour } from "../common/looks.ts";
import {
    arrow,
    BRAZIER_HEIGHT,
    brazier,
    chest,
    flask,
    gem,
    weaponGeometry,
} from "../models/items.ts";
import type { Shelf } from "../models/kit.ts";
import { spotlitSurface } from "../models/surface.ts";
import { drawFlame } from "../world/air.ts";
import type { World } from "../world/world.ts";
import { type Particles, WHITE } from "./particles.ts";

const SHOTS_MAX = 200;
const EXIT = new Color("#6dffb0");

export class Things {
    readonly root = new Group();
    #material = spotlitSurface();
    /** Handed out afresh in each frame. */
    #meshes: Mesh[] = [];
    #used = 0;

    constructor(
        private room: ArenaRoom,
        private shelf: Shelf,
        private world: World,
        private ink: Ink,
        private particles: Particles,
    ) {}

    draw({ state, projectiles }: Scene, time: number, seconds: number): void {
        this.#used = 0;
        for (const pickup of state.all("pickup")) this.#drawPickup(pickup, time);
        for (const shot of projectiles.slice(0, SHOTS_MAX)) this.#drawShot(shot, time, seconds);
        this.#drawZones(time, seconds);
        this.#drawExit(time, seconds);
        for (const spare of this.#meshes.slice(this.#used)) spare.visible = false;
    }

    dispose(): void {
        this.#material.dispose();
    }

    #place(geometry: BufferGeometry, at: Vector3, scale: number): Mesh {
        let mesh = this.#meshes[this.#used++];
        if (!mesh) {
            mesh = new Mesh(geometry, this.#material);
            this.#meshes.push(mesh);
            this.root.add(mesh);
        }
        mesh.position.copy(at);
        mesh.scale.setScalar(scale);
        return Object.assign(mesh, { geometry, visible: true });
    }

    #drawPickup(pickup: Entity<Arena, "pickup">, time: number): void {
        const { ink, shelf } = this;
        const { model, colour, weapon } = pickupLook(pickup.type, this.room.pack);
        const { radius, id } = pickup.type;
        const foot = new Vector3(pickup.x, this.world.groundAt(pickup), pickup.z);
        if (model === "chest" || model === "brazier") {
            this.#drawFurniture(pickup, foot, time);
            return;
        }
        ink.pen(colour, pickup.available ? 0.9 : 0.25, 0.4).ring(
            foot,
            radius * 1.05,
            radius * 1.15,
        );
        if (!pickup.available) return;
        ink.pen(colour, 0.35, 0.6).pool(foot, radius * 2.2);
        ink.pen(colour, 0.2, 0.7).beam(foot, radius * 1.1, radius * 1.6);

        const geometry =
            model === "weapon" && weapon
                ? weaponGeometry(shelf, weapon)
                : shelf.get(`pickup ${id}`, (kit) => (model === "gem" ? gem : flask)(kit, colour));
        if (!geometry.boundingSphere) geometry.computeBoundingSphere();
        const { center, radius: size } = geometry.boundingSphere as NonNullable<
            BufferGeometry["boundingSphere"]
        >;
        const at = above(pickup, (0.8 + 0.15 * Math.sin(time * 2.5 + pickup.id)) * radius);
        const scale = (radius * (model === "weapon" ? 1.6 : 0.8)) / size;
        const mesh = this.#place(geometry, at, scale);
        mesh.rotation.set(model === "weapon" ? 0.9 : 0.2, time * 1.6 + pickup.id, 0, "YXZ");
        mesh.position.addScaledVector(center.clone().applyEuler(mesh.rotation), -scale);
    }

    /** It stays when it has been taken: a chest stands open, and a brazier burns. */
    #drawFurniture(
        { type, available }: Entity<Arena, "pickup">,
        foot: Vector3,
        time: number,
    ): void {
        const { ink } = this;
        const { model, colour } = pickupLook(type, this.room.pack);
        const size = type.radius * 1.25;
        const geometry = this.shelf.get(`pickup ${type.id} ${available}`, (kit) =>
            (model === "chest" ? chest : brazier)(kit, colour, !available),
        );
        this.#place(geometry, foot, size).rotation.set(0, 0, 0);
        if (available) {
            ink.pen(colour, 0.6 + 0.3 * Math.sin(time * 3), 0.4).ring(foot, size * 0.92, size);
            ink.pen(colour, 0.25, 0.6).pool(foot, size * 1.8);
        } else if (model === "brazier") {
            ink.pen(colour, 0.45, 1).pool(foot, size * 3);
            drawFlame(ink, above(foot, BRAZIER_HEIGHT * size), size * 1.3, time, true);
        }
    }

    #drawZones(time: number, seconds: number): void {
        const { ink } = this;
        for (const zone of this.room.map.zones) {
            const colour = zoneColour(zone);
            if (!colour) continue;
            const [[west, y, north], [east, top, south]] = [zone.min, zone.max];
            const at = (across: number, down: number) =>
                new Vector3(
                    MathUtils.lerp(west, east, across),
                    y + 0.04,
                    MathUtils.lerp(north, south, down),
                );
            const corners = [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
            ink.pen(colour, 0.4 + 0.08 * Math.sin(time * 3), 0.5).ribbon(1, (side) => [
                at(side, 0),
                at(side, 1),
                1,
                1,
            ]);
            ink.pen(colour, 0.7, 0.7).ribbon(4, (share) => {
                const corner = corners[(share * 4) % 4] as Vector3;
                return [corner, above(corner, Math.min(top - y, 0.6)), 1, 0];
            });
            this.particles.emit("ember", at(Math.random(), Math.random()), colour, {
                count: seconds * Math.min((east - west) * (south - north) * 2, 30),
                size: 0.08,
                seconds: 1.1,
                speed: 0.6,
            });
        }
    }

    #drawShot(shot: Flight, time: number, seconds: number): void {
        const { ink } = this;
        const { model, colour } = shotLook(shot.weapon);
        const radius = Math.max(shot.weapon.projectile?.radius ?? 0, 0.15);
        const at = new Vector3().copy(shot);
        const velocity = new Vector3(shot.speed_x, shot.speed_y, shot.speed_z).multiplyScalar(
            TICKS_PER_SECOND,
        );
        const tail = at.clone().sub(velocity.clone().multiplyScalar(0.1).clampLength(0, 3));
        if (model === "arrow") {
            this.#place(this.shelf.get("arrow", arrow), at, radius / 0.15).lookAt(velocity.add(at));
            ink.pen(WHITE, 0.45, 0.5).line(tail, at, radius, 0.05);
            return;
        }
        ink.pen(colour, 0.4, 1).pool({ ...shot, y: this.world.groundAt(shot) }, radius * 5);
        if (model === "wave") {
            const heading = Math.atan2(velocity.z, velocity.x);
            const centre = ahead(at, heading, -radius);
            ink.pen(colour, 1, 0.4).ribbon(12, (share) => {
                const [angle, thickness] = [(share - 0.5) * 2.4, Math.sin(share * Math.PI)];
                const edge = ahead(centre, heading + angle, radius * 2, angle * radius * 0.6);
                return [ahead(edge, heading, -thickness * radius * 2.5), edge, 0, 1];
            });
        } else {
            ink.pen(colour, 0.8, 0.4).line(tail, at, radius * 1.8, 0.05);
            ink.pen(colour, 1, 0.4).glow(at, radius * (3.2 + 0.3 * Math.sin(time * 40)));
            ink.pen(WHITE, 1, 0.6).glow(at, radius * 1.5);
        }
        const count = seconds * (model === "fireball" ? 60 : 20);
        this.particles.emit("ember", at, colour, {
            count,
            size: radius * 0.4,
            seconds: 0.4,
            speed: 1.5,
        });
    }

    #drawExit(time: number, seconds: number): void {
        const { exit } = this.room.map;
        if (!exit || this.room.rules.goal !== "exit") return;
        const { radius } = exit;
        const at = new Vector3(...exit.at);
        const pulse = time % 1;
        this.ink.pen(EXIT, 0.9, 0.4).ring(at, radius * 0.92, radius);
        this.ink.pen(EXIT, 0.3, 0.8).beam(at, radius, 5);
        this.ink.pen(EXIT, 1 - pulse, 0.8).ring(above(at, pulse * 2.5), radius * 0.8, radius, 0);
        this.particles.emit("ember", ahead(at, Math.random() * 7, radius), EXIT, {
            count: seconds * 14,
            size: 0.08,
            seconds: 1.6,
            speed: 0.4,
        });
    }
}
