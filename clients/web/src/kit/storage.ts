import type { Store } from "@riposte/client";

function open(name: "localStorage" | "sessionStorage"): Store | undefined {
    try {
        return window[name];
    } catch {
        // Merely looking throws where the user has blocked cookies.
        return undefined;
    }
}

export const browserStore = open("localStorage");
export const tabStore = open("sessionStorage");
