/** A session that also finds rooms, and takes seats in them. */
import { siblingUrl } from "./address.ts";
import { asRiposteError, mayPass, RiposteError } from "./errors.ts";
import { HeldSeat, recallSeat } from "./held.ts";
import type { Line } from "./line.ts";
import { type Picked, plainPicks } from "./mode.ts";
import { ReplaySeat } from "./replay.ts";
import type { Fields, Queueing, RoomInfo, Ticket } from "./requests.ts";
import { type AnyRoom, type ModeOf, newRoom, type RoomOf } from "./rooms.ts";
import type { Claim, Seat } from "./seat.ts";
import { type ClientOptions, Session } from "./session.ts";
import { Slot } from "./storage.ts";
import { fieldsOf } from "./wire.ts";

export interface Entrance<Name> {
    /** Gives the room its types. A rule set or room of another mode is refused. */
    mode?: Name;
    setup?: ModeOf<Name>["setup"];
    loadout?: ModeOf<Name>["loadout"];
}

/** Any room of a rule set, one by its id or its code, or what follows one that has ended: its
 * rematch, or the next stage of its campaign. */
export type Destination =
    | { rules: Picked }
    | { room: number; spectate?: boolean }
    | { code: string; spectate?: boolean }
    | { rematch: number }
    | { after: number };

/** A match can end between the ticket and the seat. If any room will do, that is no failure. */
const JOIN_ATTEMPTS_MAX = 3;

function checkMode(rules: { id: string; mode: string } | undefined, wanted: unknown): void {
    if (rules && wanted && rules.mode !== wanted)
        throw new RiposteError(
            "bad_field",
            `the mode of '${rules.id}' is '${rules.mode}', not '${wanted}'`,
        );
}

export class Client extends Session {
    /** Your place in the ranked queue. */
    queueing?: Queueing;

    #storedSeat: Slot;
    #seat?: Seat;
    #room?: AnyRoom;
    #isEntering = false;

    /** Connects at `login`. The address is `HOST:PORT` or a URL; by default, the page's server. */
    constructor(address?: string, options: ClientOptions = {}) {
        super(address, options);
        this.#storedSeat = new Slot(options.seatStorage ?? options.storage, "seat", this.url);
        this.on("message", (message) => {
            if (message.type === "queue") this.#noteQueue(fieldsOf(message));
            else if (message.type === "matched") this.#goToMatch(fieldsOf(message));
        });
        // The server takes a lost connection out of the queue, and has nobody to tell.
        this.on("status", () => this.#noteLeavingQueue());
    }

    /** The room in which this client has a seat. */
    get room(): AnyRoom | undefined {
        return this.#seat?.ending ? undefined : this.#room;
    }

    /** The rooms that are open, from however many pages. */
    async rooms(filter: Omit<Fields<"list">, "after"> = {}): Promise<RoomInfo[]> {
        const all: RoomInfo[] = [];
        for (let more = true; more; ) {
            const page = await this.lobby.insist("list", { ...filter, after: all.at(-1)?.room });
            all.push(...page.rooms);
            more = page.more;
        }
        return all;
    }

    create<Name extends string | undefined = undefined>(
        wanted: { rules: Picked; private?: boolean; ready_up?: boolean } & Entrance<Name>,
    ): Promise<RoomOf<Name>> {
        return this.#enter(() => this.#ask("create", wanted));
    }

    /** With `rules`, it makes a room if need be. */
    join<Name extends string | undefined = undefined>(
        wanted: Destination & Entrance<Name>,
    ): Promise<RoomOf<Name>> {
        return this.#enter(async () => {
            for (let attempt = 1; ; attempt++) {
                try {
                    return await this.#ask("join", wanted);
                } catch (thrown) {
                    if (asRiposteError(thrown).code !== "room_closed") throw thrown;
                    if (!("rules" in wanted) || attempt >= JOIN_ATTEMPTS_MAX) throw thrown;
                }
            }
        });
    }

    /** After a win whose result has `next`: goes on to that, with the others who do. */
    moveOn(finished: { id: number }): Promise<AnyRoom> {
        return this.join({ after: finished.id });
    }

    /** Enters the ranked queue, alone or in a party. The match comes as the notice `room`. */
    async queue({
        loadout,
        ...rest
    }: ({ rules: Picked; size?: number } | { party: string }) & {
        loadout?: Record<string, Picked | undefined>;
    }): Promise<Queueing> {
        const fields = { ...plainPicks(rest), loadout: plainPicks(loadout) };
        return (await this.lobby.ready()).request("queue", fields, (news) => this.#noteQueue(news));
    }

    async unqueue(): Promise<void> {
        await (await this.lobby.ready()).request("unqueue", {}, () => this.#noteLeavingQueue());
    }

    /** Plays a finished match in a room like a spectator's, which also has `replay`. */
    watch<Name extends string | undefined = undefined>({
        mode,
        ...wanted
    }: Fields<"watch"> & { mode?: Name }): Promise<RoomOf<Name>> {
        return this.#enter(async () => {
            // It stays paused until there is a room to show it in.
            const asked = { ...wanted, paused: true };
            const pass =
                this.hello?.hub && ((await this.request("watch", asked)) as unknown as Ticket);
            const line = pass ? this.#lineTo(this.#urlOf(pass)) : this.lobby;
            const seat = new ReplaySeat(line, line !== this.lobby, this.packs, wanted);
            const claim: Claim = pass ? ["seat", { ticket: pass.ticket }] : ["watch", asked];
            const room = await this.#occupy(seat, claim, mode);
            seat.play();
            return room;
        });
    }

    /** Takes the seat of a ticket that came some other way than by `join` or `create`. */
    sit(ticket: Ticket): Promise<AnyRoom> {
        return this.#enter(() => this.#follow(ticket));
    }

    /** Takes the seat that the account had before the page was loaded, if it is still held. */
    async resume(): Promise<AnyRoom | undefined> {
        const remembered = this.#storedSeat.read();
        const held = this.account && recallSeat(this.#storedSeat, this.account.account);
        if (this.room || !held) return this.room;
        try {
            return await this.#enter(() => this.#take(held.url, held.claim));
        } catch (thrown) {
            const error = asRiposteError(thrown);
            if (mayPass(error) || error.code === "out_of_phase") throw error;
            this.#storedSeat.forget(remembered);
            return undefined;
        }
    }

    protected get seatLine(): Line | undefined {
        return this.#seat?.ending ? undefined : this.#seat?.line;
    }

    #noteQueue(news: Queueing): void {
        this.queueing = news.state === "disbanded" ? undefined : news;
        this.emit("queue", news);
    }

    #noteLeavingQueue(): void {
        if (this.queueing) this.#noteQueue({ ...this.queueing, state: "disbanded" });
    }

    #goToMatch(ticket: Ticket): void {
        this.queueing = undefined;
        this.sit(ticket).catch((thrown) => this.emit("error", asRiposteError(thrown)));
    }

    async #enter<Found>(find: () => Promise<AnyRoom>): Promise<Found> {
        if (this.room || this.#isEntering)
            throw new RiposteError("out_of_phase", "you have a seat already; leave it first");
        this.#isEntering = true;
        const room = await find().finally(() => {
            this.#isEntering = false;
            this.noteStatus();
        });
        this.#room = room;
        void room.ended.then(() => this.noteStatus());
        this.emit("room", room);
        return room as Found;
    }

    async #ask(type: "join" | "create", wanted: Entrance<unknown>): Promise<AnyRoom> {
        // Plain JavaScript has no compiler to say so.
        if (typeof wanted !== "object")
            throw new RiposteError("bad_field", `${type} takes an object, such as { rules: "ID" }`);
        const { mode, setup, loadout, ...rest } = wanted;
        const where = plainPicks(rest);
        // Where that can be known without taking a seat, it disturbs nobody's match.
        if (mode)
            checkMode(
                (await this.pack()).rules.find(({ id }) => id === where?.rules),
                mode,
            );
        const ticket = await this.request(type, {
            ...where,
            setup: plainPicks(setup),
            loadout: plainPicks(loadout),
        });
        return this.#follow(ticket, mode);
    }

    #urlOf({ address, url }: Ticket): string {
        return url ?? (address ? siblingUrl(this.url, address) : this.url);
    }

    #lineTo(url: string): Line {
        if (url === this.url) return this.lobby;
        const line = this.newLine(url);
        // If it cannot be opened, taking the seat fails with the cause.
        line.open().catch(() => {});
        return line;
    }

    #follow(ticket: Ticket, mode?: unknown): Promise<AnyRoom> {
        return this.#take(this.#urlOf(ticket), ["seat", { ticket: ticket.ticket }], mode);
    }

    async #take(url: string, claim: Claim, mode?: unknown): Promise<AnyRoom> {
        const line = this.#lineTo(url);
        const account = this.account?.account ?? 0;
        const seat = new HeldSeat(line, line !== this.lobby, this.#storedSeat, account);
        return this.#occupy(seat, claim, mode);
    }

    async #occupy(seat: Seat, claim: Claim, mode: unknown): Promise<AnyRoom> {
        [this.#seat, this.#room] = [seat, undefined];
        try {
            const viewing = await seat.take(claim);
            checkMode({ id: viewing.rules, mode: viewing.mode }, mode);
            const room = newRoom(seat, viewing, await this.packs.get(viewing.pack, seat.line));
            await room.begin();
            return room;
        } catch (thrown) {
            const error = asRiposteError(thrown);
            await seat.fail(error);
            throw error;
        }
    }
}
