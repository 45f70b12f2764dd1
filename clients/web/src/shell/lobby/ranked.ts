/** The rule sets that have a ranked queue. */
import type { Picks, Profile, Rules } from "@riposte/client";
import { badge, button, choices } from "../../kit/controls.ts";
import { h } from "../../kit/dom.ts";
import { loading, nothing } from "../../kit/loading.ts";
import type { Screen, View } from "../app.ts";
import { rulesPicture } from "../art/thumbnails.ts";
import { count, dotted, figure, fullName, rulesInOrder } from "../words.ts";
import { page } from "./frame.ts";
import { partyPicker } from "./picks.ts";
import { codeForm } from "./rooms.ts";

function queueCard({ client, pack }: View, rules: Rules, { ratings }: Profile): HTMLElement {
    const sides =
        rules.mode === "arena" && rules.sides === "teams" ? rules.teams : rules.ranked_players;
    const teamSize = rules.ranked_players / sides;
    const sizes = Array.from({ length: teamSize }, (_, friends) => ({
        value: friends + 1,
        label: friends ? count(friends, "friend") : "Nobody",
    }));
    const wanted = { rules, size: 1, loadout: {} as Picks };
    const enter = async () => {
        if (client.queueing) await client.unqueue();
        await client.queue(wanted);
    };
    const own = ratings.find((rating) => rating.rules === rules.id);
    const standing =
        own && dotted(`rank ${own.rank} of ${own.players}`, count(own.matches, "match"));
    const name = fullName(pack, rules.id);
    return h(
        "article",
        { class: "card", "aria-label": name },
        rulesPicture(pack, rules),
        h("span", "badges", badge(sides === 2 ? `${teamSize} v ${teamSize}` : `${sides} sides`)),
        h("strong", "display", name),
        h("p", "note", own ? [h("b", "rating", figure(own.rating)), standing] : "No rating yet"),
        partyPicker(pack, rules, wanted.loadout),
        teamSize > 1 &&
            choices("Bring", sizes, 1, (size) => {
                wanted.size = size;
            }),
        h("div", "row", button("Find a match", enter, "primary")),
    );
}

export const rankedScreen: Screen = (view) => {
    const { client, pack } = view;
    const queues = rulesInOrder(pack).filter((rules) => rules.ranked_players > 0);
    const cards = loading(async () => {
        const profile = await client.request("profile");
        if (!queues.length) return nothing("This game has no ranked play.");
        return queues.map((rules) => queueCard(view, rules, profile));
    });
    const party = codeForm("Party code", (code) => client.queue({ party: code }));
    return page("Ranked", party, h("div", "cards wider", cards));
};
