/** The scene, and who stands where in it. */
import type { Battle, BattleRoom, State } from "@riposte/client";
import { fill, h } from "../kit/dom.ts";
import { fade } from "../turns/colour.ts";
import { Effects } from "../turns/effects.ts";
import { costumeAt, figureOf, lookUp, pickFor, textOf } from "../turns/looks.ts";
import { oval } from "../turns/shapes.ts";
import { dice, fillPath, isCalm, Surface } from "../turns/surface.ts";
import { between } from "../turns/timeline.ts";
import { Actor } from "./actor.ts";
import { fighterLook } from "./looks.ts";
import { paintScene, SCENES, type Scene } from "./scenery.ts";

const USUAL_METRES = 1.8;
/** The room under the lowest feet for a name and gauges. */
const PLATE_PIXELS = 54;
const MOTES = 26;

export class Field {
    readonly backdrop = new Surface("still");
    readonly surface = new Surface("moving");
    /** The part of the screen that is free for fighters. */
    readonly element = h("div", "battle-field");
    readonly effects = new Effects();
    actors: Actor[] = [];
    /** Whose turn it is. */
    active?: Actor;
    /** Whom the player is pointing at. */
    aimed: Actor[] = [];
    readonly #crowd = h("div", "battle-crowd");
    /** Numbers float over the gauges, which are over the figures. */
    readonly #words = new Surface("moving");
    #scene = SCENES.forest as Scene;
    #cast = "";
    #time = 0;

    constructor(
        private room: BattleRoom,
        private root: HTMLElement,
    ) {
        this.surface.canvas.classList.add("battle-figures");
        root.append(this.backdrop.canvas, this.surface.canvas, this.#crowd, this.#words.canvas);
    }

    actor(id: number): Actor | undefined {
        return this.actors.find((actor) => actor.id === id);
    }

    /** Brings on the fighters of a state, unless they are on already. */
    populate(state: State<Battle>): void {
        const { room } = this;
        const [fighters, sides] = [state.all("fighter"), state.all("side")];
        const cast = fighters.map(({ id, type }) => `${id} ${type.id}`).join();
        if (cast === this.#cast) return;
        this.#cast = cast;

        const near = state.own.side || 1;
        this.actors = fighters.map((fighter) => {
            const seat = sides.find(({ side }) => side === fighter.side)?.seat ?? -1;
            const party = fighters.filter(({ side }) => side === fighter.side);
            const kin = party.filter(({ type }) => type === fighter.type);
            const { model, height } = fighterLook(fighter.type, seat >= 0);
            const costume = fighter === party[0] ? costumeAt(room, seat) : undefined;
            const letter = kin.length > 1 ? "ABCDEF".charAt(kin.indexOf(fighter)) : "";
            const known = this.actors.find(
                ({ id, fighter: { type } }) => id === fighter.id && type === fighter.type,
            );
            if (known?.letter === letter) return known;
            const figure = figureOf(fighter.type, model, costume);
            const actor = new Actor(
                fighter,
                figure,
                height,
                fighter.side === near ? 1 : -1,
                letter,
            );
            // One who now has a twin needs a letter, and is otherwise as it was.
            if (known) actor.reset(known.hp.value, known.sp.value, [...known.statuses]);
            else actor.isAwaited = actor.element.hidden = true;
            return actor;
        });
        fill(
            this.#crowd,
            this.actors.map(({ element }) => element),
        );

        const enemies = sides.find(({ seat }) => seat < 0)?.party;
        this.#scene =
            lookUp(SCENES, textOf(enemies, "scene")) ??
            lookUp(SCENES, textOf(room.rules, "scene")) ??
            pickFor(enemies ?? room.rules, Object.values(SCENES));
        this.arrange();
    }

    show(state: State<Battle>): void {
        this.populate(state);
        const statuses = state.all("status");
        for (const { id, hp, sp, guarding } of state.all("fighter")) {
            const actor = this.actor(id);
            if (!actor) continue;
            const own = statuses.filter(({ fighter }) => fighter === id);
            actor.reset(
                hp,
                sp,
                own.map(({ status, turns }) => [status, turns]),
            );
            actor.isGuarding = guarding;
        }
        this.active = this.actor(state.first("match")?.actor ?? 0);
    }

    /** A party stands in a zigzag, which runs across a wide screen and down a tall one. */
    arrange(): void {
        const { clientWidth: width, clientHeight: whole } = this.root;
        const { offsetTop: top, offsetHeight: height } = this.element;
        if (!width || !height) return;
        const isTall = width < height * 1.35;
        const bottom = top + height - PLATE_PIXELS;
        const horizon = top + height * (isTall ? 0.2 : 0.42);
        for (const layer of [this.backdrop, this.surface, this.#words]) layer.resize(width, whole);
        paintScene(this.backdrop.pen, this.#scene, width, whole, horizon);

        const parties = [1, -1].map((facing) =>
            this.actors.filter((each) => each.facing === facing),
        );
        const most = Math.max(3, ...parties.map(({ length }) => length));
        const highest = top + height * (isTall ? 0.33 : 0.6);
        const half = Math.min(width / 2, height * 1.7);
        const gap = isTall ? width * 0.235 : (half * 0.82) / most;
        const step = (bottom - highest) / (most - 1);
        const usual = isTall
            ? Math.min(gap * 1.05, Math.max(step * 2 - PLATE_PIXELS - 8, 60))
            : Math.min(gap * 1.3, height * 0.32);

        for (const party of parties)
            for (const [index, actor] of party.entries()) {
                const place = index + (most - party.length) / 2;
                const out = isTall ? gap * (0.6 + (index % 2)) : half * 0.14 + gap * (place + 0.5);
                const y = isTall ? highest + step * place : index % 2 ? highest : bottom;
                const depth = between(0.92, 1.04, (y - highest) / (bottom - highest));
                const size = Math.min(
                    usual * depth * (actor.metres / USUAL_METRES) ** 0.85,
                    (gap * (isTall ? 112 : 140)) / actor.figure.width,
                    (y - top) / 1.1,
                );
                actor.home = { x: width / 2 - actor.facing * out, y, size };
                const box = {
                    x: actor.home.x,
                    y,
                    width: actor.width,
                    height: size,
                    plate: gap - 6,
                };
                for (const [name, pixels] of Object.entries(box))
                    actor.element.style.setProperty(`--${name}`, `${Math.round(pixels)}px`);
            }
        this.draw(0);
    }

    draw(elapsed: number): void {
        const { surface, effects } = this;
        const { pen } = surface;
        if (!isCalm()) this.#time += elapsed / 1000;
        surface.clear();
        this.#drawMotes();
        effects.tremble(pen, elapsed);
        const present = this.actors.filter(({ hasFled, isAwaited }) => !hasFled && !isAwaited);
        for (const actor of present) {
            const aim = actor.facing > 0 ? "#7ff0a8" : "#ff7a6b";
            const turn = actor === this.active ? "#ffd166" : undefined;
            actor.drawFooting(pen, this.#time, this.aimed.includes(actor) ? aim : turn);
        }
        for (const actor of present.sort((a, b) => a.spot(0).y - b.spot(0).y))
            actor.draw(pen, this.#time, surface.density);
        effects.draw(pen, elapsed);
        this.#words.canvas.hidden = !effects.hasWords;
        if (!effects.hasWords) return;
        this.#words.clear();
        effects.drawWords(this.#words.pen, elapsed);
    }

    #drawMotes(): void {
        const { pen, width, height } = this.surface;
        const roll = dice(5);
        for (let i = 0; i < MOTES; i++) {
            const life = (roll() + this.#time * (0.04 + roll() * 0.05)) % 1;
            const x = roll() * width + Math.sin(this.#time * 0.6 + i) * 22;
            const y = (0.35 + roll() * 0.45 - life * 0.25) * height;
            const colour = fade(this.#scene.light, Math.sin(life * Math.PI) * 0.6);
            fillPath(pen, colour, oval(x, y, 1 + roll() * 1.3));
        }
    }
}
