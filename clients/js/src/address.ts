import { RiposteError } from "./errors.ts";

const DEFAULT_PORT = 7780;

/** Takes `HOST`, `HOST:PORT`, or a URL of the server or its socket. By default it is the server
 * that the page came from, or outside a browser one that was started with no options. */
export function socketUrl(given: string = globalThis.location?.origin ?? "127.0.0.1"): string {
    const address = given.trim();
    const hasScheme = address.includes("://");
    const port = hasScheme || /:\d+(\/|$)/.test(address) ? "" : `:${DEFAULT_PORT}`;
    try {
        const url = new URL(
            hasScheme
                ? address.replace(/^http/i, "ws")
                : `ws://${address.replace(/\/|$/, `${port}$&`)}`,
        );
        if (/^wss?:$/.test(url.protocol))
            return `${url.protocol}//${url.host}${url.pathname.replace(/(\/ws)?\/?$/, "/ws")}`;
    } catch {}
    throw new RiposteError(
        "unreachable",
        `'${address}' is not HOST:PORT or a ws, wss, http or https URL`,
    );
}

/** A ticket names only a host and port; TLS is as for the lobby. */
export function siblingUrl(lobbyUrl: string, address: string): string {
    return socketUrl(`${new URL(lobbyUrl).protocol}//${address}`);
}
