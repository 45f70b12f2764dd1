/** The first screen: one button to fight, and the pack's rule sets by mode. */
import type { Pack, RoomInfo, Rules } from "@riposte/client";
import { badge, button, pressable, row } from "../../kit/controls.ts";
import { confirm } from "../../kit/dialog.ts";
import { fill, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import type { Screen, View } from "../app.ts";
import { duelPicture } from "../art/duel.ts";
import { rulesPicture } from "../art/thumbnails.ts";
import { linkTo } from "../links.ts";
import * as words from "../words.ts";
import { openCreate, openLaunch } from "./launch.ts";
import { roomRow } from "./rooms.ts";

const SHORT_TITLE_MAX = 8;

/** The pack's choice, or else a fight that needs nobody else and has something to win. */
function quickRules(pack: Pack): Rules | undefined {
    const appeal = (rules: Rules) =>
        Number(rules.min_players === 1) * 4 +
        (rules.mode === "arena" ? 2 + Number(rules.goal !== "none") : 0);
    const [best] = [...pack.rules].sort((a, b) => appeal(b) - appeal(a));
    return words.byId(pack.rules, pack.meta.play_now) ?? best;
}

async function playNow({ client }: View, rules: Rules): Promise<void> {
    const room = await client.join({ rules });
    const lacking = rules.min_players - room.roster.players.length;
    // A mode with no AI refuses, and the room then shows how to invite someone.
    if (lacking > 0) await room.fill(lacking).catch(() => {});
}

function hero(view: View): HTMLElement {
    const { pack } = view;
    const rules = quickRules(pack);
    const about = words.metaText(pack, "about") ?? "Dodge. Strike back. No sign-up needed.";
    const play = rules && button("Play now", () => playNow(view, rules), "primary huge", "swords");
    play?.setAttribute("autofocus", "");
    const friends = button("Play with friends", () => openCreate(view, rules), "clear", "people");
    const name = words.metaText(pack, "title") ?? "Riposte";
    const title = h("h1", name.length > SHORT_TITLE_MAX ? "long" : "", name);
    const call = h("div", "call", title, h("p", {}, about), rules && row(play, friends));
    return h("section", "hero", duelPicture(), call);
}

function card(view: View, rules: Rules): HTMLElement {
    const open = () =>
        rules.mode === "puzzle"
            ? location.assign(linkTo("levels", rules.id))
            : openLaunch(view, rules);
    return pressable(
        "card",
        open,
        rulesPicture(view.pack, rules),
        h("strong", "display", rules.name),
        h("span", "note", words.aboutRules(view.pack, rules)),
        h("span", "badges", badge(words.seatsOf(rules))),
    );
}

function modeSection(view: View, mode: string): HTMLElement {
    const facts = words.modeFacts(mode);
    const cards = view.pack.rules
        .filter((rules) => rules.mode === mode)
        .map((each) => card(view, each));
    const title = h("h2", {}, icon(facts.icon), words.capitalised(mode));
    return h(
        "section",
        { class: "stack", "aria-label": words.capitalised(mode) },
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
    const modes = new Set(words.rulesInOrder(view.pack).map(({ mode }) => mode));
    const sections = [...modes].map((mode) => modeSection(view, mode));
    return [hero(view), h("div", "page", unfinished(view), sections)];
};
