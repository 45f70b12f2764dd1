import type { Arena, Entity, Pose, Scene } from "@riposte/client";

/** What every part of the screen is given, once for each picture. */
export interface Frame {
    scene: Scene;
    bodies: Map<number, Pose>;
    match?: Entity<Arena, "match">;
    /** The body that the camera is on: a player's own, or the one that a spectator has chosen. */
    followed?: Pose;
    /** Of a replay; otherwise 1. */
    speed: number;
    /** Of the match's time since the last frame: 0 while it is paused. */
    seconds: number;
}
