/** The player's preferences. They are kept in the browser, and follow the account to others. */
import type { Client } from "@riposte/client";
import { until } from "./lifetime.ts";
import { browserStore } from "./storage.ts";

type Value = string | number | boolean;
type Wide<Narrow> = Narrow extends string ? string : Narrow extends number ? number : boolean;

const KEY = "riposte settings";
/** The server takes one change a second. */
const SAVE_INTERVAL_MS = 1000;

function recall(): Record<string, unknown> {
    try {
        return { ...JSON.parse(browserStore?.getItem(KEY) ?? "{}") };
    } catch {
        return {};
    }
}

export class Settings {
    #values = recall();
    #unsaved: Record<string, Value> = {};
    #watchers = new Set<() => void>();
    #isSaving = false;

    constructor(private client: Client) {
        client.on("account", () => void this.#load());
    }

    /** A stored value of another type than `fallback` counts as none. */
    get<Kind extends Value>(name: string, fallback: Kind): Wide<Kind> {
        const value = this.#values[name];
        return (typeof value === typeof fallback ? value : fallback) as Wide<Kind>;
    }

    set(name: string, value: Value): void {
        this.#unsaved[name] = value;
        this.#take({ [name]: value });
        void this.#save();
    }

    /** Calls `listener` now, and at each change. */
    watch<Kind extends Value>(
        name: string,
        fallback: Kind,
        listener: (value: Wide<Kind>) => void,
        signal?: AbortSignal,
    ): void {
        let known: Value | undefined;
        const check = () => {
            const value = this.get(name, fallback);
            if (value === known) return;
            known = value;
            listener(value);
        };
        this.#watchers.add(check);
        if (signal) until(signal, () => this.#watchers.delete(check));
        check();
    }

    #take(values: object): void {
        Object.assign(this.#values, values);
        try {
            browserStore?.setItem(KEY, JSON.stringify(this.#values));
        } catch {
            // The browser's store is full. The account's still has them.
        }
        for (const check of [...this.#watchers]) check();
    }

    async #load(): Promise<void> {
        const reply = await this.client.request("settings").catch(() => undefined);
        this.#take({ ...reply?.settings, ...this.#unsaved });
        await this.#save();
    }

    /** What fails is tried again with the next change. */
    async #save(): Promise<void> {
        const set = this.#unsaved;
        if (this.#isSaving || !Object.keys(set).length) return;
        [this.#isSaving, this.#unsaved] = [true, {}];
        try {
            await this.client.request("settings", { set });
        } catch {
            [this.#isSaving, this.#unsaved] = [false, { ...set, ...this.#unsaved }];
            return;
        }
        setTimeout(() => {
            this.#isSaving = false;
            void this.#save();
        }, SAVE_INTERVAL_MS);
    }
}
