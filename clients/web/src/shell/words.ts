/** Putting the server's facts into words. */
import {
    type Entry,
    type Level,
    type Pack,
    type Picks,
    type Rules,
    TICKS_PER_SECOND,
} from "@riposte/client";
import type { Icon } from "../kit/icons.ts";
import { figure } from "../kit/numbers.ts";

export { figure, signed } from "../kit/numbers.ts";

export const capitalised = (id: string) =>
    id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");

export const count = (number: number, noun: string) =>
    `${figure(number)} ${noun}${number === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;

export const clock = (seconds: number) =>
    `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

const duration = (seconds: number) =>
    seconds % 60 ? `${Math.ceil(seconds)}\u00a0s` : `${seconds / 60}\u00a0min`;

export const date = (seconds: number) =>
    new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

export function ago(seconds: number): string {
    const minutes = Math.floor((Date.now() / 1000 - seconds) / 60);
    if (minutes < 1) return "just now";
    if (minutes < 60) return `${count(minutes, "minute")} ago`;
    return minutes < 24 * 60 ? `${count(Math.floor(minutes / 60), "hour")} ago` : date(seconds);
}

/** Leaves out the parts that are not there. */
export const dotted = (...parts: (string | false | 0 | undefined)[]) =>
    parts.filter(Boolean).join(" · ");

export const byId = <Found extends Entry>(section: Found[], id: unknown) =>
    section.find((entry) => entry.id === id);

/** An entry may have left the pack since. */
export const nameIn = (section: Entry[], id: string | number) =>
    byId(section, id)?.name ?? capitalised(`${id}`);

export const entriesAt = <Found>(section: Found[], indexes: number[] = []): Found[] =>
    indexes.flatMap((index) => section[index] ?? []);

export function metaText({ meta }: Entry, key: string): string | undefined {
    return typeof meta[key] === "string" ? meta[key] : undefined;
}

export interface Facts {
    about: string;
    icon: Icon;
}

const MODES: Record<string, Facts> = {
    arena: { about: "Real-time melee. Every swing counts.", icon: "swords" },
    battle: { about: "Lead a party, one turn at a time.", icon: "shield" },
    puzzle: { about: "Think ahead. Any move can be undone.", icon: "grid" },
};

export const modeFacts = (mode: string): Facts => MODES[mode] ?? { about: "", icon: "star" };

/** Two modes may each have a "Duel". */
export function fullName(pack: Pack, rules: string): string {
    const [mode, name] = [
        capitalised(byId(pack.rules, rules)?.mode ?? ""),
        nameIn(pack.rules, rules),
    ];
    return dotted(!name.startsWith(mode) && mode, name);
}

/** The pack's rule sets, by mode: the arena's first, and those of modes that are not known last. */
export function rulesInOrder(pack: Pack): Rules[] {
    const modes = [...Object.keys(MODES), ...pack.rules.map(({ mode }) => mode)];
    return [...pack.rules].sort((a, b) => modes.indexOf(a.mode) - modes.indexOf(b.mode));
}

export function seatsOf({ min_players, max_players }: Rules): string {
    if (max_players === 1) return "Solo";
    return `${min_players < max_players ? `${min_players}–` : ""}${max_players} players`;
}

/** The pack's own sentence, or else one that is worked out from the rules. */
export function aboutRules(pack: Pack, rules: Rules): string {
    const own = metaText(rules, "about");
    if (own) return own;
    switch (rules.mode) {
        case "arena": {
            const sides = {
                free_for_all: "Everyone for themselves",
                teams: `${rules.teams} teams`,
            };
            const goals = {
                none: rules.sides === "coop" ? "Fight side by side" : sides[rules.sides],
                waves: "Survive wave after wave",
                boss: `Boss fight: ${pack.bodies[rules.boss ?? -1]?.name ?? "unknown"}`,
                exit: "Fight your way to the exit",
                trigger: "Find the way to win",
            };
            return dotted(
                metaText(rules, "goal") ?? goals[rules.goal],
                rules.score_limit && `first to ${rules.score_limit}`,
                rules.time_limit && duration(rules.time_limit / TICKS_PER_SECOND),
            );
        }
        case "battle": {
            const [first, ...others] = entriesAt(pack.parties, rules.enemies);
            if (!first) return "Your party against another player's";
            const foes = others.length ? count(others.length + 1, "encounter") : first.name;
            return dotted(foes, rules.practice && "nothing at stake");
        }
        case "puzzle": {
            const levels = levelsOf(pack, rules);
            const hasHard = levels.some((level) => canBeHard(pack, level));
            return count(levels.length, "level") + (hasHard ? ", on normal or hard" : "");
        }
        default:
            return "";
    }
}

export function levelsOf(pack: Pack, rules: Rules) {
    if (rules.mode !== "puzzle") return [];
    return rules.levels.length ? entriesAt(pack.levels, rules.levels) : pack.levels;
}

/** Whether anything in it differs with the difficulty. */
export function canBeHard({ pieces }: Pack, { legend, drawing }: Level): boolean {
    const placed = legend.flatMap((entry) => entry.pieces);
    const differs = pieces.some(({ symbol, hard, health, damage, period }, index) => {
        const isUsed =
            (symbol && drawing.includes(symbol)) || placed.some(({ piece }) => piece === index);
        return (
            isUsed && (hard.health !== health || hard.damage !== damage || hard.period !== period)
        );
    });
    return differs || placed.some(({ only }) => only !== "always");
}

export const aboutSetup = (pack: Pack, { level, enemies, difficulty }: Picks) =>
    dotted(
        typeof level === "string" && nameIn(pack.levels, level),
        typeof enemies === "string" && nameIn(pack.parties, enemies),
        difficulty === "hard" && "Hard",
    );

const ENDINGS: Record<string, string> = {
    cancelled: "The match never began.",
    defeat: "The party was beaten.",
    empty: "Everyone left.",
    fled: "The party fled.",
    forfeit: "The match was forfeited.",
    gave_up: "The level was given up.",
    goal: "The goal was reached.",
    knockout: "One side has fallen.",
    limit: "There are no rounds left.",
    score: "The score limit was reached.",
    stopped: "The server stopped the match.",
    time: "Time ran out.",
    trigger: "The battle has been decided.",
    turn_limit: "There are no turns left.",
    void: "The match could not be restored, and does not count.",
};

export const aboutEnding = (ending: string) => ENDINGS[ending] ?? "";

export function verdict(outcome: string | undefined, ending: string): string {
    if (ending === "solved") return "Solved";
    if (ending === "cancelled") return "Cancelled";
    return { win: "Victory", loss: "Defeat", draw: "Draw" }[outcome ?? ""] ?? "Match over";
}
