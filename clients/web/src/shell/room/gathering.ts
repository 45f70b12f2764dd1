/** Before a match: who is here, getting ready, and finding more players. */
import type { Character, Picks, Roster } from "@riposte/client";
import { badge, button, redraw, row } from "../../kit/controls.ts";
import { CONTROL_KEYS, keepKeys } from "../../kit/dialog.ts";
import { type Child, h } from "../../kit/dom.ts";
import { until } from "../../kit/lifetime.ts";
import { loading } from "../../kit/loading.ts";
import { complain } from "../../kit/toasts.ts";
import { invitation } from "../invite.ts";
import { roomLink } from "../links.ts";
import { partyPicker, weaponPicker } from "../lobby/picks.ts";
import { playerTag } from "../players.ts";
import { aboutRules, count } from "../words.ts";
import { type RoomView, stageOf } from "./view.ts";

const EMPTY_SEATS_SHOWN = 2;

function seatCounts({ room }: RoomView): { needed: number; all: number } {
    const { min_players, max_players } = room.rules;
    if (room.mode === "arena") return { needed: min_players, all: max_players };
    const all = Number(room.setup.hunters) || max_players;
    return { needed: all, all };
}

function seatRow({ room }: RoomView, player: Roster["players"][number]): HTMLElement {
    const readiness = player.ready ? badge("Ready", "good") : badge("Not ready");
    return h(
        "li",
        `item ${player.seat === room.seat ? "own" : ""}`,
        h("div", "words", playerTag(room.pack, player)),
        player.away ? badge("Away", "bad") : room.roster.gathering && readiness,
    );
}

export function gathering(view: RoomView): HTMLElement {
    const { room, signal } = view;
    const { needed, all } = seatCounts(view);
    const own = () => room.roster.players.find(({ seat }) => seat === room.seat);
    const mayChoose = room.roster.gathering && !room.spectating && !room.ranked;

    const loadout: Picks = { ...own()?.loadout };
    const send = () => void room.ready(own()?.ready ?? false, loadout).catch(complain);
    const takesWeapon = room.schema.loadout.fields.some(({ name }) => name === "weapon");
    const { pack, rules } = room;
    const armed = (character?: Character) =>
        weaponPicker({ pack, character }, rules, loadout, send);
    const picker = () => {
        if (!takesWeapon) return partyPicker(pack, rules, loadout, send);
        return rules.characters ? loading(() => view.client.character().then(armed)) : armed();
    };

    const actions = (): Child => {
        const { players, leader } = room.roster;
        const mayFill =
            leader === room.seat && !room.spectating && !room.ranked && room.mode !== "puzzle";
        const free = all - players.length;
        const isReady = own()?.ready;
        return [
            mayChoose &&
                button(
                    isReady ? "Not ready" : "Ready",
                    () => room.ready(!isReady),
                    isReady ? "" : "primary",
                ),
            mayFill &&
                free > 0 &&
                button("Add an AI player", () => room.fill(1), mayChoose ? "" : "primary", "plus"),
            mayFill && free > 1 && button("Fill with AI", () => room.fill()),
            button("Leave", () => view.exit(), "quiet"),
        ];
    };

    const [title, seats, buttons] = [h("h2"), h("ul", "list seats"), row()];
    const panel = h(
        "section",
        { class: "panel stack", "aria-label": "Before the match", tabindex: -1, autofocus: true },
        title,
        h("p", "note", aboutRules(room.pack, room.rules)),
        seats,
        mayChoose && picker(),
        !room.ranked && all > 1 && invitation(roomLink(room), room.code),
        buttons,
    );
    const veil = h("div", "veil gathering", keepKeys(panel, CONTROL_KEYS));

    const isWanted = () => {
        const { players, gathering } = room.roster;
        const isShort = stageOf(room) === "waiting" && players.length < needed;
        return !room.ending && (gathering || isShort);
    };
    const draw = () => {
        veil.hidden = !isWanted();
        if (veil.hidden) return;
        const { players } = room.roster;
        const lacking = needed - players.length;
        const empty = Array.from(
            { length: Math.min(all - players.length, EMPTY_SEATS_SHOWN) },
            () => h("li", "item vacant", "Open seat"),
        );
        const others = room.ranked || own()?.ready ? "Waiting for the others" : "Get ready";
        redraw(title, lacking > 0 ? `Waiting for ${count(lacking, "more player")}` : others);
        redraw(
            seats,
            players.map((player) => seatRow(view, player)),
            empty,
        );
        redraw(buttons, actions());
    };
    draw();
    const check = () => veil.hidden === isWanted() && draw();
    until(signal, room.on("roster", draw), room.on("update", check), room.on("ended", draw));
    return veil;
}
