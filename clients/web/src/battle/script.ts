/** Turns an update's events into what is seen and heard, in their order. */
import type { Battle, BattleRoom, EventKind, GameEvent, StatusType, Update } from "@riposte/client";
import type { Chronicle } from "../kit/chronicle.ts";
import { signed } from "../kit/numbers.ts";
import type { Sound } from "../kit/sound.ts";
import { legible, WHITE } from "../turns/colour.ts";
import { type Play, SOUNDS } from "../turns/sounds.ts";
import { easeOut, type Timeline, thereAndBack } from "../turns/timeline.ts";
import type { Actor } from "./actor.ts";
import type { Field } from "./field.ts";
import { conjure, land, launch } from "./flourishes.ts";
import type { Herald } from "./herald.ts";
import { type AbilityLook, abilityLook, isSpell, statusLook } from "./looks.ts";
import { comingTurns, type Order } from "./order.ts";
import { describeAction, describeResult, ENDINGS } from "./words.ts";

type Event<Kind extends EventKind<Battle>> = GameEvent<Battle, Kind>;

export interface Theatre {
    room: BattleRoom;
    sound: Sound;
    field: Field;
    order: Order;
    herald: Herald;
    chronicle: Chronicle;
}

const FLIGHT_MS = 340;
const DASH_MS = 220;
/** The hits of one action share about this long, within the two bounds. */
const VOLLEY_MS = 1000;
const [HIT_MS_MIN, HIT_MS_MAX] = [70, 230];
const [GOOD, PALE, GOLD, MANA, GLASS] = ["#7ff0a8", "#c9cfe6", "#ffd166", "#7cc8ff", "#c8f1ff"];
const SUMMONS = "#b48cff";

export class Script {
    /** How the action that is being written looks. */
    #look?: AbilityLook;
    #strikes = 0;
    /** How long after the writing the last missile lands. */
    #inFlight = 0;
    /** Who has left its place, and whom it stands before. */
    #charge?: { actor: Actor; target: Actor };
    #isReturning = false;
    #words = 0;

    constructor(
        private theatre: Theatre,
        private timeline: Timeline,
    ) {}

    write({ events, state }: Update<Battle>): void {
        const { field, order } = this.theatre;
        field.populate(state);
        for (const event of events) {
            if (event.kind !== "result") this.#letLand();
            if ("fighter" in event) {
                const actor = field.actor(event.fighter);
                if (actor) this.#ofFighter(event, actor);
            } else if (event.kind === "result") this.#result(event);
            else if (event.kind === "strike") this.#strikes++;
            else if (event.kind === "harm" || event.kind === "heal") this.#touch(event);
            else if (event.kind === "start") {
                for (const actor of field.actors) actor.reset(actor.hp.most, actor.sp.most, []);
                const opening = events.flatMap((each) =>
                    each.kind === "turn" ? each.fighter : [],
                );
                order.show([...opening, ...comingTurns(state).slice(1)]);
                this.timeline.wait(500);
            } else this.#ofMatch(event);
        }
        this.#letLand();
    }

    #ofMatch(event: Event<"timeout" | "undo" | "end" | "signal" | "gain" | "overrun">): void {
        const { room, field, herald, chronicle, sound } = this.theatre;
        const { timeline } = this;
        if (event.kind === "signal") {
            timeline.call(() => chronicle.tell(event.signal));
            this.#tell(event.signal.name, 700, "action");
        } else if (event.kind === "gain") {
            if (room.spectating || event.seat === room.seat)
                this.#tell(`${signed(event.count)} ${event.goods.name}`, 0);
        } else if (event.kind === "undo") {
            herald.tell(`Back to turn ${event.turn}`);
            SOUNDS.rewind(sound);
        } else if (event.kind === "timeout") {
            timeline.call(() => herald.announce("Out of time", PALE));
            timeline.wait(600);
        } else if (event.kind === "end") {
            timeline.call(() => {
                field.active = undefined;
                herald.tell(ENDINGS[event.ending] ?? "The battle is over");
            });
            for (const { fighter, motion, home } of field.actors) {
                if (fighter.side !== event.winner) continue;
                const cheer = (t: number) => {
                    if (motion.fallen) return;
                    motion.raise = Math.min(1, t * 5);
                    motion.dy = -Math.abs(Math.sin(t * 2 * Math.PI)) * home.size * 0.14;
                };
                timeline.during(900, cheer);
            }
            timeline.wait(300);
        }
    }

    #ofFighter(event: Extract<GameEvent<Battle>, { fighter: number }>, actor: Actor): void {
        const { room, field, order, herald } = this.theatre;
        const { timeline } = this;
        const { name, motion } = actor;
        switch (event.kind) {
            case "turn":
                timeline.call(() => {
                    field.active = actor;
                    actor.isGuarding = false;
                    if (event.turn > 1) order.advance(actor);
                });
                break;
            case "action": {
                const ability = event.item ?? event.skill;
                const look = ability ? abilityLook(room, ability) : undefined;
                [this.#look, this.#strikes, this.#isReturning] = [look, 0, false];
                timeline.call(() => {
                    const title = ability?.name ?? (event.action === "guard" ? "Guard" : "Flee");
                    herald.announce(title, look?.colour ?? PALE, actor);
                    herald.tell(describeAction(name, event), "action");
                });
                timeline.wait(event.action === "attack" ? 180 : 360);
                break;
            }
            case "arrive":
                timeline.call(() => {
                    actor.reset(event.hp, actor.sp.most, []);
                    field.effects.ring(actor.spot(), SUMMONS);
                    field.effects.burst(actor.spot(0.3), SUMMONS, { form: "dot", fall: -0.5 });
                    SOUNDS.bane(this.theatre.sound);
                });
                this.#tell(`${name} joins the battle`, 420);
                break;
            case "cast":
                this.#cast(event, actor);
                break;
            case "inhibited":
                this.#remark(
                    actor,
                    event.status.name,
                    statusLook(event.status).colour,
                    SOUNDS.refuse,
                );
                this.#tell(`${name} cannot act: ${event.status.name}`, 650);
                break;
            case "guard":
                timeline.call(() => {
                    actor.isGuarding = true;
                    field.effects.ring(actor.spot(), GOLD);
                });
                this.#remark(actor, "Guard", GOLD, SOUNDS.clang);
                timeline.wait(300);
                break;
            case "flee":
                this.#flee(actor, event.escaped);
                break;
            case "reflect":
                this.#reflect(actor);
                break;
            case "status_on": {
                const { colour, harmful } = statusLook(event.status);
                this.#setStatus(actor, event.status, event.turns);
                this.#remark(actor, event.status.name, colour, harmful ? SOUNDS.bane : SOUNDS.boon);
                this.#tell(`${name}: ${event.status.name}`, 260);
                break;
            }
            case "status_off":
                this.#setStatus(actor, event.status);
                if (event.cause === "fallen") break;
                if (event.cause !== "expired")
                    this.#remark(actor, `${event.status.name} ends`, PALE);
                this.#tell(`${name} is no longer ${event.status.name}`, 140);
                break;
            case "immune":
                this.#remark(actor, "Immune", PALE, SOUNDS.clang);
                this.#tell(`${name} is immune to ${event.status.name}`, 260);
                break;
            case "poison":
            case "regenerate": {
                const isPoison = event.kind === "poison";
                const { colour } = statusLook(event.status);
                const change = `${isPoison ? "−" : "+"}${event.amount}`;
                timeline.call(() => {
                    actor.setHp(event.hp);
                    field.effects.burst(actor.spot(), colour, {
                        form: "dot",
                        fall: -0.4,
                        reach: 0.3,
                    });
                });
                this.#remark(actor, change, colour, isPoison ? SOUNDS.bane : SOUNDS.heal, 1.4);
                this.#tell(`${event.status.name}: ${name} ${change} HP`, 420);
                break;
            }
            case "knockout":
                timeline.call(() => {
                    order.remove(actor);
                    SOUNDS.fall(this.theatre.sound);
                    field.effects.burst(actor.spot(0.3), PALE, {
                        form: "dot",
                        fall: -0.5,
                        duration: 800,
                    });
                });
                timeline.slide(motion, { fallen: 1 }, 380, { ease: (t) => t * t });
                this.#tell(`${name} falls`, 460, "knockout");
                break;
            case "turn_end":
                this.#retreat();
                timeline.slide(motion, { raise: 0, swing: 0 }, 160);
                for (const each of field.actors) timeline.slide(each.motion, { mirror: 0 }, 160);
                timeline.wait(160);
                timeline.call(() => herald.hush());
        }
    }

    /** A trigger's doing, which has no source. */
    #touch({ kind, target, amount, health }: Event<"harm" | "heal">): void {
        const actor = this.theatre.field.actor(target);
        if (!actor || !amount) return;
        this.timeline.call(() => actor.setHp(health));
        if (kind === "heal") {
            this.#remark(actor, `+${amount}`, GOOD, SOUNDS.heal, 1.6);
            this.#tell(`${actor.name} regains ${amount} HP`, 320, "heal");
            return;
        }
        this.#remark(actor, `${amount}`, WHITE, SOUNDS.hit, 1.6);
        this.timeline.during(300, (t) => Object.assign(actor.motion, { recoil: 1 - t }));
        this.#tell(`${actor.name} takes ${amount}`, 320, "damage");
    }

    #cast({ skill, item }: Event<"cast">, actor: Actor): void {
        const { field, sound } = this.theatre;
        const { timeline } = this;
        const look = this.#look;
        if (skill) timeline.call(() => actor.sp.set(actor.sp.value - skill.sp_cost));
        if (!look || (look.reach === "melee" && !(skill && isSpell(skill)))) return;
        if (look.manner === "arrow") {
            timeline.slide(actor.motion, { swing: -0.35 }, 160);
            timeline.wait(160);
            return;
        }
        timeline.slide(actor.motion, { raise: 1 }, 220, { ease: easeOut });
        if (!item)
            timeline.call(() => {
                conjure(field.effects, actor, look.colour);
                SOUNDS.cast(sound);
            });
        timeline.wait(item ? 240 : 480);
    }

    #reflect(mirror: Actor): void {
        const { field } = this.theatre;
        const { timeline } = this;
        const look = this.#look;
        timeline.call(() => {
            if (look && field.active)
                launch(field.effects, look, field.active.spot(0.6), mirror.spot(), FLIGHT_MS);
        });
        timeline.wait(FLIGHT_MS - 100);
        timeline.slide(mirror.motion, { mirror: 1 }, 100);
        timeline.wait(100);
        timeline.call(() =>
            field.effects.burst(mirror.spot(), GLASS, { form: "star", reach: 0.6 }),
        );
        this.#remark(mirror, "Reflect", GLASS, SOUNDS.reflect, 1.2);
        this.#tell(`${mirror.name} reflects it`, 140, "reflect");
    }

    /** The server sends every strike and then every result, in one order. Showing each strike with
     * its result puts the number on the blow that caused it. */
    #result(event: Event<"result">): void {
        const { field, sound } = this.theatre;
        const { timeline } = this;
        const [source, target, look] = [
            field.actor(event.source),
            field.actor(event.target),
            this.#look,
        ];
        if (!source || !target || !look) return;
        if (event.returned && !this.#isReturning) {
            this.#isReturning = true;
            this.#letLand();
            this.#retreat();
        }
        const pace = Math.min(Math.max(VOLLEY_MS / this.#strikes, HIT_MS_MIN), HIT_MS_MAX);
        const isHostile = source.facing !== target.facing;
        let delay = 0;
        if (event.returned || (look.reach === "missile" && source !== target)) {
            delay = FLIGHT_MS;
            timeline.call(() => {
                const aim = target.spot(event.outcome === "miss" ? 1.25 : 0.5);
                launch(field.effects, look, source.spot(0.55), aim, FLIGHT_MS);
            });
            if (!event.returned) timeline.slide(source.motion, { swing: 0.3, raise: 0.3 }, pace);
        } else if (look.reach === "melee" && isHostile) {
            this.#approach(source, target);
            timeline.slide(source.motion, { swing: -1 }, pace * 0.5);
            timeline.wait(pace * 0.5);
            timeline.slide(source.motion, { swing: 1 }, pace * 0.3, { ease: easeOut });
            delay = pace * 0.15;
        }
        timeline.call(() => look.play(sound));
        timeline.call(() => this.#showResult(event, look, source, target), delay);

        const { motion, home, facing } = target;
        if (event.outcome === "damage")
            timeline.during(300, (t) => Object.assign(motion, { recoil: 1 - t }), delay);
        else if (event.outcome === "revive") timeline.slide(motion, { fallen: 0 }, 400, { delay });
        else if (event.outcome === "miss") {
            const dodge = (t: number) =>
                Object.assign(motion, { dx: -facing * thereAndBack(t) * home.size * 0.25 });
            timeline.during(300, dodge, Math.max(0, delay - 100));
        }
        const step = this.#charge ? pace * 0.6 : pace;
        timeline.wait(step);
        this.#inFlight = Math.max(0, delay - step) + 260;
    }

    #showResult(event: Event<"result">, look: AbilityLook, source: Actor, target: Actor): void {
        const { field, herald, sound } = this.theatre;
        const { outcome, amount, critical, guarded } = event;
        herald.tell(describeResult(target.name, event), event.returned ? "returned" : outcome);
        if (outcome === "miss") {
            this.#say(target, "Miss", PALE, 1.1);
            SOUNDS.miss(sound);
            return;
        }
        target.setHp(event.hp);
        land(field.effects, look, target, source.facing);
        if (outcome === "damage") {
            this.#say(
                target,
                critical ? `${amount}!` : `${amount}`,
                critical ? GOLD : WHITE,
                critical ? 2.3 : 1.6,
            );
            if (critical || guarded)
                field.effects.say(target.spot(0.2), critical ? "CRITICAL" : "Guarded", GOLD, 15);
            field.effects.shake(critical ? 9 : 3);
            (critical ? SOUNDS.critical : guarded || !amount ? SOUNDS.clang : SOUNDS.hit)(sound);
        } else if (outcome === "restore_sp") {
            target.sp.set(target.sp.value + amount);
            this.#say(target, `+${amount} SP`, MANA, 1.4);
        } else if (outcome !== "status") {
            this.#say(target, `+${amount}`, GOOD, 1.6);
            SOUNDS.heal(sound);
        }
    }

    #approach(actor: Actor, target: Actor): void {
        if (this.#charge?.target === target) return;
        const duration = this.#charge ? DASH_MS / 2 : DASH_MS;
        this.#charge = { actor, target };
        const apart = (actor.width + target.width) * 0.5 + actor.home.size * 0.15;
        const dx = target.home.x - actor.facing * apart - actor.home.x;
        this.#run(actor, dx, target.home.y - actor.home.y + 2, duration);
        this.timeline.wait(duration);
    }

    #retreat(): void {
        if (!this.#charge) return;
        const { actor } = this.#charge;
        this.#charge = undefined;
        this.timeline.slide(actor.motion, { swing: 0 }, DASH_MS);
        this.#run(actor, 0, 0, DASH_MS);
        this.timeline.wait(DASH_MS);
    }

    #run({ motion }: Actor, dx: number, dy: number, duration: number): void {
        this.timeline.slide(motion, { dx, dy }, duration);
        this.timeline.during(duration, (t) =>
            Object.assign(motion, { stride: Math.sin(t * 2 * Math.PI) }),
        );
    }

    #flee(actor: Actor, escaped: boolean): void {
        const { field } = this.theatre;
        const runners = field.actors.filter(
            ({ facing, hp }) => facing === actor.facing && hp.value,
        );
        const distance = escaped ? field.surface.width / 2 : actor.home.size * 0.5;
        for (const runner of escaped ? runners : [actor])
            this.#run(runner, -actor.facing * distance, 0, 500);
        this.#tell(
            escaped ? `${actor.name} leads the way out` : `${actor.name} cannot get away`,
            500,
        );
        if (escaped) {
            this.timeline.call(() => {
                for (const runner of runners) runner.hasFled = runner.element.hidden = true;
            });
            return;
        }
        this.#remark(actor, "No escape", PALE, SOUNDS.refuse);
        this.#run(actor, 0, 0, 300);
        this.timeline.wait(300);
    }

    /** Without `turns`, it takes the status away. */
    #setStatus(actor: Actor, status: StatusType, turns?: number): void {
        this.timeline.call(() => {
            if (turns === undefined) actor.statuses.delete(status);
            else actor.statuses.set(status, turns);
            actor.showStatuses();
        });
    }

    #letLand(): void {
        this.timeline.wait(this.#inFlight);
        this.#inFlight = 0;
    }

    #tell(line: string, pause: number, kind?: string): void {
        this.timeline.call(() => this.theatre.herald.tell(line, kind));
        this.timeline.wait(pause);
    }

    #remark(actor: Actor, text: string, colour: string, play?: Play, emphasis = 1): void {
        this.timeline.call(() => {
            this.#say(actor, text, legible(colour), emphasis);
            play?.(this.theatre.sound);
        });
    }

    /** Words in quick succession take turns between a few places, so that each can be read. */
    #say(actor: Actor, text: string, colour: string, emphasis: number): void {
        const { effects, surface } = this.theatre.field;
        const pixels = Math.min(Math.max(surface.width / 64, 14), 21) * emphasis;
        const turn = this.#words++ % 3;
        const spot = actor.spot(0.8);
        const margin = text.length * pixels * 0.33;
        const x = spot.x + (turn - 1) * pixels * (text.length > 4 ? 0 : 1.35);
        spot.x = Math.min(Math.max(x, margin), surface.width - margin);
        spot.y += (turn === 1 ? -0.7 : turn * 0.3) * pixels;
        effects.say(spot, text, colour, pixels);
    }
}
