/** Matches that are over. */
import type { FinishedMatch, Pack, Profile } from "@riposte/client";
import { badge, pressable } from "../../kit/controls.ts";
import { openDialog } from "../../kit/dialog.ts";
import { type Child, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { loading, more, nothing } from "../../kit/loading.ts";
import type { View } from "../app.ts";
import { linkTo } from "../links.ts";
import { standings } from "../players.ts";
import * as words from "../words.ts";

function aboutMatch(pack: Pack, match: FinishedMatch): string {
    const places =
        match.mode === "puzzle" ? pack.levels : match.mode === "arena" ? pack.maps : pack.parties;
    return words.dotted(
        match.map && words.nameIn(places, match.map),
        match.difficulty === "hard" && "Hard",
        match.moves && words.count(match.moves, "move"),
        match.ranked && "ranked",
        match.practice && "practice",
        words.ago(match.ended_at),
    );
}

export const replayButton = (match: number) =>
    h("a", { class: "button", href: linkTo("replay", match) }, icon("play"), "Replay");

export async function openMatch({ client, pack }: View, id: number): Promise<void> {
    const { match } = await client.request("match", { match: id });
    openDialog(
        words.fullName(pack, match.rules),
        h("p", "muted", aboutMatch(pack, match), h("br"), words.aboutEnding(match.ending)),
        standings(pack, match.players, client.account?.account),
        match.recorded && replayButton(id),
    );
}

function matchRow(view: View, account: number, match: FinishedMatch): HTMLElement {
    const own = match.players.find((player) => player.account === account);
    const { rating_before: before, rating_after: after, outcome = "none" } = own ?? {};
    return pressable(
        "item",
        () => openMatch(view, match.id),
        h("div", "medal", icon(words.modeFacts(match.mode).icon)),
        h(
            "div",
            "words",
            h("strong", {}, words.nameIn(view.pack.rules, match.rules)),
            h("p", "note", aboutMatch(view.pack, match)),
        ),
        before !== undefined && after !== undefined && badge(words.signed(after - before)),
        badge(
            outcome !== "win" && own?.left_early ? "Left" : words.verdict(outcome, match.ending),
            { win: "good", loss: "bad", draw: "", none: "" }[outcome],
        ),
    );
}

export function matchesOf(view: View, { account }: Profile): Child {
    const pageBefore = (before?: number): HTMLElement =>
        loading(async () => {
            const page = await view.client.request("history", { account, before });
            if (!page.matches.length) return nothing("No match has been played yet.");
            return [
                page.matches.map((match) => matchRow(view, account, match)),
                page.more && more(() => pageBefore(page.matches.at(-1)?.id)),
            ];
        });
    return h("div", "list", pageBefore());
}
