/** Beside the board: the level, the score, the hunters, and what the pieces are. */
import type { PieceType, Puzzle, PuzzleRoom, State } from "@riposte/client";
import { Chronicle } from "../kit/chronicle.ts";
import { fill, h } from "../kit/dom.ts";
import type { Figure } from "../turns/figures/figure.ts";
import { icon } from "../turns/icons.ts";
import { colourOf, textOf } from "../turns/looks.ts";
import { type Board, piecesOnBoard } from "./board.ts";
import { aboutPiece, GOALS } from "./looks.ts";
import { nameAt } from "./script.ts";

const HEARTS_MAX = 6;

export class Panel {
    readonly chronicle = new Chronicle();
    readonly #title = h("header", "puzzle-title");
    readonly #score = h("dl", "puzzle-score");
    readonly #lesson = h("p", "puzzle-lesson");
    readonly #hunters = h("ul", "puzzle-hunters");
    readonly #legend = h("ul", "puzzle-legend");
    readonly element = h(
        "aside",
        "puzzle-panel",
        this.#title,
        this.#score,
        this.chronicle.tallies,
        this.#lesson,
        this.#hunters,
        this.#legend,
    );
    par?: number;
    readonly #listed = new Set<PieceType>();
    readonly #portraits = new Map<number, { figure: Figure; canvas: HTMLCanvasElement }>();

    constructor(
        private room: PuzzleRoom,
        private board: Board,
    ) {}

    show(state: State<Puzzle>): void {
        const match = state.first("match");
        if (!match?.level) return;
        const { pack, rules } = this.room;
        const { level, difficulty, moves, undos } = match;
        const index = pack.levels.indexOf(level);
        const number =
            (rules.in_order && !rules.levels.length ? index : rules.levels.indexOf(index)) + 1;
        fill(
            this.#title,
            h("p", "label", number > 0 && `Level ${number}`, h("span", difficulty, difficulty)),
            h("h2", {}, level.name),
            h("p", "muted", textOf(level, "goal") ?? textOf(rules, "goal") ?? GOALS[level.goal]),
        );
        const figure = (name: string, value: number | string, isOver = false) =>
            h(
                "div",
                { class: isOver ? "over" : undefined },
                h("dt", "label", name),
                h("dd", { "data-figure": name }, value),
            );
        fill(
            this.#score,
            figure("Moves", moves, moves > (this.par ?? moves)),
            figure("Par", this.par ?? "–"),
            figure("Undos", undos),
        );
        fill(this.#lesson, textOf(level, "lesson"));
        this.chronicle.show(state, Math.max(this.room.seat, 0));
        this.#showHunters(state, match.turn);

        for (const piece of piecesOnBoard(state)) {
            const { type, seat } = piece;
            if (seat >= 0 || this.#listed.has(type)) continue;
            this.#listed.add(type);
            const words = h(
                "p",
                {},
                h("strong", {}, type.name),
                h("span", "muted", aboutPiece(this.room, type)),
            );
            this.#legend.append(h("li", {}, this.board.tokens.get(piece.id)?.picture(), words));
        }
    }

    #showHunters(state: State<Puzzle>, turn: number): void {
        const seats = state.all("seat");
        const rows = seats.map(({ seat, hunter, presence }) => {
            const piece = state.get(hunter, "piece");
            const figure = this.board.tokens.get(hunter)?.look.figure;
            if (figure && figure !== this.#portraits.get(seat)?.figure)
                this.#portraits.set(seat, { figure, canvas: figure.portrait(72, 1) });
            const { health = 0, health_max: most = 0 } = piece ?? {};
            const hearts =
                most > HEARTS_MAX
                    ? [h("i", {}, icon("heart")), `${health} / ${most}`]
                    : Array.from({ length: most }, (_, i) =>
                          h("i", i < health ? "" : "lost", icon("heart")),
                      );
            const absence =
                { present: "Out", vacant: "Not here yet" }[presence as string] ?? "Gone";
            return h(
                "li",
                { "aria-current": seats.length > 1 && seat === turn },
                this.#portraits.get(seat)?.canvas,
                h("span", "name", nameAt(this.room, seat)),
                piece
                    ? h(
                          "span",
                          {
                              class: "puzzle-hearts",
                              role: "img",
                              "aria-label": `Health ${health} of ${most}`,
                          },
                          hearts,
                      )
                    : h("span", "muted", absence),
            );
        });
        const keys = state
            .all("piece")
            .filter(({ status }) => status === "held")
            .map(({ type }) =>
                h(
                    "i",
                    { role: "img", "aria-label": type.name, style: { color: colourOf(type) } },
                    icon(textOf(type, "shape") === "gem" ? "diamond" : "key"),
                ),
            );
        fill(this.#hunters, rows, keys.length > 0 && h("li", "puzzle-keys", keys));
    }
}
