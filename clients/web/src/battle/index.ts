/** The battle screen. */
import type { Battle, BattleRoom, State, Update } from "@riposte/client";
import { Chronicle } from "../kit/chronicle.ts";
import { fill, h } from "../kit/dom.ts";
import { sleep, until } from "../kit/lifetime.ts";
import { playTheme } from "../music/index.ts";
import type { Mount, StageContext } from "../stage.ts";
import { playerAt } from "../turns/looks.ts";
import { Playback, type Screen } from "../turns/playback.ts";
import { onResize } from "../turns/surface.ts";
import type { Timeline } from "../turns/timeline.ts";
import { Countdown, Notice, onKey, tool } from "../turns/widgets.ts";
import { Commands } from "./commands.ts";
import { Field } from "./field.ts";
import { Herald } from "./herald.ts";
import { comingTurns, Order } from "./order.ts";
import { Script, type Theatre } from "./script.ts";
import "./battle.css";

const SPEEDS = [1, 2, 4];

class BattleScreen implements Screen<Battle> {
    readonly playback: Playback<Battle>;
    readonly #theatre: Theatre;
    readonly #commands: Commands;
    readonly #countdown: Countdown;
    readonly #notice = new Notice();
    readonly #parties = h("div", "battle-parties");
    readonly #waiting = h("p", "battle-waiting label");
    readonly #prompt = h("div", "turns-prompt panel glass");
    readonly #undo = tool("undo", "Undo", "Z", () => this.#takeBack());
    readonly #skip = tool("skip", "Skip", "S", () => this.playback.isBusy && this.playback.skip());
    readonly #pace = tool("fast", "", "F", () => this.#changeSpeed());
    #speed = 1;
    #hasBegun = false;

    constructor(private context: StageContext<BattleRoom>) {
        const { room, sound, role, settings, signal } = context;
        const root = h("div", "turns battle");
        const field = new Field(room, root);
        const [order, herald, chronicle] = [new Order(field), new Herald(), new Chronicle()];
        this.#theatre = { room, sound, field, order, herald, chronicle };
        this.#commands = new Commands(this.#theatre, this.#notice, () => this.#offer());
        this.#countdown = new Countdown(room, sound);
        this.playback = new Playback(room, this);

        this.#undo.hidden = role !== "player" || !room.rules.practice;
        const tools = role !== "replay" && [this.#undo, this.#skip, this.#pace];
        field.element.append(
            this.#parties,
            chronicle.tallies,
            chronicle.signals,
            herald.banner,
            this.#notice.element,
            this.#prompt,
        );
        root.append(
            h(
                "div",
                "battle-top",
                order.element,
                this.#countdown.element,
                h("div", "battle-tools", tools),
            ),
            field.element,
            h(
                "div",
                "battle-desk",
                this.#commands.element,
                h("div", "battle-story", herald.log, this.#waiting),
            ),
        );
        context.root.append(root);

        this.#listen(root);
        onResize(field.element, () => field.arrange(), signal);
        settings.watch(
            "battle_speed",
            1,
            (speed) => {
                this.#speed = SPEEDS.includes(speed) ? speed : 1;
                this.#pace.querySelector("span")?.replaceChildren(`${this.#speed}×`);
                this.#pace.setAttribute("aria-label", `Speed: ${this.#speed}×`);
            },
            signal,
        );
        until(
            signal,
            room.on("roster", () => this.#nameParties(room.state)),
            room.on("ended", () => this.#commands.close()),
        );
        this.playback.start(signal);
        // A new room tells of its first update a moment later, and that may have turns to play.
        void sleep(0, signal).then(() => {
            this.#hasBegun = !signal.aborted;
            this.#offer();
        });
    }

    script(update: Update<Battle>, timeline: Timeline): void {
        this.#commands.close();
        fill(this.#prompt);
        fill(this.#waiting);
        this.#skip.disabled = false;
        this.#nameParties(update.state);
        new Script(this.#theatre, timeline).write(update);
    }

    show(state: State<Battle>, isJump: boolean): void {
        const { room, field, order, herald, chronicle } = this.#theatre;
        if (isJump) field.effects.clear();
        herald.hush();
        field.show(state);
        chronicle.show(state, Math.max(room.seat, 0));
        order.show(comingTurns(state));
        this.#nameParties(state);
        this.#commands.close();
        this.#offer();
    }

    speed(): number {
        return this.context.role === "replay" ? this.context.speed() : this.#speed;
    }

    draw(elapsed: number): void {
        this.#theatre.field.draw(elapsed);
        this.#countdown.update(this.#commands.isOpen);
    }

    #listen(root: HTMLElement): void {
        const { signal } = this.context;
        const actorAt = ({ target }: Event) =>
            this.#theatre.field.actors.find(({ element }) => element.contains(target as Node));
        root.addEventListener("pointerover", (event) => this.#commands.hover(actorAt(event)));
        root.addEventListener("click", (event) => {
            const actor = actorAt(event);
            if (actor) this.#commands.click(actor);
        });
        const tools: Record<string, HTMLElement> = { z: this.#undo, s: this.#skip, f: this.#pace };
        onKey((key, { repeat, ctrlKey, metaKey }) => {
            if ((ctrlKey || metaKey) && key !== "z") return false;
            if (repeat && !key.startsWith("Arrow")) return false;
            const button = tools[key];
            if (!button?.isConnected || button.hidden) return this.#commands.press(key);
            button.click();
            return true;
        }, signal);
    }

    /** Once all has been shown, asks for whatever the battle is waiting for. */
    #offer(): void {
        if (this.playback.isBusy || !this.#hasBegun) return;
        const { room, role } = this.context;
        const { active } = this.#theatre.field;
        const { choosing, undoable } = room.state.own;
        const isOn = room.state.first("match")?.stage === "playing" && !room.ending;
        const isPlaying = isOn && role === "player";
        this.#skip.disabled = true;
        this.#undo.disabled = !isPlaying || !undoable;
        fill(this.#waiting, isOn && active && `${active.name} is choosing`);
        if (isPlaying && choosing && active) this.#commands.open(active);

        const giveUp = () => room.choose("give_up").catch((thrown) => this.#notice.explain(thrown));
        const isBeaten = isPlaying && !active;
        fill(
            this.#prompt,
            isBeaten && [
                h("h2", {}, "Your party has fallen"),
                h(
                    "div",
                    {},
                    undoable > 0 && tool("undo", "Undo", "Z", () => this.#takeBack()),
                    h("button", { class: "button danger", on: { click: giveUp } }, "Give up"),
                ),
            ],
        );
    }

    #takeBack(): void {
        if (this.playback.isBusy) this.playback.skip();
        this.#undo.disabled = true;
        this.#commands.close();
        this.context.room.choose("undo").catch((thrown) => {
            this.#offer();
            this.#notice.explain(thrown);
        });
    }

    #changeSpeed(): void {
        const next = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length] ?? 1;
        this.context.settings.set("battle_speed", next);
    }

    #nameParties(state: State<Battle>): void {
        const near = state.own.side || 1;
        const titles = state.all("side").map(({ side, seat, party }) => {
            const player = playerAt(this.context.room, seat);
            return h(
                "p",
                side === near ? "near" : "far",
                h("strong", "display name", party.name),
                player && h("span", "name", player.name),
            );
        });
        fill(this.#parties, titles);
    }
}

function playMusic({ room, sound, settings, signal }: StageContext<BattleRoom>): void {
    let playing = new AbortController();
    const change = (id: string) => {
        playing.abort();
        playing = new AbortController();
        if (!room.ending) playTheme(sound, id, playing.signal);
    };
    settings.watch("battle_theme", "", change, signal);
    until(
        signal,
        () => playing.abort(),
        room.on("ended", () => playing.abort()),
    );
}

export const mount: Mount<BattleRoom> = (context) => {
    const { playback } = new BattleScreen(context);
    playMusic(context);
    return { settled: () => playback.settled() };
};
