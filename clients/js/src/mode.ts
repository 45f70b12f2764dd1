import type { CommonRules, Entry } from "./pack.ts";

/** Where a pick or a choice names an entity or a pack entry, the thing itself will do. */
export type Picked = string | number | { readonly id: string | number };

export type Value = number | boolean | string | Entry | null;

/** The types of one mode. */
export interface Mode {
    name: string;
    rules: CommonRules;
    entities: object;
    events: object;
    own: object;
    input: object;
    choices: object;
    setup: object;
    loadout: object;
}

/** Fits any mode, also one that is newer than the SDK. */
export interface UnknownMode extends Mode {
    entities: Record<string, Record<string, Value>>;
    events: Record<string, Record<string, Value>>;
    own: Record<string, Value>;
    input: Record<string, number>;
    choices: Record<string, Record<string, Picked | undefined>>;
    setup: Record<string, Picked>;
    loadout: Record<string, Picked>;
}

export type EntityKind<M extends Mode> = keyof M["entities"] & string;
export type EventKind<M extends Mode> = keyof M["events"] & string;

/** An entity never changes: a new object takes its place in the next state. */
export type Entity<M extends Mode, Kind extends EntityKind<M> = EntityKind<M>> = {
    [K in Kind]: Readonly<{ id: number; kind: K } & M["entities"][K]>;
}[Kind];

export type GameEvent<M extends Mode, Kind extends EventKind<M> = EventKind<M>> = {
    [K in Kind]: Readonly<{ kind: K; tick: number } & M["events"][K]>;
}[Kind];

export function plainPicks(picks: object | undefined): Record<string, string | number> | undefined {
    return (
        picks &&
        Object.fromEntries(Object.entries(picks).map(([name, pick]) => [name, pick?.id ?? pick]))
    );
}
