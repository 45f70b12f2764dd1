/** An arena: steering your body, and what to draw in each frame. */
import type { Entity, GameEvent } from "../mode.ts";
import type { Arena } from "../modes.ts";
import type { ArenaMap, Weapon } from "../pack.ts";
import { Room } from "../room.ts";
import type { State } from "../state.ts";
import { GRID_PER_METRE, type Point, TICK_MS, toAngle } from "../units.ts";

/** Angles are radians along the ground, as `Math.atan2(z, x)` gives them. */
export interface Intent {
    heading?: number;
    /** From 0 to 1, of the body's speed. */
    pace?: number;
    /** By default, as it was. */
    facing?: number;
    /** The attack is held. */
    attack?: boolean;
    /** The point in the world that projectiles fly at. */
    aim?: Point;
}

const BUTTONS = ["attack", "jump", "dodge", "slot_1", "slot_2", "slot_3", "slot_4"] as const;
export type Button = (typeof BUTTONS)[number];

export interface Swing {
    weapon: Weapon;
    /** Of the combo, from 1. */
    step: number;
    /** From 0 to 1; the blow lands at a half. */
    progress: number;
}

/** A body where it should be drawn. */
export type Pose = Entity<Arena, "body"> & { readonly swing?: Swing };
export type OwnPose = Pose & { readonly energy: number; readonly slot: number };
/** A projectile whose position and speed are those of the moment. */
export type Flight = Entity<Arena, "projectile">;

export interface Scene {
    /** The moment shown, with a fraction. It is a little behind the latest update. */
    tick: number;
    /** The update at or before that moment, for pickups and scores. */
    state: State<Arena>;
    /** Yours too. */
    bodies: Pose[];
    /** Your body, predicted. */
    self?: OwnPose;
    projectiles: Flight[];
    /** Those whose moment has come since the last scene. */
    events: GameEvent<Arena>[];
}

export class ArenaRoom extends Room<Arena> {
    readonly map = this.pack.maps[this.rules.map] as ArenaMap;
    /** How many updates have found your body somewhere else than predicted. */
    corrections = 0;

    #pressed = 0;
    #facing?: number;
    #events: GameEvent<Arena>[] = [];
    #swings = new Map<number, GameEvent<Arena, "swing">>();
    #updatedAt = 0;

    constructor(...parts: ConstructorParameters<typeof Room<Arena>>) {
        super(...parts);
        this.on("update", ({ events }) => {
            this.#updatedAt = performance.now();
            this.#events = this.#events.concat(events).slice(-256);
        });
        this.onEvent("swing", (swing) => this.#swings.set(swing.body, swing));
    }

    /** Call it every frame, and at least 30 times a second. */
    steer({ heading = 0, pace = 0, facing = this.#facing, attack, aim }: Intent): void {
        this.#facing = facing;
        this.input({
            heading: toAngle(heading),
            pace: pace * 100,
            facing: toAngle(facing ?? this.state.get(this.state.own.body, "body")?.facing ?? 0),
            held: attack ? 1 : 0,
            pressed: this.#pressed,
            ...(aim && {
                aiming: 1,
                aim_x: aim.x * GRID_PER_METRE,
                aim_y: aim.y * GRID_PER_METRE,
                aim_z: aim.z * GRID_PER_METRE,
            }),
        });
        this.#pressed = 0;
    }

    /** The press goes with the next `steer`, and counts once. */
    press(button: Button): void {
        this.#pressed |= 1 << BUTTONS.indexOf(button);
    }

    /** Call it once a frame, after `steer`. */
    scene(): Scene {
        const { state } = this;
        const tick = state.tick + Math.min((performance.now() - this.#updatedAt) / TICK_MS, 2);
        const bodies = state.all("body").map((body): Pose => {
            const swing = body.state === "attacking" ? this.#swings.get(body.id) : undefined;
            return {
                ...body,
                swing: swing && {
                    ...swing,
                    progress: Math.min((tick - swing.tick) / swing.weapon.attack_time, 1),
                },
            };
        });
        const own = bodies.find(({ id }) => id === state.own.body);
        const projectiles = state.all("projectile").map((shot) => {
            const age = tick - shot.launched_at;
            const drop = ((shot.weapon.projectile?.gravity ?? 0) * age * age) / 2;
            return {
                ...shot,
                x: shot.x + shot.speed_x * age,
                y: shot.y + shot.speed_y * age - drop,
                z: shot.z + shot.speed_z * age,
            };
        });
        const self = own && { ...own, energy: state.own.energy, slot: state.own.slot };
        return { tick, state, bodies, self, projectiles, events: this.#events.splice(0) };
    }
}
