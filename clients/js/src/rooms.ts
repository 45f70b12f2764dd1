/** Which class and types go with which mode. */
import { ArenaRoom } from "./arena/room.ts";
import type { UnknownMode } from "./mode.ts";
import type { Arena, Battle, Puzzle } from "./modes.ts";
import type { Pack } from "./pack.ts";
import type { Viewing } from "./requests.ts";
import { Room } from "./room.ts";
import type { Seat } from "./seat.ts";

export type BattleRoom = Room<Battle>;
export type PuzzleRoom = Room<Puzzle>;
/** Tell them apart by `mode`. */
export type AnyRoom = ArenaRoom | BattleRoom | PuzzleRoom;

interface Modes {
    arena: [Arena, ArenaRoom];
    battle: [Battle, BattleRoom];
    puzzle: [Puzzle, PuzzleRoom];
}

export type RoomOf<Name> = Name extends keyof Modes
    ? Modes[Name][1]
    : Name extends string
      ? Room
      : AnyRoom;
export type ModeOf<Name> = Name extends keyof Modes ? Modes[Name][0] : UnknownMode;

export function newRoom(seat: Seat, viewing: Viewing, pack: Pack): AnyRoom {
    return new (viewing.mode === "arena" ? ArenaRoom : Room)(seat, viewing, pack) as AnyRoom;
}
