/** The shapes of what is sent, as docs/protocol.md gives them. */
import { RiposteError } from "./errors.ts";

export const PROTOCOL_VERSION = 1;
export const ARRAY_INPUT = 1;
const ARRAY_UPDATE = 2;
/** An update's `lead` when it says nothing. */
export const NO_LEAD = -32;

export interface Message {
    type: string;
    [key: string]: unknown;
}

export interface Hello {
    protocol: number;
    /** The server's release. */
    version: string;
    pack: Uint8Array;
    /** False if this connection may not carry a password. */
    passwords: boolean;
    /** True if rooms and replays are on other servers, to which this one gives tickets. */
    hub?: boolean;
}

export interface FieldSchema {
    name: string;
    type: string;
    values?: string[];
}

export interface KindSchema {
    name: string;
    fields: FieldSchema[];
}

export interface InputSchema {
    name: string;
    min: number;
    max: number;
    persistence: "keep" | "hold" | "press";
}

export interface Schema {
    entities: KindSchema[];
    events: KindSchema[];
    own: KindSchema;
    input: InputSchema[];
    choices: KindSchema[];
    setup: KindSchema;
    loadout: KindSchema;
}

export type WireUpdate = [
    type: typeof ARRAY_UPDATE,
    tick: number,
    age: number | null,
    lead: number,
    own: number[],
    events: number[][],
    body: number[],
    checksum?: number | null,
];

export type Incoming = Message | WireUpdate;

/** A push without its `type`, taken on trust as what that type means. */
export function fieldsOf<Fields>({ type: _, ...fields }: Message): Fields {
    return fields as Fields;
}

/** Gives nothing for an array of a kind that a later version has added. */
export function checked(value: unknown): Incoming | undefined {
    if (!Array.isArray(value)) {
        if (typeof (value as Message | null)?.type === "string") return value as Message;
        throw new RiposteError("protocol", "the server sent a message with no type");
    }
    const [type, tick, age, lead, own, events, body] = value;
    if (type !== ARRAY_UPDATE) return undefined;
    if (
        [tick, age ?? 0, lead].every(Number.isInteger) &&
        [own, events, body].every(Array.isArray) &&
        events.every(Array.isArray)
    )
        return value as WireUpdate;
    throw new RiposteError("protocol", "the server sent a malformed update");
}
