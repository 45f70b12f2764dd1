/** A WebSocket that shows a test what passes through it, and lets it alter what arrives. */
import { decode, encode } from "@msgpack/msgpack";
import { WebSocket } from "ws";
import type { Message, SocketConstructor } from "../../src/node.ts";
import type { Incoming } from "../../src/wire.ts";

export class Tap {
    readonly sent: (Message | unknown[])[] = [];
    readonly sockets: WebSocket[] = [];
    /** Gives the messages that the client gets in place of one from the server. */
    alter: (message: Incoming) => unknown[] = (message) => [message];
    readonly WebSocket: SocketConstructor;

    constructor() {
        const tap = this;
        this.WebSocket = class extends WebSocket {
            constructor(url: string, protocol: string) {
                super(url, protocol);
                tap.sockets.push(this);
            }

            override send(data: Uint8Array): void {
                tap.sent.push(decode(data) as Message);
                super.send(data);
            }

            override emit(name: string, ...values: unknown[]): boolean {
                if (name !== "message") return super.emit(name, ...values);
                for (const message of tap.alter(decode(values[0] as ArrayBuffer) as Incoming))
                    super.emit(name, encode(message), true);
                return true;
            }
        };
    }

    count(type: string): number {
        return this.sent.filter((message) => !Array.isArray(message) && message.type === type)
            .length;
    }
}
