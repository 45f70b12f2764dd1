import type { Entity, EntityKind, Mode } from "./mode.ts";

export interface Watcher<Thing> {
    add?(entity: Thing): void;
    change?(entity: Thing, before: Thing): void;
    remove?(entity: Thing): void;
}

type Identified = { readonly id: number; readonly kind: string };

/** A match as it was after one tick. It never changes, so it can be kept for an animation. */
export class State<M extends Mode> {
    constructor(
        readonly tick: number,
        /** In rising order of id. */
        readonly entities: readonly Entity<M>[],
        /** What only this seat is told. */
        readonly own: Readonly<M["own"]>,
    ) {}

    all<Kind extends EntityKind<M>>(kind: Kind): Entity<M, Kind>[] {
        return this.#plain.filter((entity) => entity.kind === kind) as Entity<M, Kind>[];
    }

    first<Kind extends EntityKind<M>>(kind: Kind): Entity<M, Kind> | undefined {
        return this.#plain.find((entity) => entity.kind === kind) as Entity<M, Kind> | undefined;
    }

    /** With a `kind`, an entity of another kind counts as none. */
    get<Kind extends EntityKind<M> = EntityKind<M>>(
        id: number,
        kind?: Kind,
    ): Entity<M, Kind> | undefined {
        let [low, high] = [0, this.#plain.length];
        while (low < high) {
            const middle = (low + high) >> 1;
            if ((this.#plain[middle] as Identified).id < id) low = middle + 1;
            else high = middle;
        }
        const found = this.#plain[low];
        return found?.id === id && (!kind || found.kind === kind)
            ? (found as Entity<M, Kind>)
            : undefined;
    }

    /** Tells how the entities of a kind differ from those of an earlier state, or of none. */
    compare<Kind extends EntityKind<M>>(
        earlier: State<M> | undefined,
        kind: Kind,
        watcher: Watcher<Entity<M, Kind>>,
    ): void {
        for (const entity of earlier?.all(kind) ?? [])
            if (!this.get((entity as Identified).id, kind)) watcher.remove?.(entity);
        for (const entity of this.all(kind)) {
            const before = earlier?.get((entity as Identified).id, kind);
            if (!before) watcher.add?.(entity);
            else if (before !== entity) watcher.change?.(entity, before);
        }
    }

    get #plain(): readonly Identified[] {
        return this.entities;
    }
}
