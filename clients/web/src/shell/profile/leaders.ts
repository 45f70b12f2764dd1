/** Leaderboards: ratings by rule set, and records by level. */
import type { Difficulty, LeaderboardEntry, Requests } from "@riposte/client";
import { choices, menu, redraw, toggle } from "../../kit/controls.ts";
import { fill, h } from "../../kit/dom.ts";
import { loading, more, nothing } from "../../kit/loading.ts";
import type { Screen, View } from "../app.ts";
import { page } from "../lobby/frame.ts";
import { difficultyOptions } from "../lobby/picks.ts";
import { playerLink } from "../players.ts";
import { count, figure, fullName, rulesInOrder } from "../words.ts";

type Query = Requests["leaderboard"][0];

function entryRow({ client, pack }: View, entry: LeaderboardEntry): HTMLElement {
    const [score, note] =
        "rating" in entry
            ? [figure(entry.rating), count(entry.matches, "match")]
            : [count(entry.moves, "move"), count(entry.undos, "undo")];
    return h(
        "div",
        `item ${entry.account === client.account?.account ? "own" : ""}`,
        h("b", `rank rank-${entry.rank}`, figure(entry.rank)),
        h("div", "words", playerLink(pack, entry)),
        h("div", "score", h("strong", {}, score), h("p", "note", note)),
    );
}

const entries = (view: View, query: Query): HTMLElement =>
    loading(async () => {
        const board = await view.client.request("leaderboard", query);
        const last = board.entries.at(-1);
        if (!last)
            return nothing(
                query.around
                    ? "You are not on this board yet."
                    : "Nobody is here yet. Be the first.",
            );
        const next = () => entries(view, { ...query, around: undefined, after: last.account });
        return [board.entries.map((entry) => entryRow(view, entry)), board.more && more(next)];
    });

export const leadersScreen: Screen = (view) => {
    const { client, pack } = view;
    const boards: { value: Query; label: string }[] = [
        ...rulesInOrder(pack)
            .filter((rules) => rules.ranked_players > 0)
            .map(({ id }) => ({ value: { rules: id }, label: fullName(pack, id) })),
        ...pack.levels.map(({ id, name, min_hunters }) => ({
            value: { level: id, difficulty: "normal" as const, hunters: min_hunters },
            label: `Level · ${name}`,
        })),
    ];
    let query = boards[0]?.value;
    if (!query) return page("Leaders", undefined, nothing("This game has no leaderboards."));
    const [filters, list] = [h("div", "contents"), h("div", "list")];
    const change = (changes: Query) => {
        query = { ...query, ...changes };
        fill(list, entries(view, query));
    };
    const choose = (board: Query) => {
        query = { around: query?.around };
        change(board);
        const most = Math.max(
            ...pack.rules.map((rules) => (rules.mode === "puzzle" ? rules.max_players : 0)),
        );
        const hunters = Array.from({ length: most }, (_, at) => ({
            value: at + 1,
            label: `${at + 1}`,
        })).slice((board.hunters ?? 1) - 1);
        redraw(
            filters,
            board.level && [
                choices("Difficulty", difficultyOptions, "normal", (chosen) =>
                    change({ difficulty: chosen as Difficulty }),
                ),
                hunters.length > 1 &&
                    choices("Hunters", hunters, board.hunters, (chosen) =>
                        change({ hunters: chosen }),
                    ),
            ],
        );
    };
    const controls = h(
        "div",
        "filters",
        menu("Board", boards, query, choose),
        filters,
        toggle("Around me", false, (isOn) =>
            change({ around: isOn ? client.account?.account : undefined }),
        ),
    );
    choose(query);
    return page("Leaders", undefined, controls, list);
};
