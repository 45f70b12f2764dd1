export type { Button, Intent } from "./arena/room.ts";
export { ArenaRoom } from "./arena/room.ts";
export type { Flight, OwnPose, Pose, Scene, Swing } from "./arena/scene.ts";
export type { Destination, Entrance } from "./client.ts";
export { Client } from "./client.ts";
export type { Unsubscribe } from "./emitter.ts";
export type { ErrorCode, ServerErrorCode } from "./errors.ts";
export { RiposteError } from "./errors.ts";
export type { Status } from "./line.ts";
export type { Socket, SocketConstructor } from "./link.ts";
export { Mirror } from "./mirror.ts";
export type {
    Entity,
    EntityKind,
    EventKind,
    GameEvent,
    Mode,
    Picked,
    UnknownMode,
    Value,
} from "./mode.ts";
export type * from "./modes.ts";
export type * from "./pack.ts";
export type * from "./requests.ts";
export type { RoomNotices, Update } from "./room.ts";
export { Room } from "./room.ts";
export type { AnyRoom, BattleRoom, PuzzleRoom, RoomOf } from "./rooms.ts";
export type { Ending } from "./seat.ts";
export type { ClientNotices, ClientOptions, Credentials } from "./session.ts";
export type { Watcher } from "./state.ts";
export { State } from "./state.ts";
export type { Store } from "./storage.ts";
export type { Point } from "./units.ts";
export { TICKS_PER_SECOND } from "./units.ts";
export type { Hello, Message, Schema } from "./wire.ts";
