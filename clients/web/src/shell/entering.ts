/** Following a link into a room. */
import { type Client, type Destination, type Picks, RiposteError } from "@riposte/client";
import { button, row } from "../kit/controls.ts";
import { openDialog } from "../kit/dialog.ts";
import { h } from "../kit/dom.ts";
import { reloadAsOwnGuest } from "../kit/storage.ts";
import { explain } from "../kit/toasts.ts";
import type { View } from "./app.ts";
import { kindOf } from "./links.ts";
import { openMatch } from "./profile/history.ts";

type Picking = { setup?: Picks; loadout?: Picks };
type Wanted = (Destination & Picking) | { match: number };

/** Mail and chat programs are apt to take the punctuation after a link for part of it. */
const withoutTail = (value: string) => value.replace(/[^\p{L}\p{N}_]+$/u, "");

function picksOf(link: URLSearchParams): Picking {
    const [setup, loadout]: [Picks, Picks] = [{}, {}];
    for (const [name, value] of [...link].slice(1)) {
        const picks = name === "party" || name === "weapon" ? loadout : setup;
        picks[name] = /^\d+$/.test(value) ? Number(value) : withoutTail(value);
    }
    return { setup, loadout };
}

/** Nothing, if the link is not to a room. */
export function destinationOf(link: URLSearchParams): Wanted | undefined {
    const kind = kindOf(link);
    const value = withoutTail(link.get(kind) ?? "");
    if (kind === "play") return { rules: value, ...picksOf(link) };
    if (kind === "replay") return { match: Number(value) || 0 };
    if (kind === "code") return { code: value, spectate: link.has("spectate") };
    if (kind === "room" || kind === "watch")
        return { room: Number(value) || 0, spectate: kind === "watch" };
    return undefined;
}

export const enter = (client: Client, wanted: Wanted) =>
    "match" in wanted ? client.watch(wanted) : client.join(wanted);

/** Says why a link led nowhere, and offers the next best thing. */
export async function explainRefusal(view: View, hash: string, wanted: Wanted, thrown: unknown) {
    const code = thrown instanceof RiposteError ? thrown.code : undefined;
    const isGone = code === "not_found" && ("room" in wanted || "code" in wanted);
    if (isGone && "room" in wanted) {
        const isShown = await openMatch(view, wanted.room).then(
            () => true,
            () => false,
        );
        if (isShown) return;
    }
    const asGuest = () => {
        history.replaceState(null, "", hash);
        reloadAsOwnGuest();
    };
    const isBarred =
        code === "room_full" ||
        code === "room_closed" ||
        (code === "locked" && !("rules" in wanted));
    const reason = isGone
        ? "That room has closed, or the link is not whole."
        : code === "already_seated"
          ? "You are playing in that room already, perhaps in another tab."
          : explain(thrown);
    const dialog = openDialog(
        "match" in wanted ? "There is no replay" : "You cannot join",
        h("p", "muted", reason),
        row(
            isBarred &&
                button(
                    "Watch instead",
                    () => enter(view.client, { ...wanted, spectate: true }),
                    "primary",
                    "eye",
                ),
            code === "already_seated" && button("Join as another guest", asGuest, "primary"),
            button("Never mind", () => dialog.close()),
        ),
    );
}
