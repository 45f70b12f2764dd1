import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import {
    type ArenaRoom,
    Client,
    type ClientOptions,
    type ErrorCode,
    type PuzzleRoom,
    RiposteError,
    type Scene,
    type Store,
} from "../../src/node.ts";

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

export class MemoryStore implements Store {
    readonly items = new Map<string, string>();

    getItem(key: string): string | null {
        return this.items.get(key) ?? null;
    }

    setItem(key: string, value: string): void {
        this.items.set(key, value);
    }

    removeItem(key: string): void {
        this.items.delete(key);
    }
}

/** Every status that the client goes through from now on. */
export function statusesOf(client: Client): string[] {
    const statuses: string[] = [];
    client.on("status", (status) => statuses.push(status));
    return statuses;
}

export function newPuzzle(client: Client, level = "first_steps"): Promise<PuzzleRoom> {
    return client.create({ mode: "puzzle", rules: "puzzle", setup: { level } });
}

/** Plays the server's own solution from the start of a level. */
export async function solve(room: PuzzleRoom): Promise<void> {
    const { choices = [] } = await room.request("solution");
    for (const next of choices) await room.choose(next.choice as "move", next.with);
}

/** As a browser freezes a hidden tab: no timer runs, and no message is read. */
export function freeze(milliseconds: number): void {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Calls `draw` about as often as a screen would, until it returns true. */
export async function frames(
    room: ArenaRoom,
    draw: (scene: Scene, frame: number) => unknown,
): Promise<void> {
    for (let frame = 0; !draw(room.scene(), frame); frame++)
        await new Promise((next) => setTimeout(next, 12));
}
