/** A player's connection to a server: logging in, the lobby's requests, and finding a room. */
import { siblingUrl, socketUrl } from "./address.ts";
import { ArenaRoom } from "./arena/room.ts";
import { Emitter } from "./emitter.ts";
import { asRiposteError, mayPass, RiposteError } from "./errors.ts";
import { Line, type LineOptions, type Status } from "./line.ts";
import { errorIn, type Link, type SocketConstructor } from "./link.ts";
import { type Picked, plainPicks, type UnknownMode } from "./mode.ts";
import type { Arena, Battle, Puzzle } from "./modes.ts";
import type { Pack } from "./pack.ts";
import { type Digester, Packs } from "./packs.ts";
import type {
    Account,
    Fields,
    Last,
    Progress,
    Reply,
    RequestType,
    RoomInfo,
    Tables,
    Ticket,
} from "./requests.ts";
import { Room } from "./room.ts";
import { type Claim, type News, recallSeat, Seat } from "./seat.ts";
import { Slot, type Store } from "./storage.ts";
import type { Hello, Incoming, Message } from "./wire.ts";

export interface ClientOptions {
    /** Keeps the token, the pack and the seat over a page load. Pass `localStorage`. */
    storage?: Store;
    /** Keeps the seat instead. With `sessionStorage`, each tab has a seat of its own. */
    seatStorage?: Store;
    /** Milliseconds of silence after which a connection counts as lost; 10 s by default. */
    timeout?: number;
    /** Milliseconds for which a lost connection is tried again; five minutes by default. */
    patience?: number;
    WebSocket?: SocketConstructor;
    /** Checks packs against their hashes; `crypto.subtle` by default. */
    digester?: Digester;
}

export type Credentials =
    { guest: true } | { token: string } | { name: string; password: string } | { jwt: string };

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
type ModeOf<Name> = Name extends keyof Modes ? Modes[Name][0] : UnknownMode;

export interface Entrance<Name> {
    /** Gives the room its types. A rule set or room of another mode is refused. */
    mode?: Name;
    setup?: ModeOf<Name>["setup"];
    loadout?: ModeOf<Name>["loadout"];
}

export interface ClientNotices {
    status: Status;
    /** After a login, and after `register`. */
    account: Account;
    /** A seat has been taken, by whichever call. */
    room: AnyRoom;
    progress: Progress;
    /** New rooms get another pack, which `pack()` now gives. */
    reloaded: undefined;
    /** A refusal that answers no request. */
    error: RiposteError;
    /** Every push that comes on the lobby's connection. */
    message: Message;
}

/** A match can end between the ticket and the seat. If any room will do, that is no failure. */
const JOIN_ATTEMPTS_MAX = 3;

export class Client extends Emitter<ClientNotices> {
    readonly url: string;
    /** That of the room's connection while there is a seat, and otherwise the lobby's. */
    status: Status = "closed";
    account?: Account;
    /** Logs in to the same account again. */
    token?: string;

    #options: LineOptions;
    #storedToken: Slot;
    #storedSeat: Slot;
    #packs: Packs;
    #packHash?: Uint8Array;
    #lobby?: Line;
    /** A login under way. The lobby stays as it is until that has succeeded. */
    #candidate?: Line;
    #failure?: RiposteError;
    #seat?: Seat;
    #room?: AnyRoom;
    #isEntering = false;

    /** Connects at `login`. The address is `HOST:PORT` or a URL; by default, the page's server. */
    constructor(address?: string, options: ClientOptions = {}) {
        super();
        const { storage, seatStorage = storage, timeout = 10_000, patience = 300_000 } = options;
        this.url = socketUrl(address);
        this.#options = { WebSocket: options.WebSocket ?? globalThis.WebSocket, timeout, patience };
        this.#storedToken = new Slot(storage, "token", this.url);
        this.#storedSeat = new Slot(seatStorage, "seat", this.url);
        this.#packs = new Packs(
            new Slot(storage, "pack", this.url),
            options.digester ?? globalThis.crypto?.subtle,
        );
    }

    /** Why the status is `reconnecting` or `closed`. */
    get failure(): RiposteError | undefined {
        return this.#lineInUse?.failure ?? (this.status === "closed" ? this.#failure : undefined);
    }

    /** What the server said of itself. */
    get hello(): Hello | undefined {
        return this.#lobby?.link?.hello;
    }

    /** The latest round trip, in milliseconds. */
    get ping(): number {
        return this.#lineInUse?.link?.ping ?? 0;
    }

    /** The room in which this client has a seat. */
    get room(): AnyRoom | undefined {
        return this.#seat?.ending ? undefined : this.#room;
    }

    /** With no credentials, it is the account of last time if the server still knows its token, and
     * otherwise a new guest. If it fails, an earlier login stays as it was. */
    async login(credentials?: Credentials): Promise<Account> {
        if (credentials) return this.#connect("guest" in credentials ? {} : credentials);
        const token = this.token ?? this.#storedToken.read();
        return this.#connect({ token }).catch((thrown) => {
            if (!token || !["bad_token", "bad_field"].includes(asRiposteError(thrown).code))
                throw thrown;
            return this.#connect({});
        });
    }

    /** Sends any request. During an interruption it waits; one that a lost connection leaves
     * unanswered is rejected, since it may or may not have been carried out. */
    async request<Type extends RequestType>(
        type: Type,
        ...[fields]: Last<Fields<Type>>
    ): Promise<Reply<Type>> {
        const link = await this.#openLobby.ready();
        return link.request(type, fields as Fields<Type>, (reply) => {
            if (type === "register") this.#become(reply as Account);
        });
    }

    /** Gives the guest a name and a password. It keeps its id and its progress. */
    register(name: string, password: string): Promise<Account> {
        return this.request("register", { name, password });
    }

    /** Revokes the token, or all of the account's, and closes. A guest has no other way in. */
    async logout({ everywhere = false } = {}): Promise<void> {
        await this.request("logout", { everywhere });
        this.#lobby?.close(new RiposteError("logged_out", "you have logged out"));
    }

    async deleteAccount(password?: string): Promise<void> {
        await this.request("delete_account", { password });
        this.#lobby?.close(new RiposteError("logged_out", "the account has been deleted"));
    }

    /** All that the server holds about the account, from however many pages. */
    async exportAccount(): Promise<Tables> {
        const all: Tables = {};
        let after: number | undefined;
        do {
            const page = await this.#requestPage("export_account", { after });
            for (const [name, rows] of Object.entries(page.tables))
                all[name] = (all[name] ?? []).concat(rows);
            after = page.next;
        } while (after !== undefined);
        return all;
    }

    /** The content that new rooms get. A room that is under way has its own `pack`. */
    async pack(): Promise<Pack> {
        const lobby = this.#openLobby;
        await lobby.ready();
        return this.#packs.get(this.#packHash as Uint8Array, lobby);
    }

    /** The rooms that are open, from however many pages. */
    async rooms(filter: Omit<Fields<"list">, "after"> = {}): Promise<RoomInfo[]> {
        const all: RoomInfo[] = [];
        for (let more = true; more; ) {
            const page = await this.#requestPage("list", { ...filter, after: all.at(-1)?.room });
            all.push(...page.rooms);
            more = page.more;
        }
        return all;
    }

    create<Name extends string | undefined = undefined>(
        wanted: { rules: Picked } & Entrance<Name>,
    ): Promise<RoomOf<Name>> {
        return this.#enter(() => this.#ask("create", wanted), wanted.mode);
    }

    /** Takes a seat in that room, or in any of that rule set, making one if need be. */
    join<Name extends string | undefined = undefined>(
        wanted: ({ rules: Picked } | { room: number }) & Entrance<Name>,
    ): Promise<RoomOf<Name>> {
        return this.#enter(async () => {
            for (let attempt = 1; ; attempt++) {
                try {
                    return await this.#ask("join", wanted);
                } catch (thrown) {
                    const mayRepeat = "rules" in wanted && attempt < JOIN_ATTEMPTS_MAX;
                    if (!mayRepeat || asRiposteError(thrown).code !== "room_closed") throw thrown;
                }
            }
        }, wanted.mode);
    }

    /** Takes the seat of a ticket that came some other way than by `join` or `create`. */
    sit(ticket: Ticket): Promise<AnyRoom> {
        return this.#enter(() => this.#follow(ticket), undefined);
    }

    /** Takes the seat that the account had before the page was loaded, if it is still held. */
    async resume(): Promise<AnyRoom | undefined> {
        const remembered = this.#storedSeat.read();
        const held = this.account && recallSeat(this.#storedSeat, this.account.account);
        if (this.room || !held) return this.room;
        try {
            return await this.#enter(() => this.#take(held.url, held.claim), undefined);
        } catch (thrown) {
            const error = asRiposteError(thrown);
            if (mayPass(error) || error.code === "out_of_phase") throw error;
            this.#storedSeat.forget(remembered);
            return undefined;
        }
    }

    /** Hangs up without leaving: a seat is held for a while, as after any lost connection. */
    close(): void {
        for (const line of [this.#candidate, this.#seat?.line, this.#lobby]) line?.close();
    }

    get #openLobby(): Line {
        if (this.#lobby) return this.#lobby;
        throw new RiposteError("out_of_phase", "log in first");
    }

    get #lineInUse(): Line | undefined {
        return this.room ? this.#seat?.line : this.#lobby;
    }

    async #connect(credentials: Fields<"login">): Promise<Account> {
        const line = new Line(this.url, this.#options);
        const logIn = (link: Link) =>
            link.request("login", credentials, ({ token, ...account }) => {
                // From now on the token is the way in, and the password is let go.
                credentials = { token };
                if (this.#lobby !== line) this.#adopt(line, token);
                this.#notePack((link.hello as Hello).pack);
                this.#become(account);
            });
        line.steps.add(logIn);
        line.on("status", () => this.#noteStatus(line));
        line.on("message", (message) => this.#hear(message));
        const superseded = this.#candidate;
        this.#candidate = line;
        superseded?.close();
        this.#noteStatus(line);
        await line.open();
        return this.account as Account;
    }

    #adopt(lobby: Line, token: string): void {
        const old = this.#lobby;
        [this.#lobby, this.#candidate, this.token] = [lobby, undefined, token];
        this.#storedToken.write(token);
        this.#seat?.line.close();
        old?.close();
    }

    #become(account: Account): void {
        if (JSON.stringify(account) === JSON.stringify(this.account)) return;
        this.account = account;
        this.emit("account", account);
    }

    #notePack(hash: Uint8Array): void {
        const isChanged = this.#packHash && `${hash}` !== `${this.#packHash}`;
        this.#packHash = hash;
        if (isChanged) this.emit("reloaded", undefined);
    }

    #noteStatus(changed?: Line): void {
        if (changed?.status === "closed") {
            this.#failure = changed.failure;
            if (changed === this.#candidate) this.#candidate = undefined;
            if (changed === this.#lobby && changed.failure?.code === "logged_out") {
                this.#storedToken.forget(this.token);
                this.token = this.account = undefined;
            }
        }
        const inUse = this.#lineInUse?.status ?? "closed";
        const status = inUse === "closed" && this.#candidate ? "connecting" : inUse;
        if (status === this.status) return;
        this.status = status;
        this.emit("status", status);
    }

    #hear(message: Incoming): void {
        if (Array.isArray(message)) return;
        const { type, ...fields } = message;
        if (type === "reloaded") this.#notePack(fields.pack as Uint8Array);
        else if (type === "progress") this.emit("progress", fields as unknown as Progress);
        else if (type === "error") this.emit("error", errorIn(message));
        this.emit("message", message);
    }

    /** Many pages can outrun a request's rate, which is no reason to lose those before. */
    async #requestPage<Type extends "list" | "export_account">(
        type: Type,
        fields: Fields<Type>,
    ): Promise<Reply<Type>> {
        for (;;) {
            try {
                return await (await this.#openLobby.ready()).request(type, fields);
            } catch (thrown) {
                if (asRiposteError(thrown).code !== "rate_limited") throw thrown;
                await new Promise((resolve) => setTimeout(resolve, 1000));
            }
        }
    }

    async #enter<Name>(
        find: () => Promise<AnyRoom>,
        mode: Name | undefined,
    ): Promise<RoomOf<Name>> {
        if (this.room || this.#isEntering)
            throw new RiposteError("out_of_phase", "you have a seat already; leave it first");
        this.#isEntering = true;
        try {
            const room = await find();
            if (mode && room.mode !== mode) {
                await room.leave();
                throw new RiposteError(
                    "bad_field",
                    `'${room.rules.id}' is of the mode '${room.mode}', not '${mode}'`,
                );
            }
            this.#room = room;
            void room.ended.then(() => this.#noteStatus());
            this.emit("room", room);
            return room as RoomOf<Name>;
        } finally {
            this.#isEntering = false;
        }
    }

    async #ask(
        type: "join" | "create",
        { mode: _, setup, loadout, ...rest }: Entrance<unknown>,
    ): Promise<AnyRoom> {
        const fields = {
            ...plainPicks(rest),
            setup: plainPicks(setup),
            loadout: plainPicks(loadout),
        };
        return this.#follow(await this.request(type, fields));
    }

    #follow({ ticket, address }: Ticket): Promise<AnyRoom> {
        return this.#take(address ? siblingUrl(this.url, address) : this.url, ["seat", { ticket }]);
    }

    async #take(url: string, claim: Claim): Promise<AnyRoom> {
        const isElsewhere = url !== this.url;
        const line = isElsewhere ? new Line(url, this.#options) : this.#openLobby;
        const seat = new Seat(line, isElsewhere, this.#storedSeat, this.account?.account ?? 0);
        const backlog: News[] = [];
        seat.onNews = (news) => backlog.push(news);
        [this.#seat, this.#room] = [seat, undefined];
        let isSeated = false;
        try {
            if (isElsewhere) {
                line.on("status", () => this.#noteStatus(line));
                await line.open();
            }
            const seating = await seat.take(claim);
            isSeated = true;
            const pack = await this.#packs.get(seating.pack, line);
            const room = new (seating.mode === "arena" ? ArenaRoom : Room)(seat, seating, pack);
            await room.begin(backlog);
            return room as AnyRoom;
        } catch (thrown) {
            if (isSeated) await seat.leave(false).catch(() => {});
            seat.end({ error: asRiposteError(thrown) });
            throw thrown;
        }
    }
}
