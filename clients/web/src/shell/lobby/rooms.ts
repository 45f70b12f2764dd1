/** The rooms that are open, and the ways into private ones. */
import type { RoomInfo } from "@riposte/client";
import { button, form } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { nothing, polling } from "../../kit/loading.ts";
import type { Screen, View } from "../app.ts";
import { levelPicture, rulesPicture } from "../art/thumbnails.ts";
import { lockOn } from "../character/locks.ts";
import { kindOf, readLink } from "../links.ts";
import { aboutSetup, byId, count, dotted, fullName } from "../words.ts";
import { page } from "./frame.ts";
import { openCreate } from "./launch.ts";

const REFRESH_MS = 2000;
const ROOMS_SHOWN = 60;

export function roomRow({ pack }: View, info: RoomInfo, detail: string, actions: Child) {
    const rules = byId(pack.rules, info.rules);
    const level = byId(pack.levels, info.setup.level);
    const about = dotted(aboutSetup(pack, info.setup), detail);
    return h(
        "div",
        "item",
        level ? levelPicture(pack, level) : rules && rulesPicture(pack, rules),
        h("div", "words", h("strong", {}, fullName(pack, info.rules)), h("p", "note", about)),
        h("div", "actions", actions),
    );
}

function lockOnRoom(view: View, info: RoomInfo): string | undefined {
    const rules = byId(view.pack.rules, info.rules);
    return rules && lockOn(view, rules, byId(view.pack.levels, info.setup.level));
}

function canJoin(view: View, info: RoomInfo): boolean {
    if (lockOnRoom(view, info)) return false;
    const rules = byId(view.pack.rules, info.rules);
    const takesLatecomers = info.stage === "playing" && rules?.mode === "arena" && rules.late_join;
    const hasSeat = info.players - (info.ai_players ?? 0) < info.max_players;
    return !info.ranked && hasSeat && (info.stage === "waiting" || takesLatecomers);
}

function openRow(view: View, info: RoomInfo): HTMLElement {
    const { room } = info;
    const detail = dotted(
        `${info.players}/${info.max_players} players`,
        info.gathering ? "getting ready" : info.stage,
        info.ranked && "ranked",
        info.spectators && `${info.spectators} watching`,
        lockOnRoom(view, info),
    );
    return roomRow(view, info, detail, [
        button("Watch", () => view.client.join({ room, spectate: true }), "", "eye"),
        canJoin(view, info) && button("Join", () => view.client.join({ room }), "primary"),
    ]);
}

function list(view: View, rooms: RoomInfo[]): Child {
    if (!rooms.length) return nothing("No public room is open. Start one, and it shows here.");
    const joinable = (info: RoomInfo) => Number(canJoin(view, info));
    const shown = [...rooms].sort((a, b) => joinable(b) - joinable(a)).slice(0, ROOMS_SHOWN);
    const rest = rooms.length - shown.length;
    return [
        shown.map((info) => openRow(view, info)),
        rest > 0 && nothing(count(rest, "more room")),
    ];
}

/** Takes a whole link too, since that is what friends send. */
export function codeForm(label: string, join: (code: string) => unknown): HTMLElement {
    const input = h("input", {
        "aria-label": label,
        placeholder: label,
        required: true,
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: "false",
    });
    const submit = () => {
        const hash = /#.*/.exec(input.value.trim())?.[0];
        return hash && kindOf(readLink(hash)) ? location.assign(hash) : join(input.value.trim());
    };
    const made = form(input, "Enter", submit, "");
    made.className = "joined";
    return made;
}

export const roomsScreen: Screen = (view) => {
    const { client, signal } = view;
    const rooms = polling({
        ask: () => client.rooms(),
        draw: (found) => list(view, found),
        everyMs: REFRESH_MS,
        signal,
    });
    const ways = [
        codeForm("Room code", (code) => client.join({ code })),
        button("New room", () => openCreate(view), "primary", "plus"),
    ];
    return page("Rooms", ways, h("div", "list", rooms));
};
