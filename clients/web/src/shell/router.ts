/** Keeps the screen, the address and the client's seat in step. */
import type { AnyRoom, Character, Pack } from "@riposte/client";
import { closeDialogs, confirm } from "../kit/dialog.ts";
import { fill, h } from "../kit/dom.ts";
import { until } from "../kit/lifetime.ts";
import { nothing, spinner } from "../kit/loading.ts";
import { complain } from "../kit/toasts.ts";
import type { App, Screen, View } from "./app.ts";
import { characterScreen } from "./character/sheet.ts";
import { destinationOf, enter, explainRefusal } from "./entering.ts";
import { kindOf, readLink, roomLink } from "./links.ts";
import { frame } from "./lobby/frame.ts";
import { homeScreen } from "./lobby/home.ts";
import { levelsScreen } from "./lobby/levels.ts";
import { rankedScreen } from "./lobby/ranked.ts";
import { roomsScreen } from "./lobby/rooms.ts";
import { accountScreen } from "./profile/account.ts";
import { leadersScreen } from "./profile/leaders.ts";
import { profileScreen } from "./profile/profile.ts";
import { celebrate } from "./rewards.ts";
import { roomScreen } from "./room/screen.ts";
import { hasStakes } from "./room/view.ts";

const SCREENS = new Map<string, Screen>([
    ["levels", levelsScreen],
    ["character", characterScreen],
    ["rooms", roomsScreen],
    ["ranked", rankedScreen],
    ["leaders", leadersScreen],
    ["profile", profileScreen],
    ["account", accountScreen],
]);

const mayLeave = async (room: AnyRoom) =>
    !hasStakes(room) || confirm("Leave this match?", "The others play on, and you lose.", "Leave");

export class Router {
    readonly element = h("div", "shell", nothing(h("p", "wordmark", "Riposte"), spinner()));

    #screen = new AbortController();
    /** What is on the screen, which for a room outlasts the seat. */
    #showing?: "lobby" | AnyRoom;
    #lobbyLink = "#";
    #isUnseen = false;
    /** Each move waits for the one before, so that two never race for the seat. */
    #moves: Promise<unknown> = Promise.resolve();

    constructor(private app: App) {
        const { client } = app;
        client.on("room", (room) => this.#isUnseen || this.#showRoom(room));
        client.on("error", complain);
        const refresh = () =>
            this.#move(async () => this.#showing === "lobby" && this.#showLobby());
        client.on("account", refresh);
        client.on("reloaded", refresh);
        // Goods open locks. The character's own screen follows them by itself.
        client.on(
            "progress",
            ({ goods }) => goods && kindOf(readLink()) !== "character" && refresh(),
        );
        let last = client.status;
        client.on("status", (status) => {
            if (last === "reconnecting" && status === "connected") refresh();
            last = status;
        });
        addEventListener("hashchange", () => this.#showing && this.#move(() => this.#follow()));
    }

    /** For each login: takes the seat that this tab had, or goes where the address says. */
    async begin(): Promise<void> {
        const asked = location.hash;
        const room = await this.app.client.resume();
        const isElsewhere = destinationOf(readLink(asked)) && asked !== location.hash;
        if (room && !isElsewhere) return;
        history.replaceState(null, "", asked || "#");
        await this.#follow();
    }

    #move(move: () => Promise<unknown>): Promise<unknown> {
        this.#moves = this.#moves.then(move).catch(complain);
        return this.#moves;
    }

    async #follow(): Promise<void> {
        const { client } = this.app;
        const { hash } = location;
        const { room } = client;
        if (room) {
            const here = roomLink(room, room.spectating);
            if (hash === here) return;
            if (!(await mayLeave(room))) return history.pushState(null, "", here);
            await room.leave();
        }
        closeDialogs();
        const link = readLink(hash);
        const wanted = destinationOf(link);
        if (wanted) {
            await enter(client, wanted).catch(async (thrown) => {
                history.replaceState(null, "", this.#lobbyLink);
                const view = await this.#showLobby();
                if (view) await explainRefusal(view, hash, wanted, thrown);
            });
            return;
        }
        const party = kindOf(link) === "party" && link.get("party");
        if (party) history.replaceState(null, "", "#ranked");
        await this.#showLobby();
        scrollTo(0, 0);
        if (party) await client.queue({ party });
    }

    #newView(pack: Pack, character?: Character): View {
        this.#screen.abort();
        this.#screen = new AbortController();
        const unseen = async (action: () => Promise<unknown>) => {
            this.#isUnseen = true;
            await action().finally(() => {
                this.#isUnseen = false;
            });
        };
        return { ...this.app, pack, character, signal: this.#screen.signal, unseen };
    }

    #present(screen: HTMLElement): void {
        fill(this.element, screen);
        if (document.querySelector("dialog[open]")) return;
        const first =
            screen.querySelector<HTMLElement>("[autofocus]") ?? screen.querySelector("main");
        first?.focus({ preventScroll: true });
    }

    async #showLobby(): Promise<View | undefined> {
        const { client } = this.app;
        const pack = await client.pack();
        const character = pack.goods.length ? await client.character() : undefined;
        // The ranked queue may have found a seat meanwhile.
        if (client.room) return undefined;
        const view = this.#newView(pack, character);
        const link = readLink();
        const screen = SCREENS.get(kindOf(link));
        [this.#showing, this.#lobbyLink] = ["lobby", screen ? location.hash : "#"];
        until(
            view.signal,
            client.on("progress", (progress) => celebrate(view, pack, progress)),
        );
        this.#present(frame(view, screen ? kindOf(link) : "", (screen ?? homeScreen)(view, link)));
        return view;
    }

    #showRoom(room: AnyRoom): void {
        // Back leads to the lobby, and never to a room that is gone.
        const isFromLobby = this.#showing === "lobby" && !destinationOf(readLink());
        history[isFromLobby ? "pushState" : "replaceState"](
            null,
            "",
            roomLink(room, room.spectating),
        );
        this.#showing = room;
        closeDialogs();
        const exit = async (options?: { abandon?: boolean }) => {
            if (!(await mayLeave(room))) return;
            // Leaving can end the match, whose result is then of no interest.
            this.#screen.abort();
            await this.#move(async () => {
                await room.leave(options);
                history.replaceState(null, "", this.#lobbyLink);
                await this.#follow();
            });
        };
        this.#present(roomScreen({ ...this.#newView(room.pack), room, exit }));
    }
}
