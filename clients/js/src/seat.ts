/** Holding a seat: taking it, taking it again after a lost connection, and giving it up. */
import type { Unsubscribe } from "./emitter.ts";
import { asRiposteError, mayPass, RiposteError } from "./errors.ts";
import type { Line } from "./line.ts";
import { errorIn, type Link } from "./link.ts";
import type { Fields, Result, Seating } from "./requests.ts";
import { fromBase64, type Slot, toBase64 } from "./storage.ts";
import { fieldsOf, type Incoming } from "./wire.ts";

/** How a seat was lost. Leaving has neither a result nor an error, unless it ended the match. */
export interface Ending {
    result?: Result;
    /** A solo turn match was put away, to be continued with `join`. */
    suspended?: boolean;
    error?: RiposteError;
}

/** What happens to a seat, in order. */
export type News =
    | { seating: Seating }
    | { message: Incoming }
    | { interruption: RiposteError }
    | { ending: Ending };

export type Claim = ["seat", Fields<"seat">] | ["resume", Fields<"resume">];

interface Remembered {
    account: number;
    url: string;
    room: number;
    secret: string;
}

/** The seat that this account had when the page was last open. */
export function recallSeat(
    stored: Slot,
    account: number,
): { url: string; claim: Claim } | undefined {
    try {
        const seat: Remembered = JSON.parse(stored.read() ?? "");
        if (seat.account === account)
            return {
                url: seat.url,
                claim: ["resume", { room: seat.room, secret: fromBase64(seat.secret) }],
            };
    } catch {}
    return undefined;
}

export class Seat {
    ending?: Ending;
    /** A field with one listener, since the room must be able to put it off. */
    onNews: (news: News) => void = () => {};

    #seating?: Seating;
    #remembered?: string;
    #unsubscribe: Unsubscribe[];

    constructor(
        readonly line: Line,
        /** The line is the room's own, not the lobby's. */
        private ownsLine: boolean,
        private stored: Slot,
        private account: number,
    ) {
        this.#unsubscribe = [
            line.on("message", (message) => this.#hear(message)),
            line.on("status", () => this.#noteStatus()),
        ];
    }

    async take([type, fields]: Claim): Promise<Seating> {
        const link = await this.line.ready();
        return link.request(type, fields, (seating) => this.#sit(seating));
    }

    /** If the connection is lost meanwhile, it asks again once the seat is back. */
    async leave(abandon: boolean): Promise<void> {
        while (!this.ending) {
            try {
                const link = await this.line.ready();
                if (!this.ending)
                    await link.request("leave", { abandon }, (reply) => this.end(reply));
            } catch (thrown) {
                if (!this.ending && this.line.status === "connected") throw thrown;
            }
        }
    }

    end(ending: Ending): void {
        if (this.ending) return;
        this.ending = ending;
        for (const unsubscribe of this.#unsubscribe) unsubscribe();
        this.line.steps.delete(this.#resume);
        // The seat may outlive this page: held by the server, or taken by a tab that shares the store.
        const { error } = ending;
        if (!error || !(mayPass(error) || error.code === "replaced"))
            this.stored.forget(this.#remembered);
        if (this.ownsLine) this.line.close();
        this.onNews({ ending });
    }

    #sit(seating: Seating): void {
        const { room, secret } = seating;
        const remembered: Remembered = {
            account: this.account,
            url: this.line.url,
            room,
            secret: toBase64(secret),
        };
        this.#remembered = JSON.stringify(remembered);
        this.stored.write(this.#remembered);
        this.#seating = seating;
        this.line.steps.add(this.#resume);
        this.onNews({ seating });
    }

    #resume = async (link: Link): Promise<void> => {
        const { room, secret } = this.#seating as Seating;
        try {
            await link.request("resume", { room, secret }, (seating) => this.#sit(seating));
        } catch (thrown) {
            const error = asRiposteError(thrown);
            if (mayPass(error)) throw error;
            this.end({ error });
        }
    };

    #hear(message: Incoming): void {
        if (!this.#seating) return;
        if (Array.isArray(message) || (message.type !== "result" && message.type !== "unseated"))
            this.onNews({ message });
        else if (message.room !== this.#seating.room) return;
        else if (message.type === "unseated") this.end({ error: errorIn(message) });
        else this.end({ result: fieldsOf(message) });
    }

    #noteStatus(): void {
        const { status, failure = new RiposteError("disconnected", "the connection was lost") } =
            this.line;
        if (status === "closed") this.end({ error: failure });
        else if (status === "reconnecting" && this.#seating) this.onNews({ interruption: failure });
    }
}
