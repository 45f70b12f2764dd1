/** One WebSocket to a server: its greeting, requests and their answers, and noticing its death. */
import { Decoder, Encoder } from "@msgpack/msgpack";
import { asRiposteError, type ErrorCode, RiposteError } from "./errors.ts";
import type { Fields, Reply, RequestType } from "./requests.ts";
import { checked, type Hello, type Incoming, type Message, PROTOCOL_VERSION } from "./wire.ts";

/** What the SDK uses of the standard WebSocket. */
export interface Socket {
    binaryType: string;
    addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
    addEventListener(type: "close" | "error", listener: () => void): void;
    send(data: Uint8Array<ArrayBuffer>): void;
    close(): void;
    /** The `ws` package's way to close without waiting for the other end. */
    terminate?(): void;
}

export type SocketConstructor = new (url: string, protocol: string) => Socket;

export interface LinkOptions {
    WebSocket: SocketConstructor;
    timeout: number;
}

interface Pending {
    type: string;
    accept(reply: unknown): void;
    reject(error: RiposteError): void;
}

const MESSAGE_BYTES_MAX = 16 * 1024;
const CHECKS_PER_TIMEOUT = 5;
/** A pack is one message of up to 4 MiB, and nothing else is heard until it is through. */
const CHECKS_PER_DOWNLOAD = 60;
/** By default, half as long again as the server leaves a connection without a seat in peace. */
const CHECKS_PER_REST = 15;
const FAREWELLS: ErrorCode[] = [
    "logged_out",
    "banned",
    "kicked",
    "shutting_down",
    "timed_out",
    "server_full",
];

const encoder = new Encoder({ ignoreUndefined: true });
const decoder = new Decoder();

export function errorIn(message: Message): RiposteError {
    return new RiposteError(message.code as ErrorCode, String(message.message));
}

export class Link {
    readonly greeting: Promise<Hello>;
    hello?: Hello;
    /** The latest round trip, in milliseconds. */
    ping = 0;
    failure?: RiposteError;
    /** With none of these, and no answer to wait for, the link rests. */
    readonly seats = new Set<object>();

    #socket: Socket;
    #pending = new Map<number, Pending>();
    #lastId = 0;
    #silentChecks = 0;
    #restingChecks = 0;
    #watchdog: ReturnType<typeof setInterval>;

    constructor(
        readonly url: string,
        options: LinkOptions,
        private onMessage: (message: Incoming) => void,
        private onClose: (failure: RiposteError) => void,
    ) {
        try {
            this.#socket = new options.WebSocket(url, `riposte.${PROTOCOL_VERSION}`);
        } catch (thrown) {
            throw new RiposteError("unreachable", `cannot connect to ${url}: ${thrown}`);
        }
        this.#socket.binaryType = "arraybuffer";
        this.#socket.addEventListener("message", ({ data }) => this.#receive(data as ArrayBuffer));
        this.#socket.addEventListener("error", () => this.#lose());
        this.#socket.addEventListener("close", () => this.#lose());
        this.#watchdog = setInterval(() => this.#check(), options.timeout / CHECKS_PER_TIMEOUT);
        // The greeting is awaited like the answer to a request, under an id that none has.
        this.greeting = new Promise((resolve, reject) =>
            this.#pending.set(0, {
                type: "hello",
                accept: (hello) => resolve(hello as Hello),
                reject,
            }),
        );
    }

    send(message: object): void {
        const bytes = encoder.encode(message);
        if (bytes.length > MESSAGE_BYTES_MAX)
            throw new RiposteError(
                "too_large",
                `a message may be ${MESSAGE_BYTES_MAX} bytes at most`,
            );
        if (!this.failure) this.#socket.send(bytes as Uint8Array<ArrayBuffer>);
    }

    /** `onReply` runs before the next message is read, which an `await` does not promise. */
    request<Type extends RequestType>(
        type: Type,
        fields?: Fields<Type>,
        onReply?: (reply: Reply<Type>) => void,
    ): Promise<Reply<Type>> {
        return new Promise((resolve, reject) => {
            if (this.failure) throw this.failure;
            // The server's own refusal would come after the password had crossed the network.
            if (!this.hello?.passwords && (fields as { password?: string } | undefined)?.password)
                throw new RiposteError("insecure", "this server takes passwords only over TLS");
            const id = ++this.#lastId;
            this.send({ ...(fields as object), type, id });
            const accept = (reply: Reply<Type>) => {
                onReply?.(reply);
                resolve(reply);
            };
            this.#pending.set(id, { type, accept, reject });
        });
    }

    close(failure: RiposteError): void {
        if (this.failure) return;
        this.failure = failure;
        clearInterval(this.#watchdog);
        if (failure.code === "timed_out" && this.#socket.terminate) this.#socket.terminate();
        else this.#socket.close();
        for (const { reject } of this.#pending.values()) reject(failure);
        this.#pending.clear();
        this.onClose(failure);
    }

    measurePing(): void {
        const sentAt = performance.now();
        const note = () => {
            this.ping = performance.now() - sentAt;
        };
        this.request("ping", {}, note).catch(() => {});
    }

    #lose(): void {
        this.close(
            this.hello
                ? new RiposteError("disconnected", "the connection to the server was lost")
                : new RiposteError("unreachable", `no Riposte server answers at ${this.url}`),
        );
    }

    /** Silence is counted in checks, not by the clock: a page that was frozen runs its timers
     * before it reads what came meanwhile. */
    #check(): void {
        const isResting = this.seats.size === 0 && this.#pending.size === 0;
        if (isResting && ++this.#restingChecks <= CHECKS_PER_REST) return;
        const isDownloading = [...this.#pending.values()].some(({ type }) => type === "pack");
        if (++this.#silentChecks > (isDownloading ? CHECKS_PER_DOWNLOAD : CHECKS_PER_TIMEOUT))
            this.close(new RiposteError("timed_out", `${this.url} has stopped answering`));
        else if (this.hello) this.measurePing();
    }

    #receive(data: ArrayBuffer): void {
        if (this.failure) return;
        this.#silentChecks = this.#restingChecks = 0;
        try {
            const message = checked(decoder.decode(data));
            if (Array.isArray(message)) this.onMessage(message);
            else if (message) this.#take(message);
        } catch (thrown) {
            this.close(asRiposteError(thrown));
        }
    }

    #take(message: Message): void {
        const { type, id, ...rest } = message;
        if (type === "keepalive") this.send({ type });
        else if (type === "hello") this.#greet(rest as unknown as Hello);
        else if (type === "reply" || (type === "error" && id))
            this.#answer(id as number, type === "error" ? errorIn(message) : rest);
        else if (type === "error" && FAREWELLS.includes(rest.code as ErrorCode))
            this.close(errorIn(message));
        else this.onMessage(message);
    }

    #greet(hello: Hello): void {
        if (hello.protocol !== PROTOCOL_VERSION)
            throw new RiposteError(
                "protocol",
                `the server speaks version ${hello.protocol}, not ${PROTOCOL_VERSION}`,
            );
        this.hello = hello;
        this.#answer(0, hello);
    }

    #answer(id: number, answer: object): void {
        const pending = this.#pending.get(id);
        if (answer instanceof RiposteError) pending?.reject(answer);
        else pending?.accept(answer);
        this.#pending.delete(id);
    }
}
