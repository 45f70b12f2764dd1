/** Staying logged in, and saying so when the server cannot be reached. */
import type { Client } from "@riposte/client";
import { fill, h } from "../kit/dom.ts";
import { icon } from "../kit/icons.ts";
import { sleep } from "../kit/lifetime.ts";
import { spinner } from "../kit/loading.ts";
import { explain, post, toast } from "../kit/toasts.ts";

const RETRY_MS = 2000;

/** The SDK mends a connection that was lost. This makes the first, and another after a logout.
 * It calls `onLogin` after each of those. */
export function stayConnected(client: Client, onLogin: () => Promise<void>): void {
    const banner = h("div", { class: "outage", role: "alert" });
    const announce = (title: string, detail: string) => {
        post(fill(banner, spinner(), h("div", {}, h("strong", {}, title), h("p", {}, detail))));
    };

    let isLoggingIn = false;
    const logIn = async () => {
        isLoggingIn = true;
        for (;;) {
            try {
                await client.login();
                await onLogin();
                break;
            } catch (thrown) {
                announce("Cannot reach the game", `${explain(thrown)} Trying again…`);
                await sleep(RETRY_MS);
            }
        }
        isLoggingIn = false;
        showStatus();
    };

    const showStatus = () => {
        if (client.status === "connected") banner.remove();
        else if (client.status === "reconnecting") announce("Connection lost", "Reconnecting…");
        else if (client.status === "closed" && !isLoggingIn) {
            if (client.failure && ["logged_out", "kicked"].includes(client.failure.code))
                toast(icon("person"), explain(client.failure));
            void logIn();
        }
    };
    client.on("announcement", ({ text }) => toast(icon("alert"), "Announcement", text));
    // The SDK is still tidying up when it tells of a closed connection.
    client.on("status", () => queueMicrotask(showStatus));
    void logIn();
}
