/** The entry point in Node, which has no WebSocket before version 22. */
import { webcrypto } from "node:crypto";
import { WebSocket } from "ws";
import { Client as BrowserClient, type ClientOptions } from "./index.ts";

export * from "./index.ts";

export class Client extends BrowserClient {
    constructor(address?: string, options?: ClientOptions) {
        super(address, { WebSocket, digester: webcrypto.subtle, ...options });
    }
}
