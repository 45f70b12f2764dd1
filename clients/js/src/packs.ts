/** Packs by hash: the latest few in memory, and the latest of all in storage. */
import { RiposteError } from "./errors.ts";
import type { Line } from "./line.ts";
import { type Pack, readPack } from "./pack.ts";
import { fromBase64, type Slot, toBase64 } from "./storage.ts";

/** Browsers withhold this from pages that are neither on TLS nor local. */
export interface Digester {
    digest(algorithm: "SHA-256", data: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer>;
}

const PACKS_MAX = 4;

export class Packs {
    #known = new Map<string, Promise<Pack>>();

    constructor(
        private stored: Slot,
        private digester: Digester | undefined,
    ) {}

    get(hash: Uint8Array, line: Line): Promise<Pack> {
        const name = toBase64(hash);
        let pack = this.#known.get(name);
        if (!pack) {
            pack = this.#recall(name).catch(() => this.#fetch(hash, line));
            pack.catch(() => this.#known.delete(name));
            this.#known.set(name, pack);
            for (const old of [...this.#known.keys()].slice(0, -PACKS_MAX)) this.#known.delete(old);
        }
        return pack;
    }

    async #recall(name: string): Promise<Pack> {
        const [storedName, text = ""] = this.stored.read()?.split(" ") ?? [];
        if (storedName !== name) throw new RiposteError("not_found", "that pack is not stored");
        return this.#open(name, fromBase64(text));
    }

    async #fetch(hash: Uint8Array, line: Line): Promise<Pack> {
        const { pack: bytes } = await line.insist("pack", { hash });
        const name = toBase64(hash);
        const pack = await this.#open(name, bytes);
        this.stored.write(`${name} ${toBase64(bytes)}`);
        return pack;
    }

    async #open(name: string, bytes: Uint8Array): Promise<Pack> {
        const digest = await this.digester?.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
        if (digest && toBase64(new Uint8Array(digest)) !== name)
            throw new RiposteError("protocol", "the pack does not match its hash");
        return readPack(bytes);
    }
}
