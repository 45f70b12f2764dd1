/** By `event.key`, with letters in lower case. */
export type Shortcuts = Record<string, () => unknown>;

export function listenForShortcuts(shortcuts: Shortcuts, signal: AbortSignal): void {
    const onKey = (event: KeyboardEvent) => {
        const shortcut = shortcuts[event.key] ?? shortcuts[event.key.toLowerCase()];
        if (!shortcut || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
        // The stage hears of the key after this does, and may claim it.
        setTimeout(() => event.defaultPrevented || signal.aborted || shortcut());
    };
    addEventListener("keydown", onKey, { signal });
}
