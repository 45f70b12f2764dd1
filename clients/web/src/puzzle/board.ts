/** The level and its pieces on the screen. One too large to fit follows a hunter. */
import type { Puzzle, PuzzleRoom, State } from "@riposte/client";
import { h } from "../kit/dom.ts";
import { fade, INK } from "../turns/colour.ts";
import { Effects, type Spot } from "../turns/effects.ts";
import { costumeAt, ownColour } from "../turns/looks.ts";
import { box, drawGlow, oval, type Pen } from "../turns/shapes.ts";
import { fillPath, isCalm, Surface, strokePath } from "../turns/surface.ts";
import { pieceLook } from "./looks.ts";
import { Terrain, TORCHLIGHT } from "./terrain.ts";
import { DIRECTIONS, type Direction, type Piece, Token } from "./token.ts";

const [CELL_MIN, CELL_MAX] = [28, 104];
const MARGIN = 8;
const USUAL_STONE = "#6a739c";

/** Where a level of some length starts in a view, with `focus` as near the middle as may be. */
function offsetOf(view: number, length: number, focus: number): number {
    if (length <= view - 2 * MARGIN) return Math.round((view - length) / 2);
    return Math.round(Math.min(MARGIN, Math.max(view - MARGIN - length, view / 2 - focus)));
}

export class Board {
    readonly #surface = new Surface("moving");
    readonly #ground = new Surface("still");
    /** Lies on the cell of the hunter that the view follows. */
    readonly marker = h("div", "puzzle-marker");
    readonly element = h("div", "puzzle-board", this.#surface.canvas, this.marker);
    readonly effects = new Effects();
    readonly tokens = new Map<number, Token>();
    /** The player's hunter, or for a watcher the one whose turn it is. */
    followed?: Token;
    /** The steps to point out round it. */
    steps: Direction[] = [];
    hinted?: Direction;
    readonly #font = getComputedStyle(document.body).fontFamily;
    #terrain?: Terrain;
    #size = { width: 1, height: 1 };
    #cell = CELL_MIN;
    #time = 0;

    constructor(private room: PuzzleRoom) {
        this.#surface.canvas.setAttribute("role", "img");
    }

    /** Its token, made anew if the id has gone to another kind of piece, or to another player. */
    tokenOf(piece: Piece): Token {
        let token = this.tokens.get(piece.id);
        const costume = costumeAt(this.room, piece.seat);
        if (token?.piece.type !== piece.type || token.look.costume !== costume) {
            token = new Token(piece, pieceLook(this.room, piece.type, piece.seat, costume));
            this.tokens.set(piece.id, token);
        }
        return token;
    }

    show(state: State<Puzzle>): void {
        const match = state.first("match");
        const runs = state.all("terrain");
        const pieces = piecesOnBoard(state);
        for (const id of this.tokens.keys())
            if (!pieces.some((piece) => piece.id === id)) this.tokens.delete(id);
        for (const piece of pieces) this.tokenOf(piece).reset(piece);
        const mover = state.all("seat").find(({ seat }) => seat === match?.turn);
        this.followed =
            this.tokens.get(state.own.hunter) ??
            this.tokens.get(mover?.hunter ?? 0) ??
            this.followed;
        for (const token of this.tokens.values()) {
            const isChaser = ["rat", "boss"].includes(token.piece.type.behaviour);
            if (isChaser && this.followed) token.face(this.followed.middle.x - token.middle.x);
        }
        this.#surface.canvas.setAttribute("aria-label", pieces.map(describe).join(" "));
        if (this.#terrain || !match || !runs.length) return;
        this.#terrain = new Terrain(runs, ownColour(match.level) ?? USUAL_STONE);
        this.#size = match;
        this.arrange();
    }

    arrange(): void {
        const { clientWidth, clientHeight } = this.element;
        const { width, height } = this.#size;
        const fit = Math.min(
            (clientWidth - 2 * MARGIN) / width,
            (clientHeight - 2 * MARGIN) / height,
        );
        const cell = Math.floor(Math.min(Math.max(fit, CELL_MIN), CELL_MAX));
        this.#cell = cell;
        this.#surface.resize(clientWidth, clientHeight);
        this.#ground.resize(width * cell, height * cell);
        this.#ground.pen.scale(cell, cell);
        this.#terrain?.paint(this.#ground.pen);
        this.draw(0);
    }

    /** Of a point in cells. */
    spot({ x, y }: { x: number; y: number }): Spot {
        return { x: x * this.#cell, y: y * this.#cell, size: this.#cell };
    }

    draw(elapsed: number): void {
        const [surface, ground, cell] = [this.#surface, this.#ground, this.#cell];
        const { pen } = surface;
        if (!isCalm()) this.#time += elapsed / 1000;
        const focus = this.spot(this.followed?.middle ?? { x: 0, y: 0 });
        const x = offsetOf(surface.width, ground.width, focus.x);
        const y = offsetOf(surface.height, ground.height, focus.y);
        this.marker.style.translate = `${x + focus.x - cell / 2}px ${y + focus.y - cell / 2}px`;
        this.marker.style.width = `${cell}px`;

        surface.clear();
        pen.translate(x, y);
        this.effects.tremble(pen, elapsed);
        pen.drawImage(ground.canvas, 0, 0, ground.width, ground.height);
        pen.save();
        pen.scale(cell, cell);
        this.#drawTorches(pen);
        const tokens = [...this.tokens.values()].sort(
            (a, b) => a.motion.y + a.piece.size - b.motion.y - b.piece.size,
        );
        const draw = (token: Token) => token.draw(pen, this.#time, cell * surface.density);
        tokens.filter(({ isFlat }) => isFlat).forEach(draw);
        for (const token of tokens) if (token.isLit) this.#drawDanger(pen, token);
        this.#drawSteps(pen);
        tokens.filter(({ isFlat }) => !isFlat).forEach(draw);
        for (const token of tokens) token.drawLabels(pen, cell, this.#font);
        pen.restore();
        this.effects.draw(pen, elapsed);
        this.effects.drawWords(pen, elapsed);
    }

    #drawTorches(pen: Pen): void {
        for (const { x, y } of this.#terrain?.torches ?? []) {
            const flicker =
                Math.sin(this.#time * 9 + x * 2) * 2 + Math.sin(this.#time * 14 + y) * 1.5;
            pen.save();
            pen.translate(x + 0.5, y + 0.68);
            pen.scale(0.01, 0.01);
            drawGlow(pen, 0, -8, 52 + flicker, TORCHLIGHT);
            fillPath(pen, INK, "M-9,0h18l-6,9v13h-6v-13Z");
            fillPath(
                pen,
                "#ff8a33",
                `M0,1C-16,0 -6,-16 ${flicker},${-29 - flicker}C4,-16 17,0 0,1Z`,
            );
            fillPath(pen, "#ffeaa6", `M0,0C-8,0 -3,-9 ${flicker / 2},-15C2,-8 8,0 0,0Z`);
            pen.restore();
        }
    }

    /** The cells that lit dynamite will reach. */
    #drawDanger(pen: Pen, { middle: { x, y }, piece, countdown }: Token): void {
        const reach = piece.type.radius + 0.47;
        const zone = box(x - reach, y - reach, x + reach, y + reach, 0.12);
        fillPath(
            pen,
            fade("#ff4326", (countdown === 1 ? 0.34 : 0.2) + 0.04 * Math.sin(this.#time * 6)),
            zone,
        );
        pen.setLineDash([0.16, 0.12]);
        strokePath(pen, "#ff9a6b", 0.035, zone);
        pen.setLineDash([]);
    }

    #drawSteps(pen: Pen): void {
        if (!this.followed || !this.steps.length) return;
        const { x, y } = this.followed.middle;
        strokePath(pen, "#ffd166", 0.035, oval(x, y + 0.35, 0.38, 0.13));
        for (const direction of this.steps) {
            const [dx, dy] = DIRECTIONS[direction];
            const isHinted = direction === this.hinted;
            const [out, arm] = isHinted
                ? [0.9 + 0.06 * Math.sin(this.#time * 7), 0.2]
                : [0.82, 0.1];
            const [tipX, tipY] = [x + dx * out, y + dy * out];
            const wing = (side: number) =>
                `${tipX - (dx + side * dy) * arm},${tipY - (dy + side * dx) * arm}`;
            const chevron = `M${wing(1)}L${tipX},${tipY}L${wing(-1)}`;
            if (isHinted) strokePath(pen, INK, 0.16, chevron);
            strokePath(pen, isHinted ? "#ffd166" : fade("#ffffff", 0.5), arm / 2, chevron);
        }
    }
}

export function piecesOnBoard(state: State<Puzzle>): Piece[] {
    return state.all("piece").filter(({ status }) => status !== "held");
}

function describe({ type, x, y, status, countdown }: Piece): string {
    const facts = [
        `${type.name}: column ${x + 1}`,
        `row ${y + 1}`,
        status !== "plain" && status,
        countdown && `acts in ${countdown}`,
    ];
    return `${facts.filter(Boolean).join(", ")}.`;
}
