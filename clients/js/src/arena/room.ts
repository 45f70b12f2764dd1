/** An arena: steering your body, and what to draw in each frame. */
import type { GameEvent } from "../mode.ts";
import type { Arena } from "../modes.ts";
import { BUTTONS, FULL_PACE } from "../motion/life.ts";
import type { Pacer } from "../pacer.ts";
import type { ArenaMap } from "../pack.ts";
import { Room } from "../room.ts";
import { GRID_PER_METRE, type Point, toAngle } from "../units.ts";
import { Prediction } from "./prediction.ts";
import { Projector } from "./projector.ts";
import { standing, worldOf } from "./reading.ts";
import type { Scene } from "./scene.ts";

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

export type Button = keyof typeof BUTTONS;

export class ArenaRoom extends Room<Arena> {
    /** How many updates have changed what was predicted of your body. */
    corrections = 0;

    #projector?: Projector;
    #prediction?: Prediction;
    #pressed = 0;
    #facing?: number;

    get map(): ArenaMap {
        return this.pack.maps[this.rules.map] as ArenaMap;
    }

    /** Those of the map's boxes that stop anything: all but the doors that are open. */
    boxes(state = this.state): ArenaMap["boxes"] {
        return standing(this.map.boxes, state);
    }

    /** Call it every frame, and at least 30 times a second. */
    steer({ heading = 0, pace = 0, facing = this.#facing, attack, aim }: Intent): void {
        this.#facing = facing;
        this.input({
            heading: toAngle(heading),
            pace: pace * FULL_PACE,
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
        this.#pressed |= BUTTONS[button];
    }

    /** Call it once a frame, after `steer`. */
    scene(): Scene {
        const { state } = this;
        this.#prediction?.clock.advance(performance.now());
        // Only a room that ended before its first update has nothing to show.
        return (
            this.#prediction?.scene() ?? {
                tick: 0,
                ownTick: 0,
                state,
                bodies: [],
                projectiles: [],
                events: [],
            }
        );
    }

    protected override onUpdate(pacer: Pacer, events: GameEvent<Arena>[]): void {
        const { state } = this;
        if (this.#prediction?.pacer !== pacer) {
            this.#projector =
                this.replay && new Projector(state.tick, () => this.replay?.speed ?? 1);
            this.#prediction = new Prediction(
                pacer,
                this.#projector ?? pacer,
                worldOf(this.map),
                this.rules.bodies_block,
                state,
            );
        }
        this.#projector?.noteUpdate(state.tick, performance.now());
        if (this.#prediction.update(state, events)) this.corrections++;
    }
}
