/** Turns an update's events into what is seen and heard. The hunter moves, and then the world. */
import type { GameEvent, Puzzle, PuzzleRoom, State, Update } from "@riposte/client";
import type { Chronicle } from "../kit/chronicle.ts";
import { signed } from "../kit/numbers.ts";
import type { Sound } from "../kit/sound.ts";
import { fade, lighten, WHITE } from "../turns/colour.ts";
import { playerAt } from "../turns/looks.ts";
import { box } from "../turns/shapes.ts";
import { type Play, SKILL_SOUNDS, SOUNDS } from "../turns/sounds.ts";
import { fillPath } from "../turns/surface.ts";
import { easeOut, type Timeline, thereAndBack } from "../turns/timeline.ts";
import type { Notice } from "../turns/widgets.ts";
import { type Board, piecesOnBoard } from "./board.ts";
import { DIRECTIONS, restOf, type Token } from "./token.ts";

type Event = GameEvent<Puzzle>;

export interface Theatre {
    room: PuzzleRoom;
    sound: Sound;
    board: Board;
    notice: Notice;
    chronicle: Chronicle;
}

const STEP_MS = 120;
const BLOW_MS = 200;

export function nameAt(room: PuzzleRoom, seat: number): string {
    return playerAt(room, seat)?.name ?? `Hunter ${seat + 1}`;
}

export class Script {
    /** How long after the writing the last step ends. Steps in a row are taken together. */
    #walking = 0;

    constructor(
        private theatre: Theatre,
        private timeline: Timeline,
        private update: Update<Puzzle>,
    ) {}

    write(): void {
        const { events, state } = this.update;
        const back = events.findLast(({ kind }) => kind === "undo" || kind === "restart");
        if (back) {
            this.#play(back.kind === "undo" ? SOUNDS.rewind : SOUNDS.restart);
            this.#rewind(state, back.kind === "undo" ? STEP_MS : 2 * STEP_MS);
        }
        for (const event of events) {
            if (event.kind !== "step" && event.kind !== "push") this.#arrive();
            if ("proposal" in event || "presence" in event || event.kind === "timeout")
                this.#remark(event);
            else if (back) continue;
            else if (event.kind === "hit") this.#hit(event);
            else if (event.kind === "harm" || event.kind === "heal") this.#touch(event);
            else if (event.kind === "gain") this.#gain(event);
            else if (event.kind === "signal")
                this.timeline.call(() => this.theatre.chronicle.tell(event.signal));
            else if (event.kind === "summon") this.#summon(event);
            else if ("piece" in event) {
                const token = this.theatre.board.tokens.get(event.piece);
                if (token) this.#ofPiece(event, token);
            }
        }
    }

    /** What is taken back has no events, so everything slides to where the state has it. */
    #rewind(state: State<Puzzle>, duration: number): void {
        const { board } = this.theatre;
        const leaving = new Set(board.tokens.values());
        for (const piece of piecesOnBoard(state)) {
            const token = board.tokenOf(piece);
            if (!leaving.delete(token)) token.motion.presence = 0;
            this.timeline.slide(token.motion, restOf(piece), duration);
        }
        for (const { motion } of leaving) this.timeline.slide(motion, { presence: 0 }, duration);
    }

    #remark(event: Extract<Event, { seat: number }>): void {
        const { room, notice } = this.theatre;
        const name = nameAt(room, event.seat);
        const lines: Partial<Record<Event["kind"], string>> = {
            refuse: `${name} says no.`,
            lapse: "The vote has lapsed.",
            timeout: `${name} ran out of time.`,
            depart: `${name} is out of the game.`,
        };
        const line = lines[event.kind];
        if (line) this.timeline.call(() => notice.say(line));
        if (event.kind === "propose") this.#play(SOUNDS.ready);
    }

    #ofPiece(event: Extract<Event, { piece: number }>, token: Token): void {
        const { board } = this.theatre;
        const { effects } = board;
        const { timeline } = this;
        const { motion, look } = token;
        const here = () => board.spot(token.middle);
        const vanish = (duration: number) => timeline.slide(motion, { presence: 0 }, duration);
        switch (event.kind) {
            case "step":
                timeline.call(() => token.face(DIRECTIONS[event.direction][0]));
                timeline.slide(motion, { x: event.x, y: event.y }, STEP_MS);
                this.#hop(token);
                if (token.piece.seat >= 0) this.#play(SOUNDS.step);
                this.#walking = STEP_MS;
                break;
            case "wait":
                this.#hop(token);
                this.#play(SOUNDS.point);
                break;
            case "turn_round":
                this.#hop(token);
                break;
            case "push":
                this.#play(SOUNDS.push);
                break;
            case "light":
                timeline.call(() =>
                    Object.assign(token, { isLit: true, countdown: event.countdown }),
                );
                this.#play(SKILL_SOUNDS.hiss);
                timeline.wait(STEP_MS);
                break;
            case "blast":
                vanish(0);
                this.#blast(token, event.radius);
                break;
            case "crumble":
                vanish(80);
                timeline.call(() =>
                    effects.burst(here(), look.colour, {
                        form: "chip",
                        grain: 0.11,
                        reach: 0.9,
                        fall: 0.6,
                        duration: 650,
                    }),
                );
                break;
            case "death":
                this.#play(SOUNDS.fall);
                if (token.piece.seat >= 0) timeline.slide(motion, { fallen: 1 }, 260);
                else vanish(BLOW_MS);
                timeline.call(() =>
                    effects.burst(here(), fade(lighten(look.colour, 0.5), 0.8), {
                        form: "dot",
                        grain: 0.12 * token.piece.size,
                        fall: -0.3,
                    }),
                );
                break;
            case "phase":
                this.#play(SKILL_SOUNDS.roar);
                timeline.call(() => {
                    effects.ring(here(), "#ff5a4a", token.piece.size * 1.2);
                    effects.shake(7);
                });
                timeline.wait(BLOW_MS);
                break;
            case "take":
                this.#play(SOUNDS.coin);
                timeline.call(() =>
                    effects.burst(here(), lighten(look.colour, 0.4), {
                        form: "star",
                        grain: 0.07,
                        reach: 0.7,
                    }),
                );
                vanish(STEP_MS);
                break;
            case "unlock":
            case "open":
            case "close":
                this.#play(SOUNDS.door);
                timeline.slide(motion, { open: event.kind === "close" ? 0 : 1 }, BLOW_MS);
                if (event.kind === "unlock") timeline.wait(STEP_MS);
                break;
            case "press":
            case "release":
                this.#play(SOUNDS.latch);
                timeline.slide(motion, { open: event.kind === "press" ? 1 : 0 }, 80);
                if (event.kind === "press")
                    timeline.call(() => effects.ring(here(), look.colour, 0.9));
                break;
            case "escape": {
                const hunter = board.tokens.get(event.hunter);
                this.#play(SOUNDS.escape);
                timeline.call(() =>
                    effects.burst(here(), "#ffe9a8", {
                        form: "star",
                        count: 18,
                        grain: 0.08,
                        reach: 1.1,
                        fall: -0.5,
                        duration: 800,
                    }),
                );
                if (hunter) timeline.slide(hunter.motion, { presence: 0, dy: -0.3 }, 2 * BLOW_MS);
                break;
            }
            case "retire":
                vanish(BLOW_MS);
        }
    }

    #hit({ attacker, target, damage, health }: GameEvent<Puzzle, "hit">): void {
        const { board } = this.theatre;
        const { timeline } = this;
        const [striker, victim] = [board.tokens.get(attacker), board.tokens.get(target)];
        if (!victim) return;
        const isBlow = !!striker && striker.piece.type.behaviour !== "dynamite";
        if (isBlow) {
            timeline.during(BLOW_MS, (t) => {
                const [dx, dy] = [
                    victim.middle.x - striker.middle.x,
                    victim.middle.y - striker.middle.y,
                ];
                const lunge = (0.4 * thereAndBack(t)) / (Math.hypot(dx, dy) || 1);
                striker.face(dx);
                Object.assign(striker.motion, {
                    dx: dx * lunge,
                    dy: dy * lunge,
                    swing: -Math.sin(t * 2 * Math.PI),
                });
            });
            timeline.wait(BLOW_MS / 2);
        }
        this.#play(damage ? SOUNDS.hit : SOUNDS.clang);
        timeline.call(() => {
            const spot = board.spot(victim.middle);
            victim.health = health;
            if (isBlow) board.effects.cut(spot, "#ffe9c2", striker.facing);
            const colour = victim.piece.seat >= 0 ? "#ff7480" : WHITE;
            board.effects.say(
                spot,
                damage ? `−${damage}` : "No effect",
                colour,
                Math.max(14, spot.size * (damage ? 0.42 : 0.24)),
            );
            if (damage) board.effects.shake(3);
        });
        if (damage)
            timeline.during(BLOW_MS, (t) => Object.assign(victim.motion, { recoil: 1 - t }));
        if (isBlow) timeline.wait(BLOW_MS / 2);
    }

    /** A trigger's doing, which has no attacker. */
    #touch({ kind, target, amount, health }: GameEvent<Puzzle, "harm" | "heal">): void {
        const token = this.theatre.board.tokens.get(target);
        if (!token || !amount) return;
        const isHarm = kind === "harm";
        this.#play(isHarm ? SOUNDS.hit : SOUNDS.heal);
        this.timeline.call(() => Object.assign(token, { health }));
        this.#say(token, signed(isHarm ? -amount : amount), isHarm ? "#ff7480" : "#7ff0a8", 0.42);
        this.timeline.wait(STEP_MS);
    }

    #gain({ seat, goods, count }: GameEvent<Puzzle, "gain">): void {
        const hunter = [...this.theatre.board.tokens.values()].find(
            ({ piece }) => piece.seat === seat,
        );
        if (!hunter) return;
        this.#say(hunter, `${signed(count)} ${goods.name}`, "#ffd166", 0.26);
        this.timeline.wait(STEP_MS);
    }

    /** `size` is in cells. */
    #say(token: Token, text: string, colour: string, size: number): void {
        const { board } = this.theatre;
        this.timeline.call(() => {
            const spot = board.spot(token.middle);
            board.effects.say(spot, text, colour, Math.max(14, spot.size * size));
        });
    }

    #blast(token: Token, radius: number): void {
        const { board } = this.theatre;
        const { effects } = board;
        this.#play(SOUNDS.blast);
        this.timeline.call(() => {
            const spot = board.spot(token.middle);
            const reach = radius + 0.5;
            token.isLit = false;
            effects.add(spot, 380, (pen, t) => {
                const half = reach * 100 * easeOut(Math.min(1, t * 4));
                fillPath(pen, fade("#ffd98a", 0.8 * (1 - t)), box(-half, -half, half, half, 20));
            });
            const cloud = { form: "dot", count: 18, fall: -0.2 } as const;
            effects.burst(spot, "#3a3040aa", {
                ...cloud,
                reach,
                grain: reach * 0.24,
                duration: 900,
            });
            effects.burst(spot, "#ff7a2e", {
                ...cloud,
                reach: reach * 0.85,
                grain: reach * 0.2,
                duration: 560,
            });
            effects.burst(spot, "#ffe9a8", {
                ...cloud,
                reach: reach * 0.5,
                grain: reach * 0.16,
                duration: 420,
            });
            effects.ring(spot, WHITE, reach * 1.3);
            effects.shake(11);
        });
        this.timeline.wait(STEP_MS);
    }

    #summon({ piece: id, x, y }: GameEvent<Puzzle, "summon">): void {
        const { board } = this.theatre;
        const piece = this.update.state.get(id, "piece");
        if (!piece) return;
        const token = board.tokenOf({ ...piece, x, y });
        token.motion.presence = 0;
        this.#play(SOUNDS.bane);
        this.timeline.call(() => board.effects.ring(board.spot(token.middle), "#b48cff", 0.7));
        this.timeline.slide(token.motion, { presence: 1 }, BLOW_MS);
    }

    #hop({ motion }: Token): void {
        this.timeline.during(STEP_MS, (t) =>
            Object.assign(motion, { hop: thereAndBack(t), stride: thereAndBack(t) }),
        );
    }

    #arrive(): void {
        this.timeline.wait(this.#walking);
        this.#walking = 0;
    }

    #play(play: Play): void {
        this.timeline.call(() => play(this.theatre.sound));
    }
}
