/** Small pictures of what a rule set is like, drawn from the pack. */
import type { ArenaRules, Level, Pack, Rules } from "@riposte/client";
import type { Child } from "../../kit/dom.ts";
import { levelsOf } from "../words.ts";
import { colourOf, darker, disc, drawing, group, shape, stroke } from "./paint.ts";
import { battlePicture } from "./parties.ts";

const BOXES_MAX = 150;
const FOE = "#d9574a";

const picture = (viewBox: string, background: string, ...children: Child[]) =>
    drawing(viewBox, { class: "thumbnail", style: { background } }, children);

/** A figure of unit height, which stands on a point and faces right, or left if `way` is -1. */
const pawn = (x: number, y: number, size: number, colour: string, way = 1) =>
    group(
        `translate(${x} ${y}) scale(${(way * size) / 20} ${size / 20})`,
        shape("M-7 0a7 2.2 0 1 0 14 0a7 2.2 0 1 0-14 0", "rgb(0 0 0 / 30%)"),
        stroke("M3-8l8-9", "#eef1f8", 1.5),
        shape("M-5 0c0-8 2-13 5-13s5 5 5 13q-5 2-10 0z", colour),
        disc(0, -16, 4, darker(colour, 25)),
        shape("M0-17.5h4v2.5H0z", "#f6e6c8"),
    );

function arenaPicture(pack: Pack, rules: ArenaRules): SVGElement {
    const map = pack.maps[rules.map];
    const [width, depth] = [map?.width ?? 1, map?.depth ?? 1];
    const scale = 200 / (width + depth);
    const project = (x: number, y: number, z: number) =>
        [80 + (x - z) * scale, 58 + ((x + z) / 2 - y) * scale] as const;
    const face = (fill: string, ...corners: [number, number, number][]) =>
        shape(`M${corners.map((corner) => project(...corner)).join("L")}z`, fill);
    const block = ([a, b, c]: number[], [x, y, z]: number[], colour: string) => {
        const [x0, y0, z0, x1, y1, z1] = [a ?? 0, b ?? 0, c ?? 0, x ?? 0, y ?? 0, z ?? 0];
        return [
            face(darker(colour, 30), [x0, y0, z1], [x1, y0, z1], [x1, y1, z1], [x0, y1, z1]),
            face(darker(colour, 52), [x1, y0, z0], [x1, y0, z1], [x1, y1, z1], [x1, y1, z0]),
            face(colour, [x0, y1, z0], [x1, y1, z0], [x1, y1, z1], [x0, y1, z1]),
        ];
    };
    const boxes = (map?.boxes ?? [])
        .slice(0, BOXES_MAX)
        .sort((a, b) => a.min[1] - b.min[1] || a.min[0] + a.min[2] - b.min[0] - b.min[2])
        .map((box) => block(box.min, box.max, colourOf(box, "colour", "#cfc8bb")));

    const crowd = rules.sides === "coop" ? 5 : Math.min(rules.max_players, 6);
    const pawns = Array.from({ length: crowd }, (_, index) => {
        const [way, rank] = [index % 2 ? -1 : 1, index >> 1];
        const side = rules.sides === "free_for_all" ? index : index % 2;
        const isBoss = rules.goal === "boss" && index === 1;
        const colour = isBoss
            ? colourOf(pack.bodies[rules.boss ?? -1], "colour", FOE)
            : `var(--side-${side})`;
        const size = isBoss ? 44 : crowd === 2 ? 34 : 24 - rank * 2;
        return pawn(80 - way * (19 + rank * 21), 80 - ((rank * 13) % 20), size, colour, way);
    });
    const sky = colourOf(map, "sky", "#6f86b8");
    return picture(
        "0 0 160 90",
        `linear-gradient(${darker(sky, 55)}, ${darker(sky, 15)})`,
        block(
            [-width / 2, -3, -depth / 2],
            [width / 2, 0, depth / 2],
            darker(colourOf(map, "floor", "#8d8f86"), 22),
        ),
        boxes,
        pawns.reverse(),
    );
}

export function levelPicture(pack: Pack, level: Level): SVGElement {
    const legend = new Map(level.legend.map((entry) => [entry.symbol, entry]));
    const rows = level.drawing.trimEnd().split("\n");
    const tiles = { wall: "", floor: "", void: "" };
    const pieces: Child[] = [];
    for (const [y, line] of rows.entries())
        for (const [x, symbol] of [...line].entries()) {
            const entry = legend.get(symbol);
            const own = pack.pieces.find((piece) => piece.symbol === symbol);
            const placed = entry?.pieces.find(({ only }) => only !== "hard");
            const piece = entry ? pack.pieces[placed?.piece ?? -1] : own;
            const tile =
                entry?.tile ?? (symbol === "#" ? "wall" : symbol === " " ? "void" : "floor");
            tiles[tile] += `M${x} ${y}h.94v.94h-.94z`;
            if (!piece) continue;
            const colour = colourOf(piece, "colour", FOE);
            const moves = ["hunter", "patroller", "rat", "boss"].includes(piece.behaviour);
            pieces.push(
                moves
                    ? disc(x + 0.47, y + 0.47, 0.36, colour)
                    : shape(`M${x + 0.17} ${y + 0.17}h.6v.6h-.6z`, colour),
            );
        }
    const width = Math.max(...rows.map((line) => [...line].length));
    return picture(
        `-.6 -.6 ${width + 1.2} ${rows.length + 1.2}`,
        "radial-gradient(#232a48, #10131f)",
        shape(tiles.floor, "#191d30"),
        shape(tiles.wall, "#566089"),
        pieces,
    );
}

export function rulesPicture(pack: Pack, rules: Rules): Element {
    if (rules.mode === "arena") return arenaPicture(pack, rules);
    if (rules.mode === "battle") return battlePicture(pack, rules);
    const levels = levelsOf(pack, rules);
    const level = levels[rules.max_players > 1 ? levels.length - 1 : levels.length >> 1];
    return level ? levelPicture(pack, level) : picture("0 0 1 1", "var(--raised)");
}
