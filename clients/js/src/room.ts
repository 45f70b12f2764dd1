/** A match, as one seat sees it and plays it. */
import { Emitter, shield, type Unsubscribe } from "./emitter.ts";
import { RiposteError } from "./errors.ts";
import type { Link } from "./link.ts";
import { Mirror } from "./mirror.ts";
import {
    type Entity,
    type EntityKind,
    type EventKind,
    type GameEvent,
    type Mode,
    plainPicks,
    type UnknownMode,
} from "./mode.ts";
import { type InputFields, Pacer } from "./pacer.ts";
import type { Pack } from "./pack.ts";
import { ReplaySeat } from "./replay.ts";
import type {
    ChatLine,
    Fields,
    Last,
    Picks,
    Replay,
    Reply,
    RequestType,
    Roster,
    Viewing,
} from "./requests.ts";
import type { Ending, News, Seat } from "./seat.ts";
import type { State, Watcher } from "./state.ts";
import { clamp } from "./units.ts";
import { fieldsOf, type Message, type Schema, type WireUpdate } from "./wire.ts";

export interface Update<M extends Mode> {
    state: State<M>;
    /** The state before it; absent from a room's first update. */
    previous?: State<M>;
    /** What led from the one to the other, in order. */
    events: GameEvent<M>[];
    /** The state was sent whole, so `events` may not explain it. */
    snapshot: boolean;
}

export interface RoomNotices<M extends Mode> {
    update: Update<M>;
    /** Each event of an update, after it. */
    event: GameEvent<M>;
    roster: Roster;
    chat: ChatLine;
    /** The milliseconds left for the present turn, if it is timed. */
    deadline: number | undefined;
    /** How many events were dropped, since this client read too slowly. */
    missed: number;
    /** The mirror was wrong, and stands still until the snapshot that has been asked for. */
    desync: undefined;
    interrupted: RiposteError;
    resumed: undefined;
    /** A replay has been paused, played, sought or sped up, or has come to its end. */
    playback: Replay;
    /** Every push that comes on the room's connection. */
    message: Message;
    ended: Ending;
}

/** Within the server's rate, so that a snapshot which is wrong too is asked for again. */
const RESYNC_INTERVAL_MS = 1000;

function rosterAfter({ players }: Roster, message: Message): Roster {
    const { gone, ...next } = fieldsOf<Roster & { gone?: number[] }>(message);
    if (!gone) return next;
    const changed = new Set([...gone, ...next.players.map(({ seat }) => seat)]);
    const kept = players.filter(({ seat }) => !changed.has(seat));
    return { ...next, players: [...kept, ...next.players].sort((a, b) => a.seat - b.seat) };
}

export class Room<M extends Mode = UnknownMode> extends Emitter<RoomNotices<M>> {
    readonly id: number;
    readonly mode: M["name"];

    /** Your seat's number, from 0; a spectator's is -1. */
    readonly seat: number;
    /** What lets others into a private room. */
    readonly code?: string;
    readonly ranked: boolean;
    /** What the set-up was settled as, by name where it can be. */
    readonly setup: Picks;
    /** Settles when the seat is gone, for whatever reason. It never rejects. */
    readonly ended: Promise<Ending> = this.next("ended");
    ending?: Ending;
    roster: Roster = { players: [], leader: -1 };
    /** When the present turn runs out, on the clock of `performance.now()`. */
    deadline?: number;
    /** Present if this is a recording. It never ends until it is left. */
    replay?: Replay;

    #pacer?: Pacer;
    #seat: Seat;
    #mirror: Mirror<M>;
    #told?: State<M>;
    #rulesId: string;
    #isInterrupted = false;
    #isSeeking = false;
    #resyncTimer?: ReturnType<typeof setTimeout>;
    /** Until the caller has had its turn to listen, news waits here. */
    #held?: (() => void)[] = [];
    #released?: Promise<void>;

    /** Rooms come from a client's `join`, `create`, `resume` and `watch`. */
    constructor(seat: Seat, viewing: Viewing, pack: Pack) {
        super();
        this.#seat = seat;
        this.id = viewing.room;
        this.mode = viewing.mode;
        this.#rulesId = viewing.rules;
        this.seat = viewing.seat;
        this.code = viewing.code;
        this.ranked = viewing.ranked ?? false;
        this.setup = viewing.setup;
        this.#mirror = new Mirror(viewing.schema, pack);
    }

    /** The latest state that the server has sent. */
    get state(): State<M> {
        return this.#mirror.state;
    }

    get pack(): Pack {
        return this.#mirror.pack;
    }

    get rules(): M["rules"] {
        return this.pack.rules.find(({ id }) => id === this.#rulesId) as M["rules"];
    }

    get spectating(): boolean {
        return this.seat < 0;
    }

    get schema(): Schema {
        return this.#mirror.schema;
    }

    /** Calls `add` at once for each entity of the kind, and from then on tells of every change. */
    watch<Kind extends EntityKind<M>>(kind: Kind, watcher: Watcher<Entity<M, Kind>>): Unsubscribe {
        let known: State<M> | undefined;
        const catchUp = () => {
            const earlier = known;
            known = this.state;
            known.compare(earlier, kind, {
                add: (entity) => shield(() => watcher.add?.(entity)),
                change: (entity, before) => shield(() => watcher.change?.(entity, before)),
                remove: (entity) => shield(() => watcher.remove?.(entity)),
            });
        };
        catchUp();
        return this.on("update", catchUp);
    }

    onEvent<Kind extends EventKind<M>>(
        kind: Kind,
        listener: (event: GameEvent<M, Kind>) => void,
    ): Unsubscribe {
        return this.on("event", (event) => {
            if (event.kind === kind) listener(event as GameEvent<M, Kind>);
        });
    }

    /** Gives the player's intent in the schema's own integers; a field that is left out is 0.
     * Call it every frame, and at least 30 times a second. */
    input(intent: Partial<M["input"]>): void {
        const isPlaying = !this.#isInterrupted && !this.#seat.ending && !this.#standsStill;
        if (!isPlaying || this.spectating || !this.schema.input.length) return;
        const given = intent as Record<string, number | undefined>;
        const fields: InputFields = {};
        for (const { name, min, max } of this.schema.input)
            fields[name] = clamp(Math.round(given[name] || 0), min, max);
        this.#pacer?.give(fields, performance.now());
    }

    /** Resolves once the choice is stored and `state` shows what came of it. */
    async choose<Choice extends keyof M["choices"] & string>(
        choice: Choice,
        ...[picks]: Last<M["choices"][Choice]>
    ): Promise<void> {
        const { sequence } = await this.#link.request("choose", this.#choosing(choice, picks));
        while (this.state.tick < sequence && !this.ending) await this.#nextChange();
    }

    /** What a choice would lead to, in the mode's own terms. It changes nothing. */
    async preview<Choice extends keyof M["choices"] & string>(
        choice: Choice,
        ...[picks]: Last<M["choices"][Choice]>
    ): Promise<number[]> {
        return (await this.#link.request("preview", this.#choosing(choice, picks))).values;
    }

    /** For a room that is `gathering`. A loadout replaces the one that you came with. */
    async ready(ready = true, loadout?: M["loadout"]): Promise<void> {
        await this.request("ready", { ready, loadout: plainPicks(loadout) });
    }

    /** Gives free seats to the AI, by default all, and says how many. Only the leader may. */
    async fill(count?: number): Promise<number> {
        return (await this.request("fill", { count })).filled;
    }

    async chat(text: string): Promise<void> {
        await this.request("chat", { text });
    }

    async mute(account: number, muted = true): Promise<void> {
        await this.request("mute", { account, muted });
    }

    /** Controls a replay. After a seek, it resolves once `state` shows the new place. */
    async playback(change: Fields<"playback">): Promise<void> {
        if (!(this.#seat instanceof ReplaySeat))
            throw new RiposteError("out_of_phase", "this room is not a replay");
        await this.#released;
        await this.#seat.control(this.#link, change);
        while (this.#isSeeking && !this.ending) await this.#nextChange();
    }

    /** Sends any request on the room's connection, which need not be the lobby's. */
    async request<Type extends RequestType>(
        type: Type,
        ...[fields]: Last<Fields<Type>>
    ): Promise<Reply<Type>> {
        return this.#link.request(type, fields as Fields<Type>);
    }

    /** Gives up the seat. A solo turn match is suspended instead, unless it is abandoned. */
    async leave({ abandon = false } = {}): Promise<Ending> {
        await this.#seat.leave(abandon);
        return this.ended;
    }

    /** @internal Takes the news so far, and resolves when there is a state to show. */
    async begin(): Promise<void> {
        await new Promise<void>((resolve) => {
            let hasBegun = false;
            this.#seat.listen((news) => {
                if (!hasBegun) this.#take(news);
                else if (this.#held) this.#held.push(() => this.#take(news));
                else this.#take(news);
                hasBegun ||= !this.#mirror.needsSnapshot || !!this.ending;
                if (hasBegun) resolve();
            });
        });
        this.#released = new Promise((resolve) => setTimeout(resolve)).then(() => {
            const held = this.#held ?? [];
            this.#held = undefined;
            for (const release of held) release();
        });
    }

    /** For a mode's own room, before any listener. A new pacer means that the match begins afresh. */
    protected onUpdate(_pacer: Pacer, _events: GameEvent<M>[]): void {}

    protected override emit<Name extends keyof RoomNotices<M>>(
        name: Name,
        value: RoomNotices<M>[Name],
    ): void {
        if (this.#held) this.#held.push(() => super.emit(name, value));
        else super.emit(name, value);
    }

    get #standsStill(): boolean {
        return Boolean(this.roster.gathering || this.roster.paused);
    }

    get #link(): Link {
        const { line, ending } = this.#seat;
        if (ending)
            throw new RiposteError("out_of_phase", "you no longer have a seat in this room");
        if (this.#isInterrupted || !line.link)
            throw new RiposteError("disconnected", "the connection is being restored");
        return line.link;
    }

    #choosing(choice: string, picks: unknown): Fields<"choose"> {
        return { sequence: this.state.tick, choice, with: plainPicks(picks as object | undefined) };
    }

    #nextChange(): Promise<void> {
        return new Promise((resolve) => {
            const stops = (["update", "ended"] as const).map((name) =>
                this.on(name, () => {
                    for (const stop of stops) stop();
                    resolve();
                }),
            );
        });
    }

    #pace(tick: number, lead: number): Pacer {
        const { line } = this.#seat;
        const send = (message: unknown[]) => line.link?.send(message);
        if (this.#pacer) this.#pacer.noteUpdate(tick, lead, performance.now());
        else
            this.#pacer = new Pacer(
                this.schema.input,
                send,
                tick,
                performance.now(),
                line.link?.ping ?? 0,
            );
        return this.#pacer;
    }

    #take(news: News): void {
        if ("message" in news) {
            if (Array.isArray(news.message)) this.#update(news.message);
            else this.#hear(news.message);
        } else if ("schema" in news) {
            // After a restart, the server may be another release with another schema.
            const { schema, pack = this.pack } = news;
            if (pack !== this.pack || JSON.stringify(schema) !== JSON.stringify(this.schema))
                this.#mirror = new Mirror(schema, pack);
            this.#pacer = undefined;
        } else if ("replay" in news) {
            this.replay = news.replay;
            this.#isSeeking ||= news.isSeek;
            if (news.isSeek) this.#pacer = undefined;
            this.emit("playback", news.replay);
        } else if ("interruption" in news) {
            this.#stopAsking();
            this.#isInterrupted = true;
            this.deadline = undefined;
            this.emit("interrupted", news.interruption);
        } else {
            this.#stopAsking();
            this.ending = news.ending;
            this.emit("ended", news.ending);
        }
    }

    #hear(message: Message): void {
        if (message.type === "roster" || message.type === "roster_change") {
            // The clocks that ran on meanwhile are no guide to a match that begins to move.
            if (this.#standsStill) this.#pacer = undefined;
            this.roster = rosterAfter(this.roster, message);
            this.emit("roster", this.roster);
        } else if (message.type === "deadline") {
            const left = message.ms as number | undefined;
            this.deadline = left === undefined ? undefined : performance.now() + left;
            this.emit("deadline", left);
        } else if (message.type === "missed") this.emit("missed", message.events as number);
        else if (message.type === "chat") this.emit("chat", fieldsOf(message));
        this.emit("message", message);
    }

    #update(update: WireUpdate): void {
        const [, tick, age, lead] = update;
        const events = this.#mirror.eventsIn(update);
        const pacer = this.#pace(tick, lead);
        if (this.#mirror.apply(update)) {
            const [previous, wasInterrupted] = [this.#told, this.#isInterrupted];
            this.#stopAsking();
            this.#told = this.state;
            this.#isInterrupted = this.#isSeeking = false;
            this.onUpdate(pacer, events);
            if (wasInterrupted) this.emit("resumed", undefined);
            this.emit("update", { state: this.state, previous, events, snapshot: age === null });
        } else if (!this.#resyncTimer) {
            this.#askForSnapshot();
            this.emit("desync", undefined);
        }
        for (const event of events) this.emit("event", event);
    }

    #askForSnapshot(): void {
        this.#seat.line.link?.send({ type: "resync" });
        this.#resyncTimer = setTimeout(() => this.#askForSnapshot(), RESYNC_INTERVAL_MS);
    }

    #stopAsking(): void {
        clearTimeout(this.#resyncTimer);
        this.#resyncTimer = undefined;
    }
}
