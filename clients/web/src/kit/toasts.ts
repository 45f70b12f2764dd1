/** Notices that float over everything. */
import { type Child, h } from "./dom.ts";
import { icon } from "./icons.ts";

const TOASTS_MAX = 4;
const TOAST_MS = 6000;

const tray = h("div", { class: "tray", popover: "manual", "aria-live": "polite" });

/** The notice stays until it is removed. */
export function post(notice: HTMLElement): void {
    tray.append(notice);
    if (!tray.isConnected) document.body.append(tray);
    // Showing it anew puts it above any dialog that has opened since.
    tray.togglePopover?.(false);
    tray.togglePopover?.(true);
}

export function toast(picture: Child, title: string, detail?: Child, kind = ""): void {
    const words = h("div", {}, h("strong", {}, title), detail && h("p", "muted", detail));
    const notice = h("div", `toast ${kind}`, picture, words);
    for (const old of [...tray.querySelectorAll(".toast")].slice(0, 1 - TOASTS_MAX)) old.remove();
    post(notice);
    setTimeout(() => notice.remove(), TOAST_MS);
}

/** The server's messages are clauses, fit for the middle of a line. */
export function explain(thrown: unknown): string {
    const text = thrown instanceof Error ? thrown.message : `${thrown}`;
    return `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;
}

export function complain(thrown: unknown): void {
    toast(icon("alert"), explain(thrown), undefined, "bad");
}
