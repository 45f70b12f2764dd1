/** What the browser keeps for the page. */

function open(name: "localStorage" | "sessionStorage"): Storage | undefined {
    try {
        return window[name];
    } catch {
        // Merely looking throws where the user has blocked cookies.
        return undefined;
    }
}

export const browserStore = open("localStorage");
export const tabStore = open("sessionStorage");

const OWN_GUEST = "riposte own guest";

/** Where the login is kept: with the browser, unless this tab plays as someone else. */
export const loginStore = tabStore?.getItem(OWN_GUEST) ? tabStore : browserStore;

export function reloadAsOwnGuest(): void {
    tabStore?.clear();
    tabStore?.setItem(OWN_GUEST, "yes");
    location.reload();
}
