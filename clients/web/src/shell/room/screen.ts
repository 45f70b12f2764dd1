/** A seat in a room: the bar, the stage, and what comes before and after the match. */
import { badge, button, iconButton } from "../../kit/controls.ts";
import { confirm, openDialog } from "../../kit/dialog.ts";
import { type Child, fill, h } from "../../kit/dom.ts";
import { sleep, until } from "../../kit/lifetime.ts";
import { complain } from "../../kit/toasts.ts";
import { invitation } from "../invite.ts";
import { roomLink } from "../links.ts";
import { muteButton, openSettings, toggleMute } from "../preferences.ts";
import { aboutSetup, dotted } from "../words.ts";
import { Chat } from "./chat.ts";
import { gathering } from "./gathering.ts";
import { mountStage } from "./mounting.ts";
import { replayControls } from "./replay.ts";
import { Aftermath } from "./result.ts";
import { listenForShortcuts } from "./shortcuts.ts";
import { isSuspendable, type RoomView } from "./view.ts";

/** A stage that never settles must not keep the result from the player. */
const SETTLING_MS_MAX = 30_000;

function openInvitation({ room }: RoomView): void {
    const onlyWatch = room.ranked || room.rules.max_players === 1;
    openDialog(
        onlyWatch || room.replay ? "Invite someone to watch" : "Invite a friend",
        h("p", "muted", "Whoever opens this link comes straight here."),
        invitation(roomLink(room, onlyWatch), room.code),
    );
}

function openMenu(view: RoomView): void {
    const { room, exit } = view;
    const isSaved = isSuspendable(room) && !room.ending;
    const abandon = async () => {
        if (await confirm("Abandon this match?", "It cannot be continued afterwards.", "Abandon"))
            await exit({ abandon: true });
    };
    const dialog = openDialog(
        "Menu",
        button("Back to the game", () => dialog.close(), "primary"),
        button("Settings", () => openSettings(view), "", "sliders"),
        button(isSaved ? "Save and leave" : "Leave", () => exit(), "", "door"),
        isSaved && button("Abandon", abandon, "danger"),
    );
}

function bar(view: RoomView, chat?: Chat): HTMLElement {
    const { room, signal } = view;
    const marks = h("div", "marks");
    const drawMarks = () => {
        const { spectators, paused } = room.roster;
        fill(
            marks,
            paused && !room.replay && badge("Waiting for players to return", "gold"),
            room.ranked && badge("Ranked", "gold"),
            room.spectating
                ? badge(room.replay ? "Replay" : "Watching")
                : !!spectators && badge(`${spectators} watching`),
        );
    };
    drawMarks();
    until(signal, room.on("roster", drawMarks));
    const invite = button(
        room.replay ? "Share" : "Invite",
        () => openInvitation(view),
        "quiet invite",
        "link",
    );
    const company = h("div", "contents", invite, chat?.opener);
    until(
        signal,
        room.on("ended", () => company.remove()),
    );
    const made = h(
        "header",
        "bar",
        iconButton("Menu", "menu", () => openMenu(view)),
        h("h1", "name", dotted(room.rules.name, aboutSetup(room.pack, room.setup))),
        marks,
        company,
        muteButton(view, signal),
    );
    // A clicked button would keep the focus, and Space would press it again instead of playing.
    made.addEventListener("mousedown", (event) => event.preventDefault());
    return made;
}

async function play(view: RoomView, floor: HTMLElement, aftermath: Aftermath): Promise<void> {
    const { room, signal } = view;
    const hasGathered = room.roster.gathering && room.next("roster", (roster) => !roster.gathering);
    await Promise.race([hasGathered, room.ended]);
    const role = room.spectating ? "spectator" : "player";
    const stage = room.roster.gathering
        ? undefined
        : await mountStage(floor, { ...view, role, speed: () => 1 });
    const ending = await room.ended;
    if (ending.result) await Promise.race([stage?.settled(), sleep(SETTLING_MS_MAX, signal)]);
    if (!signal.aborted && (ending.result || ending.error)) aftermath.show(floor, ending);
}

function replayScreen(view: RoomView): Child {
    const { room, signal, exit } = view;
    const floor = h("main", { class: "floor", tabindex: -1 });
    void room.ended.then(({ error }) => {
        if (!error || signal.aborted) return;
        complain(error);
        void exit();
    });
    return [bar(view), floor, replayControls(view, floor)];
}

function liveScreen(view: RoomView): Child {
    const { room, signal } = view;
    const chat = new Chat(view);
    const floor = h("main", { class: "floor", tabindex: -1 }, gathering(view), chat.element);
    listenForShortcuts({ t: () => room.ending || chat.open() }, signal);
    void play(view, floor, new Aftermath(view));
    if (room.roster.gathering && !room.ranked) chat.showUntilPlay();
    return [bar(view, chat), floor];
}

export function roomScreen(view: RoomView): HTMLElement {
    listenForShortcuts({ Escape: () => openMenu(view), m: () => toggleMute(view) }, view.signal);
    return h("div", "room", view.room.replay ? replayScreen(view) : liveScreen(view));
}
