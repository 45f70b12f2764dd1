/** What is kept from one page load to the next. `localStorage` and `sessionStorage` both fit. */
export interface Store {
    getItem(key: string): string | null;
    setItem(key: string, value: string): void;
    removeItem(key: string): void;
}

/** One key of a store. A full or forbidden store loses the value, and breaks nothing else. */
export class Slot {
    #key: string;

    constructor(
        private store: Store | undefined,
        name: string,
        url: string,
    ) {
        this.#key = `riposte ${name} ${url}`;
    }

    read(): string | undefined {
        try {
            return this.store?.getItem(this.#key) ?? undefined;
        } catch {
            return undefined;
        }
    }

    write(value: string | undefined): void {
        try {
            if (value === undefined) this.store?.removeItem(this.#key);
            else this.store?.setItem(this.#key, value);
        } catch {}
    }

    /** Leaves alone what another tab has put there since. */
    forget(value: string | undefined): void {
        if (this.read() === value) this.write(undefined);
    }
}

export function toBase64(bytes: Uint8Array): string {
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
