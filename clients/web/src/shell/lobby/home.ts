/** The first screen: one button to fight, and the pack's rule sets by campaign and by mode. */
import type { RoomInfo, Rules } from "@riposte/client";
import { badge, button, pressable, row } from "../../kit/controls.ts";
import { confirm } from "../../kit/dialog.ts";
import { fill, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import type { Screen, View } from "../app.ts";
import { duelPicture } from "../art/duel.ts";
import { rulesPicture } from "../art/thumbnails.ts";
import { lockNote, lockOn } from "../character/locks.ts";
import { glimpse } from "../character/sheet.ts";
import { linkTo } from "../links.ts";
import * as words from "../words.ts";
import { campaignsOf, furthestStage } from "./campaigns.ts";
import { openCreate, openLaunch } from "./launch.ts";
import { roomRow } from "./rooms.ts";

const SHORT_TITLE_MAX = 8;

/** The pack's choice, or else its campaign, or a fight that needs nobody else and has something to
 * win. A campaign goes on from where the player has got to. */
function quickRules(view: View): Rules | undefined {
    const { pack } = view;
    const openings = campaignsOf(pack).map(([first]) => first);
    const appeal = (rules: Rules) =>
        Number(rules.id === pack.meta.play_now) * 16 +
        Number(openings.includes(rules)) * 8 +
        Number(rules.min_players === 1) * 4 +
        (rules.mode === "arena" ? 2 + Number(rules.goal !== "none") : 0);
    const open = pack.rules.filter((rules) => !lockOn(view, rules));
    const [best] = open.sort((a, b) => appeal(b) - appeal(a));
    return best && furthestStage(view, best);
}

async function playNow({ client }: View, rules: Rules): Promise<void> {
    const room = await client.join({ rules });
    const lacking = rules.min_players - room.roster.players.length;
    // A mode with no AI refuses, and the room then shows how to invite someone.
    if (lacking > 0) await room.fill(lacking).catch(() => {});
}

function hero(view: View): HTMLElement {
    const { pack } = view;
    const rules = quickRules(view);
    const facts = words.modeFacts(rules?.mode ?? "");
    const hasArena = pack.rules.some(({ mode }) => mode === "arena");
    const about =
        words.metaText(pack, "about") ??
        (hasArena ? "Dodge. Strike back. No sign-up needed." : facts.about);
    const play =
        rules && button("Play now", () => playNow(view, rules), "primary huge", facts.icon);
    play?.setAttribute("autofocus", "");
    const friends =
        pack.rules.some(({ max_players }) => max_players > 1) &&
        button("Play with friends", () => openCreate(view, rules), "clear", "people");
    const name = words.metaText(pack, "title") ?? "Riposte";
    const title = h("h1", name.length > SHORT_TITLE_MAX ? "long" : "", name);
    const isStage = rules && campaignsOf(pack).flat().includes(rules);
    const call = h(
        "div",
        "call",
        title,
        h("p", {}, about),
        rules && row(play, friends),
        isStage && h("p", "next", "Next: ", h("b", {}, rules.name)),
    );
    const picture =
        hasArena || !rules ? duelPicture() : h("div", "showcase", rulesPicture(pack, rules));
    return h("section", "hero", picture, call);
}

function card(view: View, rules: Rules): HTMLElement {
    const open = () =>
        rules.mode === "puzzle"
            ? location.assign(linkTo("levels", rules.id))
            : openLaunch(view, rules);
    const needs = lockOn(view, rules);
    return pressable(
        needs ? "card locked" : "card",
        open,
        rulesPicture(view.pack, rules),
        h("strong", "display", rules.name),
        h("span", "note", words.aboutRules(view.pack, rules)),
        lockNote(needs),
        h("span", "badges", badge(words.seatsOf(rules))),
    );
}

const CAMPAIGN: words.Facts = { about: "Each win opens the way to the next.", icon: "crown" };

function shelf(view: View, name: string, facts: words.Facts, games: Rules[]): HTMLElement {
    const cards = games.map((rules) => card(view, rules));
    const title = h("h2", {}, icon(facts.icon), name);
    return h(
        "section",
        { class: "stack", "aria-label": name },
        h("div", "subheading", title, h("p", "muted", facts.about)),
        h("div", "cards", cards),
    );
}

const UNFINISHED_SHOWN = 3;

function unfinished(view: View): HTMLElement {
    const { client } = view;
    const section = h("section", { class: "stack", "aria-label": "Unfinished", hidden: true });
    const abandon = async ({ room }: RoomInfo) => {
        if (
            !(await confirm("Abandon this match?", "It cannot be continued afterwards.", "Abandon"))
        )
            return;
        await view.unseen(async () => (await client.join({ room })).leave({ abandon: true }));
        await load();
    };
    const load = async (limit = UNFINISHED_SHOWN) => {
        const { rooms } = await client.request("unfinished");
        const rows = rooms.slice(0, limit).map((info) => {
            const when = info.suspended_at ? words.ago(info.suspended_at) : "your seat is held";
            return roomRow(view, info, when, [
                info.suspended_at && button("Abandon", () => abandon(info), "quiet"),
                button("Continue", () => client.join({ room: info.room }), "primary"),
            ]);
        });
        const all = rooms.length > limit && button("Show all", () => load(rooms.length), "quiet");
        fill(section, h("h2", {}, "Carry on"), h("div", "list", rows), all).hidden = !rooms.length;
    };
    // The screen is of use without them.
    load().catch(() => {});
    return section;
}

export const homeScreen: Screen = (view) => {
    const campaigns = campaignsOf(view.pack);
    const stages = new Set(campaigns.flat());
    const others = words.rulesInOrder(view.pack).filter((rules) => !stages.has(rules));
    const shelves = [
        campaigns.map((games) => shelf(view, "Campaign", CAMPAIGN, games)),
        [...new Set(others.map(({ mode }) => mode))].map((mode) => {
            const games = others.filter((rules) => rules.mode === mode);
            return shelf(view, words.capitalised(mode), words.modeFacts(mode), games);
        }),
    ];
    return [hero(view), h("div", "page", glimpse(view), unfinished(view), shelves)];
};
