/** The puzzle screen. */
import {
    type Puzzle,
    type PuzzleRoom,
    RiposteError,
    type Solution,
    type State,
    type Update,
} from "@riposte/client";
import { fill, h } from "../kit/dom.ts";
import { until } from "../kit/lifetime.ts";
import type { Mount, StageContext } from "../stage.ts";
import type { Icon } from "../turns/icons.ts";
import { Playback, type Screen } from "../turns/playback.ts";
import { SOUNDS } from "../turns/sounds.ts";
import { onResize } from "../turns/surface.ts";
import type { Timeline } from "../turns/timeline.ts";
import { Countdown, Notice, onKey, tool } from "../turns/widgets.ts";
import { Board } from "./board.ts";
import { onGesture } from "./gestures.ts";
import { type Move, Moves } from "./moves.ts";
import { Panel } from "./panel.ts";
import { nameAt, Script } from "./script.ts";
import { DIRECTIONS, type Direction } from "./token.ts";
import "./puzzle.css";

/** By where keys are, and not what they say, so that WASD is a cluster on any keyboard. */
const STEP_CODES: Record<string, Direction> = {
    ArrowUp: "up",
    ArrowRight: "right",
    ArrowDown: "down",
    ArrowLeft: "left",
    KeyW: "up",
    KeyD: "right",
    KeyS: "down",
    KeyA: "left",
};

const CHOICE_KEYS: Record<string, Move["choice"]> = {
    " ": "wait",
    e: "light",
    z: "undo",
    Backspace: "undo",
    y: "redo",
    r: "restart",
};

class PuzzleScreen implements Screen<Puzzle> {
    readonly playback: Playback<Puzzle>;
    readonly #board: Board;
    readonly #panel: Panel;
    readonly #moves: Moves;
    readonly #countdown: Countdown;
    readonly #notice = new Notice();
    readonly #prompt = h("div", { class: "turns-prompt puzzle-prompt panel", role: "alert" });
    readonly #turn = h("p", "name");
    readonly #tools = {
        undo: tool("undo", "Undo", "Z", () => this.#make({ choice: "undo" })),
        redo: tool("redo", "Redo", "Y", () => this.#make({ choice: "redo" })),
        restart: tool("restart", "Restart", "R", () => this.#make({ choice: "restart" })),
        wait: tool("wait", "Wait", "Space", () => this.#make({ choice: "wait" })),
        light: tool("fire", "Light", "E", () => this.#make({ choice: "light" })),
        hint: tool("hint", "Hint", "H", () => this.#hint()),
    };
    #shown: State<Puzzle>;
    #solution?: Solution;

    constructor(private context: StageContext<PuzzleRoom>) {
        const { room, sound, role, signal } = context;
        const board = new Board(room);
        this.#board = board;
        this.#shown = room.state;
        this.#panel = new Panel(room, board);
        this.#moves = new Moves(room, signal, (move, error) => this.#refused(move, error));
        this.#countdown = new Countdown(room, sound);
        this.playback = new Playback(room, this);

        const tools = role === "player" && h("div", "puzzle-tools", Object.values(this.#tools));
        const help = h(
            "p",
            "puzzle-help muted",
            h("span", "keys", "Move with the arrow keys or WASD"),
            h("span", "touch", "Swipe or tap to move"),
        );
        board.element.append(this.#notice.element, this.#panel.chronicle.signals);
        const root = h(
            "div",
            "turns puzzle",
            this.#panel.element,
            h(
                "div",
                "puzzle-table",
                h("div", "puzzle-turn", this.#turn, this.#countdown.element),
                board.element,
                tools && [help, tools],
                this.#prompt,
            ),
        );
        context.root.append(root);

        if (role === "player") this.#listen();
        onResize(board.element, () => board.arrange(), signal);
        until(
            signal,
            room.on("roster", () => this.#panel.show(this.#shown)),
            room.on("resumed", () => void this.#askForPar()),
        );
        this.playback.start(signal);
        void this.#askForPar();
    }

    script(update: Update<Puzzle>, timeline: Timeline): void {
        const { room, sound } = this.context;
        this.#board.steps = [];
        new Script(
            {
                room,
                sound,
                board: this.#board,
                notice: this.#notice,
                chronicle: this.#panel.chronicle,
            },
            timeline,
            update,
        ).write();
    }

    show(state: State<Puzzle>, isJump: boolean): void {
        const { room, role, sound } = this.context;
        const [board, tools] = [this.#board, this.#tools];
        const { own } = state;
        const match = state.first("match");
        const wasMyTurn = this.#shown.own.can_wait;
        this.#shown = state;
        if (isJump) board.effects.clear();
        board.show(state);
        board.hinted = undefined;
        board.steps = (Object.keys(DIRECTIONS) as Direction[]).filter(
            (_, bit) => role === "player" && (own.steps >> bit) & 1,
        );
        board.element.classList.toggle("fallen", !!match?.fallen);
        this.#prompt.classList.toggle("fallen", !!match?.fallen);
        this.#panel.show(state);

        tools.undo.disabled = tools.restart.disabled = !own.can_undo;
        tools.redo.disabled = !own.can_redo;
        tools.wait.disabled = !own.can_wait;
        tools.light.disabled = !own.lights;
        tools.light.hidden &&= !state
            .all("piece")
            .some(({ type }) => type.behaviour === "dynamite");
        tools.hint.hidden = !this.#solution?.choices;

        const isShared = !!match && match.hunters > 1 && match.stage === "playing" && !match.fallen;
        fill(
            this.#turn,
            isShared && (own.can_wait ? "Your turn" : `${nameAt(room, match.turn)} to move`),
        );
        this.#turn.classList.toggle("mine", own.can_wait);
        if (isShared && own.can_wait && !wasMyTurn) SOUNDS.ready(sound);
        this.#showPrompt(state);
    }

    speed(): number {
        return this.context.speed();
    }

    draw(elapsed: number): void {
        this.#board.draw(elapsed);
        this.#countdown.update(this.#shown.own.can_wait);
    }

    #listen(): void {
        this.#tools.light.hidden = true;
        onGesture(this.#board, (move) => this.#make(move));
        onKey((key, { code, repeat, ctrlKey, metaKey, shiftKey }) => {
            if ((ctrlKey || metaKey) && key !== "z" && key !== "y") return false;
            const move = this.#moveFor(key, code, shiftKey);
            // A key that is held waits for the board, or the hunter would run on after it is let go.
            if (move && (!repeat || (this.#moves.isIdle && !this.playback.isBusy)))
                this.#make(move);
            else if (key === "h") this.#hint();
            return !!move || key === "h";
        }, this.context.signal);
    }

    #moveFor(key: string, code: string, isShifted: boolean): Move | undefined {
        const { room } = this.context;
        const choice = key === "z" && isShifted ? "redo" : CHOICE_KEYS[key];
        const direction = STEP_CODES[code];
        if (room.state.own.must_vote && key === "Enter") return { choice: "consent" };
        if (room.state.first("match")?.proposal !== "none" && key === "n")
            return { choice: "refuse" };
        if (choice) return { choice };
        return direction && { choice: isShifted ? "light" : "move", direction };
    }

    #make(move: Move): void {
        if (!this.context.room.ending) this.#moves.add(move);
    }

    #refused({ choice, direction }: Move, error: RiposteError): void {
        SOUNDS.refuse(this.context.sound);
        if (choice === "move" && direction && error.code === "illegal_choice") {
            this.#board.followed?.face(DIRECTIONS[direction][0]);
            this.#board.effects.shake(2);
        }
        this.#notice.explain(error);
    }

    #showPrompt(state: State<Puzzle>): void {
        const { room, role } = this.context;
        const match = state.first("match");
        const button = (picture: Icon, label: string, key: string, choice: Move["choice"]) =>
            tool(picture, label, key, () => this.#make({ choice }));
        const ask = (title: string, text: string, ...answers: (HTMLElement | false)[]) =>
            fill(
                this.#prompt,
                h("h2", {}, title),
                h("p", "muted", text),
                role === "player" && h("div", {}, answers),
            );

        if (match?.stage !== "playing") fill(this.#prompt);
        else if (match.proposal !== "none") {
            const awaited = state.all("seat").filter((seat) => seat.awaited);
            const isProposer = match.proposer === room.seat;
            ask(
                `${isProposer ? "You ask" : `${nameAt(room, match.proposer)} asks`} to ${match.proposal}`,
                `Waiting for ${awaited.map(({ seat }) => (seat === room.seat ? "you" : nameAt(room, seat))).join(", ")}.`,
                state.own.must_vote && button("tick", "Agree", "Enter", "consent"),
                (state.own.must_vote || isProposer) &&
                    button("cross", isProposer ? "Withdraw" : "Refuse", "N", "refuse"),
            );
        } else if (match.fallen) {
            const seat = state.all("piece").find(({ status }) => status === "dead")?.seat;
            const who = seat === room.seat ? "You have" : `${nameAt(room, seat ?? 0)} has`;
            ask(
                seat === undefined ? "The level is lost" : `${who} fallen`,
                "Take the round back to go on.",
                button("undo", "Undo", "Z", "undo"),
                button("restart", "Restart", "R", "restart"),
            );
        } else fill(this.#prompt);
    }

    /** A first search can take seconds, and the level can be played without its result. */
    async #askForPar(): Promise<void> {
        const { room, client, role, signal } = this.context;
        if (this.#solution) return;
        try {
            this.#solution = await (role === "replay"
                ? client.request("solution", { rules: room.rules.id, setup: room.setup })
                : room.request("solution"));
        } catch (thrown) {
            if (!(thrown instanceof RiposteError)) throw thrown;
        }
        if (signal.aborted) return;
        this.#panel.par = this.#solution?.par;
        this.#panel.show(this.#shown);
        this.#tools.hint.hidden = !this.#solution?.choices;
    }

    #hint(): void {
        const { room } = this.context;
        const [match, choices] = [room.state.first("match"), this.#solution?.choices];
        if (!match || !choices) return;
        const next = choices[match.moves];
        if (!next || (match.moves > 0 && choices[match.moves - 1]?.trail !== match.trail)) {
            this.#notice.say("This is off the shortest way that is known. Undo, and ask again.");
            return;
        }
        const direction = next.with?.direction as Direction | undefined;
        const deed =
            next.choice === "light" ? "light the dynamite" : direction ? `go ${direction}` : "wait";
        const isMine = next.seat === room.seat;
        if (isMine && next.choice === "move") this.#board.hinted = direction;
        this.#notice.say(`Hint: ${isMine ? "" : `${nameAt(room, next.seat)} should `}${deed}.`);
    }
}

export const mount: Mount<PuzzleRoom> = (context) => {
    const { playback } = new PuzzleScreen(context);
    return { settled: () => playback.settled() };
};
