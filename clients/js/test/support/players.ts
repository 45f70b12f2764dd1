import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { Client, type ClientOptions, type ErrorCode, RiposteError } from "../../src/node.ts";

/** A client that is closed when the test ends. */
export function newClient(t: TestContext, address: string, options?: ClientOptions): Client {
    const client = new Client(address, options);
    t.after(() => client.close());
    return client;
}

export async function newGuest(
    t: TestContext,
    address: string,
    options?: ClientOptions,
): Promise<Client> {
    const client = newClient(t, address, options);
    await client.login();
    return client;
}

export async function assertRefused(
    promise: Promise<unknown>,
    code: ErrorCode,
    message = /./,
): Promise<void> {
    await assert.rejects(promise, (error) => {
        assert(error instanceof RiposteError, `${error}`);
        assert.equal(error.code, code, error.message);
        assert.match(error.message, message);
        return true;
    });
}
