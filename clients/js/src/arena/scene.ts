/** What to draw in one frame of an arena. */
import type { Entity, GameEvent } from "../mode.ts";
import type { Arena } from "../modes.ts";
import type { Weapon } from "../pack.ts";
import type { State } from "../state.ts";

export type Body = Entity<Arena, "body">;

export interface Swing {
    weapon: Weapon;
    /** Of the combo, from 1. */
    step: number;
    /** From 0 to 1; the blow lands at a half. */
    progress: number;
}

/** A body where it should be drawn. */
export type Pose = Body & { readonly swing?: Swing };
export type OwnPose = Pose &
    Pick<State<Arena>["own"], "energy" | "slot" | "attack_ready_at" | "dodge_ready_at">;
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
    /** The moment at which `self` is shown, which is ahead of the match. */
    ownTick: number;
    projectiles: Flight[];
    /** Those whose moment has come since the last scene. Your own come early, and only once. */
    events: GameEvent<Arena>[];
}

/** Turns `part` of the short way from one angle to the other. */
export function turned(from: number, to: number, part: number): number {
    const full = 2 * Math.PI;
    const turn = ((to - from + 1.5 * full) % full) - Math.PI;
    return from === to ? from : (from + turn * part + full) % full;
}
