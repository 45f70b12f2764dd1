export type Unsubscribe = () => void;

/** A listener's exception is reported as uncaught, without stopping what called it. */
export function shield(call: () => void): void {
    try {
        call();
    } catch (thrown) {
        queueMicrotask(() => {
            throw thrown;
        });
    }
}

/** `Notices` maps each name to what its listeners are given. */
export class Emitter<Notices> {
    #listeners = new Map<keyof Notices, Set<(value: never) => void>>();

    on<Name extends keyof Notices>(
        name: Name,
        listener: (value: Notices[Name]) => void,
    ): Unsubscribe {
        const listeners = this.#listeners.get(name) ?? new Set();
        this.#listeners.set(name, listeners.add(listener));
        return () => void listeners.delete(listener);
    }

    /** Waits for the next such notice, or the next that passes the test. */
    next<Name extends keyof Notices>(
        name: Name,
        test: (value: Notices[Name]) => boolean = () => true,
    ): Promise<Notices[Name]> {
        return new Promise((resolve) => {
            const stop = this.on(name, (value) => {
                if (!test(value)) return;
                stop();
                resolve(value);
            });
        });
    }

    protected emit<Name extends keyof Notices>(name: Name, value: Notices[Name]): void {
        const listeners = this.#listeners.get(name);
        for (const listener of [...(listeners ?? [])])
            if (listeners?.has(listener)) shield(() => listener(value as never));
    }
}
