/** Holding a seat: taking it, taking it again after a lost connection, and giving it up. */
import type { Unsubscribe } from "./emitter.ts";
import { asRiposteError, mayPass, RiposteError } from "./errors.ts";
import type { Line } from "./line.ts";
import { errorIn, type Link } from "./link.ts";
import type { Pack } from "./pack.ts";
import type { Fields, Replay, Result, Viewing } from "./requests.ts";
import { fieldsOf, type Incoming, type Schema } from "./wire.ts";

/** How a seat was lost. Leaving has neither a result nor an error, unless it ended the match. */
export interface Ending {
    result?: Result;
    /** A solo turn match was put away, to be continued with `join`. */
    suspended?: boolean;
    error?: RiposteError;
}

/** What happens to a seat, in order. A schema means that the match is sent afresh. */
export type News =
    | { schema: Schema; pack?: Pack }
    | { message: Incoming }
    | { replay: Replay; isSeek: boolean }
    | { interruption: RiposteError }
    | { ending: Ending };

export type Claim = { [Type in "seat" | "resume" | "watch"]: [Type, Fields<Type>] }[
    | "seat"
    | "resume"
    | "watch"];

export abstract class Seat {
    ending?: Ending;

    #room?: number;
    #unsubscribe: Unsubscribe[];
    /** What has happened before there is a room to tell. */
    #backlog: News[] = [];
    #listener?: (news: News) => void;

    constructor(readonly line: Line) {
        this.#unsubscribe = [
            line.on("message", (message) => this.#room && this.hear(message)),
            line.on("status", () => this.#noteStatus()),
        ];
    }

    async take(claim: Claim): Promise<Viewing> {
        const link = await this.line.ready();
        // Pacing starts from the round trip, which a link does not measure while it rests.
        link.measurePing();
        return this.#claim(link, claim);
    }

    listen(listener: (news: News) => void): void {
        this.#listener = listener;
        for (const news of this.#backlog.splice(0)) listener(news);
    }

    /** If the connection is lost meanwhile, it asks again once the seat is back. */
    async leave(abandon: boolean, error?: RiposteError): Promise<void> {
        while (!this.ending) {
            try {
                const link = await this.line.ready();
                if (!this.ending)
                    await link.request("leave", { abandon }, (reply) =>
                        this.#end(error ? { error } : reply),
                    );
            } catch (thrown) {
                if (!this.ending && this.line.status === "connected") throw thrown;
            }
        }
    }

    /** For a seat that cannot be used. It is left if it has been taken. */
    async fail(error: RiposteError): Promise<void> {
        if (this.#room) await this.leave(false, error).catch(() => {});
        this.#end({ error });
    }

    protected abstract sit(reply: Viewing): void;
    protected abstract claimAgain(): Claim;
    protected vacate(_ending: Ending): void {}

    protected tell(news: News): void {
        if (this.#listener) this.#listener(news);
        else this.#backlog.push(news);
    }

    protected hear(message: Incoming): void {
        if (Array.isArray(message) || (message.type !== "result" && message.type !== "unseated"))
            this.tell({ message });
        else if (message.room === this.#room)
            this.#end(
                message.type === "result"
                    ? { result: fieldsOf(message) }
                    : { error: errorIn(message) },
            );
    }

    #claim(link: Link, [type, fields]: Claim): Promise<Viewing> {
        return link.request(type, fields, (reply) => {
            this.#room = reply.room;
            link.seats.add(this);
            this.line.steps.add(this.#resume);
            this.sit(reply);
            this.tell({ schema: reply.schema });
        });
    }

    #resume = async (link: Link): Promise<void> => {
        try {
            await this.#claim(link, this.claimAgain());
        } catch (thrown) {
            const error = asRiposteError(thrown);
            if (mayPass(error)) throw error;
            this.#end({ error });
        }
    };

    #end(ending: Ending): void {
        if (this.ending) return;
        this.ending = ending;
        for (const unsubscribe of this.#unsubscribe) unsubscribe();
        this.line.link?.seats.delete(this);
        this.line.steps.delete(this.#resume);
        this.vacate(ending);
        this.tell({ ending });
    }

    #noteStatus(): void {
        const { status, failure = new RiposteError("disconnected", "the connection was lost") } =
            this.line;
        if (status === "closed") this.#end({ error: failure });
        else if (status === "reconnecting" && this.#room) this.tell({ interruption: failure });
    }
}
