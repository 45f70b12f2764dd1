import type { AnyRoom } from "@riposte/client";
import type { View } from "../app.ts";

export interface RoomView extends View {
    room: AnyRoom;
    /** Gives up the seat, and goes back to the screen that led here. */
    exit(options?: { abandon?: boolean }): Promise<void>;
}

/** Every mode has a `match` entity with a stage, though a mode of one's own need not. */
export function stageOf({ state }: AnyRoom): unknown {
    const entities: readonly { kind: string; stage?: unknown }[] = state.entities;
    return entities.find(({ kind }) => kind === "match")?.stage;
}

/** Leaving such a match only puts it away. */
export const isSuspendable = (room: AnyRoom) =>
    room.mode !== "arena" && room.roster.players.length === 1 && !room.spectating;

export function hasStakes(room: AnyRoom): boolean {
    const hasCompany = room.roster.players.filter(({ ai }) => !ai).length > 1;
    return !room.ending && !room.spectating && hasCompany && stageOf(room) === "playing";
}
