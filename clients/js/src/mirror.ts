/** Turns a room's updates into states and events, with fields by name. It knows no mode. */
import type { Entity, GameEvent, Mode, Value } from "./mode.ts";
import type { Entry, Pack } from "./pack.ts";
import { State } from "./state.ts";
import { GRID_PER_METRE, toRadians, UNITS_PER_METRE } from "./units.ts";
import type { FieldSchema, KindSchema, Schema, WireUpdate } from "./wire.ts";

/** An entity as the wire has it, with the object that stands for it. */
interface Row {
    id: number;
    kind: number;
    fields: number[];
    shown: object;
}

/** The first two fields. A record with a negative gap leaves this mask out. */
const USUAL_MASK = 3;

class Mismatch extends Error {}

class Reader {
    #at = 0;

    constructor(private numbers: number[]) {}

    get isDone(): boolean {
        return this.#at >= this.numbers.length;
    }

    take(): number {
        const next = this.numbers[this.#at++];
        if (!Number.isInteger(next)) throw new Mismatch();
        return next as number;
    }

    takeChange(mask: number, fields: number[]): number[] {
        if (mask < 0 || mask >= 2 ** fields.length) throw new Mismatch();
        return fields.map((field, i) => ((mask >> i) & 1 ? (field + this.take()) | 0 : field));
    }
}

function zeros(kind: KindSchema): number[] {
    return kind.fields.map(() => 0);
}

function checksumOf(rows: Row[], own: number[]): number {
    let sum = 2166136261;
    const mix = (word: number) => {
        sum = Math.imul(sum ^ word, 16777619) >>> 0;
    };
    for (const { id, kind, fields } of rows) [id, kind, ...fields].forEach(mix);
    own.forEach(mix);
    return sum;
}

export class Mirror<M extends Mode> {
    /** The latest state that was right. */
    state: State<M>;
    /** Nothing is applied until a snapshot comes. */
    needsSnapshot = true;

    #rows: Row[] = [];
    #own: number[];

    constructor(
        readonly schema: Schema,
        readonly pack: Pack,
    ) {
        this.#own = zeros(schema.own);
        this.state = new State<M>(0, [], this.#show(schema.own, this.#own) as M["own"]);
    }

    /** Returns whether the state has moved on. If it has not, a snapshot is needed. */
    apply([, tick, age, , ownChange, , body, checksum]: WireUpdate): boolean {
        const isSnapshot = age === null;
        if (!isSnapshot && (this.needsSnapshot || tick - age !== this.state.tick))
            return this.#lose();
        try {
            const reader = new Reader(ownChange);
            const own = reader.takeChange(
                reader.isDone ? 0 : reader.take(),
                isSnapshot ? zeros(this.schema.own) : this.#own,
            );
            const rows = this.#merge(isSnapshot ? [] : this.#rows, new Reader(body));
            if (typeof checksum === "number" && checksum !== checksumOf(rows, own))
                return this.#lose();
            if (isSnapshot) this.#keepUnchanged(rows);
            [this.#rows, this.#own] = [rows, own];
            this.state = new State<M>(
                tick,
                rows.map((row) => row.shown as Entity<M>),
                this.#show(this.schema.own, own) as M["own"],
            );
        } catch (thrown) {
            if (thrown instanceof Mismatch) return this.#lose();
            throw thrown;
        }
        this.needsSnapshot = false;
        return true;
    }

    /** They are sent once, so take them even from an update that does not apply. */
    eventsIn([, tick, , , , events]: WireUpdate): GameEvent<M>[] {
        return events.flatMap(([index = -1, age = 0, ...fields]) => {
            const kind = this.schema.events[index];
            return kind
                ? [
                      {
                          ...this.#show(kind, fields),
                          kind: kind.name,
                          tick: tick - age,
                      } as GameEvent<M>,
                  ]
                : [];
        });
    }

    #lose(): false {
        this.needsSnapshot = true;
        return false;
    }

    #merge(baseline: Row[], reader: Reader): Row[] {
        const rows: Row[] = [];
        let next = 0;
        for (let id = 0; !reader.isDone; ) {
            const gap = reader.take();
            if (gap === 0) throw new Mismatch();
            id += Math.abs(gap);
            while ((baseline[next]?.id ?? id) < id) rows.push(baseline[next++] as Row);
            const old = baseline[next]?.id === id ? baseline[next++] : undefined;

            const head = gap < 0 ? USUAL_MASK : reader.take();
            if (head < 0) rows.push(this.#readRow(id, -1 - head, reader.take(), reader));
            else if (!old) throw new Mismatch();
            else if (head > 0) rows.push(this.#readRow(id, old.kind, head, reader, old.fields));
        }
        return rows.concat(baseline.slice(next));
    }

    #readRow(id: number, kind: number, mask: number, reader: Reader, old?: number[]): Row {
        const described = this.schema.entities[kind];
        if (!described) throw new Mismatch();
        const fields = reader.takeChange(mask, old ?? zeros(described));
        return {
            id,
            kind,
            fields,
            shown: Object.assign(this.#show(described, fields), { id, kind: described.name }),
        };
    }

    /** So that a snapshot is no change to the entities that it only repeats. */
    #keepUnchanged(rows: Row[]): void {
        const before = new Map(this.#rows.map((row) => [row.id, row]));
        for (const row of rows) {
            const old = before.get(row.id);
            if (old?.kind === row.kind && old.fields.every((field, i) => field === row.fields[i]))
                row.shown = old.shown;
        }
    }

    #show(kind: KindSchema, fields: number[]): Record<string, Value> {
        const shown: Record<string, Value> = {};
        for (const [i, field] of kind.fields.entries())
            shown[field.name] = this.#valueOf(field, fields[i] ?? 0);
        return shown;
    }

    #valueOf({ type, values }: FieldSchema, value: number): Value {
        switch (type) {
            case "bool":
                return value !== 0;
            case "enum":
                return values?.[value] ?? value;
            case "grid":
                return value / GRID_PER_METRE;
            case "units":
                return value / UNITS_PER_METRE;
            case "angle":
                return toRadians(value);
        }
        const section = this.pack[type as keyof Pack];
        return Array.isArray(section) ? ((section as Entry[])[value] ?? null) : value;
    }
}
