/** Tying things to an `AbortSignal`. */

/** Calls each of `stops` when the signal aborts: `until(signal, room.on("update", draw))`. */
export function until(signal: AbortSignal, ...stops: (() => void)[]): void {
    for (const stop of stops) {
        if (signal.aborted) stop();
        else signal.addEventListener("abort", () => stop(), { once: true });
    }
}

/** Resolves early if the signal aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
        const wake = () => {
            clearTimeout(timer);
            signal?.removeEventListener("abort", wake);
            resolve();
        };
        const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
        signal?.addEventListener("abort", wake);
    });
}
