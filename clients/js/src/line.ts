/** A connection that, once made, is made again whenever it is lost. */
import { Emitter } from "./emitter.ts";
import { asRiposteError, mayPass, RiposteError } from "./errors.ts";
import { Link, type LinkOptions } from "./link.ts";
import type { Fields, Reply, RequestType } from "./requests.ts";
import { clamp } from "./units.ts";
import type { Incoming } from "./wire.ts";

export type Status = "connecting" | "connected" | "reconnecting" | "closed";

export interface LineOptions extends LinkOptions {
    patience: number;
}

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 3000;
const RATE_WAIT_MS = 1000;

export class Line extends Emitter<{ status: Status; message: Incoming }> {
    status: Status = "connecting";
    /** Why it is not connected. */
    failure?: RiposteError;
    link?: Link;
    /** Each is run in turn on a new link before it counts as connected: a login, then a resume. */
    readonly steps = new Set<(link: Link) => Promise<unknown>>();

    #stopWaiting?: () => void;

    constructor(
        readonly url: string,
        private options: LineOptions,
    ) {
        super();
    }

    /** A first attempt is not repeated, since the address may be a mistake. */
    async open(): Promise<void> {
        const failure = await this.#attempt();
        if (!failure) return;
        this.close(failure);
        throw failure;
    }

    /** Waits out an interruption. */
    async ready(): Promise<Link> {
        while (this.status === "connecting" || this.status === "reconnecting")
            await this.next("status");
        if (this.status === "closed" || !this.link) throw this.failure;
        return this.link;
    }

    /** For a request that does no harm twice: it outlasts a lost connection and the rate limit. */
    async insist<Type extends RequestType>(type: Type, fields: Fields<Type>): Promise<Reply<Type>> {
        for (;;) {
            const link = await this.ready();
            try {
                return await link.request(type, fields);
            } catch (thrown) {
                if (link.failure) continue;
                if (asRiposteError(thrown).code !== "rate_limited") throw thrown;
                await new Promise((resolve) => setTimeout(resolve, RATE_WAIT_MS));
            }
        }
    }

    close(failure = new RiposteError("disconnected", "the connection has been closed")): void {
        if (this.status === "closed") return;
        this.#become("closed", failure);
        this.link?.close(failure);
        this.#stopWaiting?.();
    }

    #become(status: Status, failure?: RiposteError): void {
        this.status = status;
        this.failure = failure;
        this.emit("status", status);
    }

    async #attempt(): Promise<RiposteError | undefined> {
        try {
            const link = new Link(
                this.url,
                this.options,
                (message) => this.emit("message", message),
                (failure) => {
                    if (this.status === "connected") void this.#recover(failure);
                },
            );
            this.link = link;
            await link.greeting;
            link.measurePing();
            for (const step of this.steps) await step(link);
            if (link.failure) return link.failure;
            this.#become("connected");
            return undefined;
        } catch (thrown) {
            const failure = asRiposteError(thrown);
            this.link?.close(failure);
            return failure;
        }
    }

    async #recover(cause: RiposteError): Promise<void> {
        let failure: RiposteError | undefined = cause;
        // Patience is spent by the waits, not by the clock, so that a laptop's sleep costs none.
        for (let wait = 0, waited = 0; failure; ) {
            if (!mayPass(failure) || waited >= this.options.patience) return this.close(failure);
            if (this.status === "connected") this.#become("reconnecting", failure);
            wait = clamp(2 * wait, FIRST_WAIT_MS, LONGEST_WAIT_MS);
            // Drawn, so that all who lost one server do not come back in the same instant.
            const drawn = wait * (1 - Math.random() / 2);
            waited += drawn;
            if (this.status === "reconnecting") await this.#wait(drawn);
            failure = this.status === "reconnecting" ? await this.#attempt() : undefined;
        }
    }

    /** A hidden page's timers can be a minute late, so being shown again cuts the wait short. */
    #wait(milliseconds: number): Promise<void> {
        const signs = ["online", "visibilitychange"];
        return new Promise((resolve) => {
            const stop = () => {
                clearTimeout(timer);
                for (const sign of signs) globalThis.removeEventListener?.(sign, stop);
                resolve();
            };
            const timer = setTimeout(stop, milliseconds);
            for (const sign of signs) globalThis.addEventListener?.(sign, stop);
            this.#stopWaiting = stop;
        });
    }
}
