/** A seat at a replay, which is taken again at the tick where it was lost. */
import { asRiposteError } from "./errors.ts";
import type { Line } from "./line.ts";
import type { Link } from "./link.ts";
import type { Packs } from "./packs.ts";
import type { Fields, Replay, Result, Showing } from "./requests.ts";
import { type Claim, type News, Seat } from "./seat.ts";
import { fieldsOf, type Incoming } from "./wire.ts";

export class ReplaySeat extends Seat {
    #replay?: Replay;
    #tick = 0;
    /** While a change of pack is waited for, all that comes after it waits in turn. */
    #queue?: Promise<unknown>;

    constructor(
        line: Line,
        private ownsLine: boolean,
        private packs: Packs,
        private wanted: Fields<"watch">,
    ) {
        super(line);
    }

    play(): void {
        // If this is lost, so is the connection, and the next claim sets it playing.
        if (!this.wanted.paused)
            this.line.link?.request("playback", { paused: false }).catch(() => {});
    }

    async control(link: Link, change: Fields<"playback">): Promise<void> {
        await link.request("playback", change, ({ tick, paused, speed }) => {
            const isSeek = change.tick !== undefined;
            this.#tick = tick;
            this.#note({ paused, speed, ...(isSeek && { result: undefined }) }, isSeek);
        });
    }

    protected sit({ first_tick, last_tick, ms, tick, speed }: Showing): void {
        this.#tick = tick;
        if (!this.#replay)
            this.#note({ first_tick, last_tick, ms, speed, paused: this.wanted.paused ?? false });
    }

    protected claimAgain(): Claim {
        const { paused, speed } = this.#replay as Replay;
        return ["watch", { match: this.wanted.match, tick: this.#tick, paused, speed }];
    }

    protected override vacate(): void {
        if (this.ownsLine) this.line.close();
    }

    protected override hear(message: Incoming): void {
        if (Array.isArray(message)) this.#tick = message[1];
        else if (message.type === "playback")
            this.#note({ paused: true, result: message.result as Result });
        else if (message.type === "schema") this.#changeEdition(fieldsOf(message));
        super.hear(message);
    }

    protected override tell(news: News): void {
        if (this.#queue) this.#enqueue(news);
        else super.tell(news);
    }

    #note(change: Partial<Replay>, isSeek = false): void {
        this.#replay = { ...this.#replay, ...change } as Replay;
        this.tell({ replay: this.#replay, isSeek });
    }

    #changeEdition({ schema, pack: hash }: Pick<Showing, "schema" | "pack">): void {
        const fail = (thrown: unknown) => void this.fail(asRiposteError(thrown));
        this.#enqueue(this.packs.get(hash, this.line).then((pack) => ({ schema, pack }), fail));
    }

    #enqueue(news: News | Promise<News | undefined>): void {
        const queue = Promise.all([news, this.#queue]).then(([next]) => {
            if (this.#queue === queue) this.#queue = undefined;
            if (next) super.tell(next);
        });
        this.#queue = queue;
    }
}
