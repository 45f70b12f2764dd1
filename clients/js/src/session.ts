/** The lobby's connection: logging in, the account, requests and the pack. */
import { socketUrl } from "./address.ts";
import { Emitter } from "./emitter.ts";
import { asRiposteError, RiposteError } from "./errors.ts";
import { Line, type LineOptions, type Status } from "./line.ts";
import { errorIn, type Link, type SocketConstructor } from "./link.ts";
import type { Goods, Offer, Pack } from "./pack.ts";
import { type Digester, Packs } from "./packs.ts";
import type {
    Account,
    Character,
    Fields,
    Invitation,
    Last,
    Progress,
    Queueing,
    Reply,
    RequestType,
    Tables,
} from "./requests.ts";
import type { AnyRoom } from "./rooms.ts";
import { Slot, type Store } from "./storage.ts";
import { fieldsOf, type Hello, type Incoming, type Message } from "./wire.ts";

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

export interface ClientNotices {
    status: Status;
    /** After a login, and after `register`. */
    account: Account;
    /** A seat has been taken, by a call or from the ranked queue. */
    room: AnyRoom;
    queue: Queueing;
    rematch: Invitation;
    /** One of the party has gone on from the finished `room`; follow with `moveOn`. */
    moving_on: Invitation;
    progress: Progress;
    /** An operator's words to everyone. */
    announcement: { text: string; at_ms: number };
    /** New rooms get another pack, which `pack()` now gives. */
    reloaded: undefined;
    /** A failure that answers no call. */
    error: RiposteError;
    /** Every push that comes on the lobby's connection. */
    message: Message;
}

/** The pushes that are notices as they stand. */
const RELAYED = ["progress", "rematch", "moving_on", "announcement"] as const;

const idOf = (entry: string | { id: string }) => (typeof entry === "string" ? entry : entry.id);

/** After a stall at either end, inputs can reach the server long after the seat has gone, or too far
 * ahead of the match. The SDK keeps their fields in range, so neither is the user's doing. */
function refusesUntimelyInput({ code }: Message): boolean {
    return code === "out_of_phase" || code === "bad_field";
}

export abstract class Session extends Emitter<ClientNotices> {
    readonly url: string;
    /** That of the room's connection while there is a seat, and otherwise the lobby's. */
    status: Status = "closed";
    account?: Account;
    /** Logs in to the same account again. */
    token?: string;

    #options: LineOptions;
    #storedToken: Slot;
    protected packs: Packs;
    #packHash?: Uint8Array;
    #lobby?: Line;
    /** A login under way. The lobby stays as it is until that has succeeded. */
    #candidate?: Line;
    #failure?: RiposteError;
    /** Each purchase waits for the one before, whose number its own follows. */
    #purchases: Promise<unknown> = Promise.resolve();

    constructor(address: string | undefined, options: ClientOptions) {
        super();
        const { storage, timeout = 10_000, patience = 300_000 } = options;
        this.url = socketUrl(address);
        this.#options = { WebSocket: options.WebSocket ?? globalThis.WebSocket, timeout, patience };
        this.#storedToken = new Slot(storage, "token", this.url);
        this.packs = new Packs(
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

    /** With no credentials, it is the account of last time if the server still knows its token, and
     * otherwise a new guest. If it fails, an earlier login stays as it was. */
    async login(credentials?: Credentials): Promise<Account> {
        if (credentials) return this.#connect("guest" in credentials ? {} : credentials);
        if (this.account && this.#lobby?.status !== "closed") return this.account;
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
        const link = await this.lobby.ready();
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
        this.#hangUp(new RiposteError("logged_out", "you have logged out"));
    }

    async deleteAccount(password?: string): Promise<void> {
        await this.request("delete_account", { password });
        this.#hangUp(new RiposteError("logged_out", "the account has been deleted"));
    }

    /** All that the server holds about the account, from however many pages. */
    async exportAccount(): Promise<Tables> {
        const all: Tables = {};
        let after: number | undefined;
        do {
            const page = await this.lobby.insist("export_account", { after });
            for (const [name, rows] of Object.entries(page.tables))
                all[name] = (all[name] ?? []).concat(rows);
            after = page.next;
        } while (after !== undefined);
        return all;
    }

    /** The content that new rooms get. A room that is under way has its own `pack`. */
    async pack(): Promise<Pack> {
        const lobby = this.lobby;
        await lobby.ready();
        return this.packs.get(this.#packHash as Uint8Array, lobby);
    }

    async character(): Promise<Character> {
        return this.lobby.insist("character", {});
    }

    /** Wears it in place of what is in its slot, or takes it off, from the next match on. */
    async equip(goods: string | Goods, equipped = true): Promise<Character> {
        return this.lobby.insist("equip", { goods: idOf(goods), equipped });
    }

    /** Buys it just once, however often the connection is lost meanwhile. */
    async buy(offer: string | Offer, count = 1): Promise<Character> {
        const { lobby } = this;
        const bought = this.#purchases.then(async () => {
            const { purchases } = await lobby.insist("character", {});
            return lobby.insist("buy", { offer: idOf(offer), count, purchase: purchases + 1 });
        });
        this.#purchases = bought.catch(() => {});
        return bought;
    }

    /** Hangs up without leaving: a seat is held for a while, as after any lost connection. */
    close(): void {
        this.#candidate?.close();
        this.#hangUp();
    }

    protected get lobby(): Line {
        if (this.#lobby) return this.#lobby;
        throw new RiposteError("out_of_phase", "log in first");
    }

    protected abstract get seatLine(): Line | undefined;

    protected newLine(url: string): Line {
        const line = new Line(url, this.#options);
        line.on("status", () => this.noteStatus(line));
        return line;
    }

    protected noteStatus(changed?: Line): void {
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

    get #lineInUse(): Line | undefined {
        const line = this.seatLine;
        return line?.status === "connected" || line?.status === "reconnecting" ? line : this.#lobby;
    }

    #hangUp(failure?: RiposteError): void {
        for (const line of [this.#lobby, this.seatLine]) line?.close(failure);
    }

    async #connect(credentials: Fields<"login">): Promise<Account> {
        const line = this.newLine(this.url);
        const logIn = (link: Link) =>
            link.request("login", credentials, ({ token, ...account }) => {
                // From now on the token is the way in, and the password is let go.
                credentials = { token };
                if (this.#lobby !== line) this.#adopt(line, token);
                this.#notePack((link.hello as Hello).pack);
                this.#become(account);
            });
        line.steps.add(logIn);
        line.on("message", (message) => this.#hear(message));
        const superseded = this.#candidate;
        this.#candidate = line;
        superseded?.close();
        this.noteStatus(line);
        await line.open();
        return this.account as Account;
    }

    #adopt(lobby: Line, token: string): void {
        const old = [this.#lobby, this.seatLine];
        [this.#lobby, this.#candidate, this.token] = [lobby, undefined, token];
        this.#storedToken.write(token);
        for (const line of old) line?.close();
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

    #hear(message: Incoming): void {
        if (Array.isArray(message)) return;
        const { type } = message;
        const notice = RELAYED.find((name) => name === type);
        if (type === "reloaded") this.#notePack(message.pack as Uint8Array);
        else if (notice) this.emit(notice, fieldsOf<never>(message));
        else if (type === "error" && !refusesUntimelyInput(message))
            this.emit("error", errorIn(message));
        this.emit("message", message);
    }
}
