/** The levels of a puzzle rule set, with par and the player's best. */
import type { LevelProgress, RoomInfo, Rules } from "@riposte/client";
import { badge, choices, pressable } from "../../kit/controls.ts";
import { type Child, fill, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { loading, more, nothing, polling } from "../../kit/loading.ts";
import type { Screen, View } from "../app.ts";
import { levelPicture } from "../art/thumbnails.ts";
import { lockNote, lockOn } from "../character/locks.ts";
import { byId, canBeHard, capitalised, dotted, metaText } from "../words.ts";
import { page } from "./frame.ts";
import { hunterOptions } from "./picks.ts";

const PAR_POLL_MS = 1500;

interface Listing extends View {
    rules: Rules;
    hunters: number;
    unfinished: RoomInfo[];
}

type Setup = LevelProgress["setups"][number];

function setupButton(listing: Listing, level: string, progress: Setup, isAlone: boolean) {
    const { client, rules, unfinished } = listing;
    const { difficulty, hunters, par, best, solved } = progress;
    const begun = unfinished.find(
        (info) =>
            info.rules === rules.id &&
            info.setup.level === level &&
            info.setup.difficulty === difficulty,
    );
    const setup = { level, difficulty, hunters };
    const isPerfect = best && par !== undefined && best.moves <= par;
    return pressable(
        `button setup ${isPerfect ? "perfect" : solved ? "solved" : ""}`,
        () => client.join(begun ? { room: begun.room } : { rules, setup }),
        h(
            "span",
            {},
            solved && icon(isPerfect ? "star" : "check"),
            isAlone ? "Play" : capitalised(difficulty),
        ),
        h("small", {}, dotted(`par ${par ?? "?"}`, begun ? "begun" : best && `best ${best.moves}`)),
    );
}

function levelCard(listing: Listing, { id, solved, setups }: LevelProgress): Child {
    const level = byId(listing.pack.levels, id);
    const hasHard = level && canBeHard(listing.pack, level);
    const fitting = setups.filter(
        ({ hunters, difficulty }) =>
            hunters === listing.hunters && (hasHard || difficulty === "normal"),
    );
    if (!level || !fitting.length) return undefined;
    const needs = lockOn(listing, listing.rules, level);
    const buttons = needs ? [] : fitting.map((each) => setupButton(listing, id, each, !hasHard));
    // Elsewhere a whole card is a button, so players click on this one too.
    const click = ({ target }: Event) => {
        if (!(target as Element).closest("button")) buttons[0]?.click();
    };
    return h(
        "article",
        { class: needs ? "card locked" : "card playable", "aria-label": level.name, on: { click } },
        levelPicture(listing.pack, level),
        solved && h("span", "badges", badge("Solved", "good")),
        h("strong", "display", level.name),
        h("span", "note", metaText(level, "lesson") ?? metaText(level, "about")),
        h("div", "row", lockNote(needs) ?? buttons),
    );
}

function levelsAfter(listing: Listing, after?: string): HTMLElement {
    const { client, rules, signal } = listing;
    // A redraw must keep the later pages that have been opened.
    let rest: HTMLElement | undefined;
    return polling({
        ask: () => client.request("levels", { rules: rules.id, after }),
        draw: ({ levels, more: hasMore }) => {
            const next = () => levelsAfter(listing, levels.at(-1)?.id);
            if (hasMore) rest ??= h("div", "contents", more(next));
            return [levels.map((level) => levelCard(listing, level)), rest];
        },
        everyMs: PAR_POLL_MS,
        isFinal: ({ searching }) => !searching,
        signal,
    });
}

export const levelsScreen: Screen = (view, link) => {
    const rules = byId(view.pack.rules, link.get("levels"));
    if (rules?.mode !== "puzzle")
        return page("Levels", undefined, nothing("There is no such puzzle."));
    const cards = h("div", "cards wide");
    const show = (hunters: number) =>
        fill(
            cards,
            loading(async () => {
                const { rooms } = await view.client.request("unfinished");
                return levelsAfter({ ...view, rules, hunters, unfinished: rooms });
            }),
        );
    const options = hunterOptions(rules);
    const hunters = options.length > 1 && choices("Hunters", options, rules.min_players, show);
    return page(rules.name, hunters, show(rules.min_players));
};
