/** A player's page: who they are, and a tab for each kind of thing that they have done. */
import type { Profile, Stat, Stats } from "@riposte/client";
import { badge, choices, stack } from "../../kit/controls.ts";
import { type Child, fill, h } from "../../kit/dom.ts";
import { loading } from "../../kit/loading.ts";
import type { Screen, View } from "../app.ts";
import { avatar } from "../art/avatar.ts";
import { linkTo } from "../links.ts";
import { capitalised, date, dotted, figure, fullName } from "../words.ts";
import { matchesOf } from "./history.ts";
import { achievementsOf, costumesOf } from "./unlocks.ts";

const ALWAYS_SHOWN: Stat[] = ["matches", "wins", "losses", "kills"];

const tile = (label: string, value: number, note?: string) =>
    h(
        "div",
        "tile panel",
        h("b", "display", figure(value)),
        h("span", "label", label),
        note && h("span", "note", note),
    );

const tiles = (stats: Stats) =>
    Object.entries(stats)
        .filter(([name, value]) => value || ALWAYS_SHOWN.includes(name as Stat))
        .map(([name, value]) => tile(capitalised(name), value));

function statsOf({ pack }: View, { stats, modes, ratings }: Profile): Child {
    const grid = h("div", "tiles", tiles(stats));
    const scopes = Object.entries({ all: stats, ...modes }).map(([name, value]) => ({
        value,
        label: capitalised(name),
    }));
    const ranks = ratings.map(({ rules, rating, rank, players }) =>
        tile(fullName(pack, rules), rating, `Rank ${figure(rank)} of ${figure(players)}`),
    );
    return stack(
        scopes.length > 2 && choices("Mode", scopes, stats, (chosen) => fill(grid, tiles(chosen))),
        grid,
        ranks.length > 0 && [h("h2", {}, "Ratings"), h("div", "tiles", ranks)],
    );
}

const TABS = new Map<
    string,
    (view: View, profile: Profile, onWear: (costume?: string) => void) => Child
>([
    ["stats", statsOf],
    ["achievements", achievementsOf],
    ["costumes", costumesOf],
    ["history", matchesOf],
]);

export const profileScreen: Screen = (view, link) => {
    const { client, pack } = view;
    const account = Number(link.get("profile")) || undefined;
    const chosen = link.get("tab") ?? "stats";
    const tabs = [...TABS.keys()].map((tab) =>
        h(
            "a",
            {
                href: linkTo("profile", account, { tab }),
                "aria-current": tab === chosen ? "page" : null,
            },
            capitalised(tab),
        ),
    );
    const content = loading(async () => {
        const profile = await client.request("profile", { account });
        const portrait = h("div", "portrait", avatar(pack, profile));
        const onWear = (costume?: string) =>
            void fill(portrait, avatar(pack, { ...profile, costume }));
        const isOwn = profile.account === client.account?.account;
        const about = dotted(
            `Since ${date(profile.created_at)}`,
            `${profile.achievements.length} of ${pack.achievements.length} achievements`,
        );
        const manage = profile.guest ? "Register or log in" : "Account";
        return [
            h(
                "div",
                "heading",
                portrait,
                h("div", "words", h("h1", "name", profile.name), h("p", "note", about)),
                isOwn
                    ? h("a", { class: "button", href: "#account" }, manage)
                    : profile.guest && badge("Guest"),
            ),
            h("nav", { class: "tabs", "aria-label": "Profile" }, tabs),
            (TABS.get(chosen) ?? statsOf)(view, profile, onWear),
        ];
    });
    return h("div", "page", content);
};
