/** Every request with its fields and its reply, and what the server sends unasked. The names are
 * the protocol's own, so the manual's tables apply as they stand. */
import type { Bonus, Json } from "./pack.ts";
import type { Schema } from "./wire.ts";

export type Empty = Record<never, never>;
export type Stage = "waiting" | "playing" | "over";
export type Outcome = "win" | "loss" | "draw" | "none";
export type Difficulty = "normal" | "hard";
/** A value is an integer, an enum's name or a pack entry's id. */
export type Picks = Record<string, string | number>;

export interface Account {
    account: number;
    name: string;
    guest: boolean;
}

export interface Token {
    token_id: number;
    current: boolean;
    method: "guest" | "password" | "jwt";
    created_at: number;
    used_at: number;
    expires_at: number;
}

export type Tables = Record<string, Record<string, null | number | string | Uint8Array>[]>;

export interface RoomInfo {
    room: number;
    mode: string;
    rules: string;
    stage: Stage;
    players: number;
    max_players: number;
    setup: Picks;
    ai_players?: number;
    spectators?: number;
    /** It waits for its players to be ready. */
    gathering?: boolean;
    ranked?: boolean;
    /** What lets others into a private room. */
    code?: string;
}

export type Cell = string | number | boolean | Uint8Array | null;

/** The answer to a command of the admin console. */
export interface Table {
    columns: string[];
    rows: Cell[][];
    /** The one row is best shown as names and values. */
    record: boolean;
    failure?: string;
    more?: boolean;
    next?: number;
}

export interface Ticket {
    room: number;
    ticket: Uint8Array;
    address?: string;
    key?: string;
    url?: string;
}

export interface Viewing extends RoomInfo {
    seat: number;
    pack: Uint8Array;
    schema: Schema;
}

export interface Seating extends Viewing {
    secret: Uint8Array;
}

export interface Playback {
    tick: number;
    paused: boolean;
    speed: number;
}

interface Recording {
    first_tick: number;
    last_tick: number;
    /** Its length at speed 1. */
    ms: number;
}

export type Showing = Viewing & Recording & Playback;

export interface Replay extends Recording, Omit<Playback, "tick"> {
    /** Present while it stands at its end. */
    result?: Result;
}

export interface Player {
    account: number;
    name: string;
    costume?: string;
}

export interface Roster {
    players: (Player & {
        seat: number;
        away?: boolean;
        ai?: boolean;
        ready?: boolean;
        loadout?: Picks;
    })[];
    /** The seat that may `fill`, or -1. */
    leader: number;
    spectators?: number;
    gathering?: boolean;
    /** The match stands still for those who are away. */
    paused?: boolean;
}

export interface ChatLine {
    account: number;
    name: string;
    /** -1 for a spectator. */
    seat: number;
    /** Show it as text, never as markup. */
    text: string;
}

/** Someone has opened a rematch of `room`, or what comes after it in a campaign. */
export interface Invitation {
    room: number;
    account: number;
    name: string;
}

/** Those who have entered the ranked queue together. */
export interface Queueing {
    state: "forming" | "searching" | "disbanded";
    rules: string;
    size: number;
    /** The code by which friends join them. */
    party?: string;
    players: { account: number; name: string }[];
}

export interface Standing {
    account: number;
    side: number;
    outcome: Outcome;
    left_early: boolean;
    score: number;
    kills: number;
    deaths: number;
    damage_dealt: number;
    damage_taken: number;
}

export interface Result {
    room: number;
    ending: string;
    ticks: number;
    practice: boolean;
    /** The rule set that the winners may go on to. */
    next?: string;
    players: Standing[];
}

export type Stat =
    | "matches"
    | "wins"
    | "losses"
    | "draws"
    | "left_early"
    | "score"
    | "kills"
    | "deaths"
    | "damage_dealt"
    | "damage_taken"
    | "longest_combo"
    | "criticals"
    | "reflections"
    | "levels_solved"
    | "moves"
    | "undos";
export type Stats = Record<Stat, number>;

export interface Rating {
    rating: number;
    deviation: number;
    matches: number;
}

export interface Profile extends Player {
    guest: boolean;
    created_at: number;
    stats: Stats;
    modes: Record<string, Stats>;
    ratings: (Rating & { rules: string; rank: number; players: number })[];
    achievements: { id: string; unlocked_at: number }[];
}

export interface Unlockable {
    id: string;
    /** What unlocks a costume. */
    achievement?: string;
    unlocked: boolean;
    unlocked_at?: number;
    percent: number;
    goals?: { stat: Stat; have: number; need: number }[];
}

export interface MatchPlayer extends Standing, Partial<Omit<Player, "account">> {
    longest_combo: number;
    criticals: number;
    reflections: number;
    rating_before?: number;
    rating_after?: number;
}

export interface FinishedMatch {
    id: number;
    mode: string;
    rules: string;
    map?: string;
    started_at: number;
    ended_at: number;
    ticks: number;
    ending: string;
    practice: boolean;
    ranked: boolean;
    winning_side?: number;
    difficulty?: Difficulty;
    moves?: number;
    undos?: number;
    /** A replay was made, though it may have been deleted since. */
    recorded: boolean;
    player_count: number;
    players: MatchPlayer[];
}

export interface Best {
    moves: number;
    undos: number;
    set_at: number;
    match: number;
}

export type LeaderboardEntry = Player & { rank: number } & (Rating | Best);

export interface LevelProgress {
    id: string;
    solved: boolean;
    setups: {
        difficulty: Difficulty;
        hunters: number;
        par?: number;
        solved: boolean;
        best?: Best;
    }[];
}

export interface Solution {
    setup: Picks;
    status: "solved" | "unsolvable" | "gave_up";
    par?: number;
    /** Only if the rule set gives hints. */
    choices?: { seat: number; choice: string; with: Picks; trail: number }[];
}

export interface Character {
    /** From 1: its place in the pack's `experience_levels`. */
    level: number;
    experience: number;
    /** How many it has made. */
    purchases: number;
    bonus: Bonus;
    goods: { goods: string; count: number; equipped?: boolean }[];
}

export interface Progress {
    room?: number;
    achievements: string[];
    costumes: string[];
    record?: {
        level: string;
        difficulty: Difficulty;
        hunters: number;
        moves: number;
        undos: number;
        rank: number;
    };
    rating?: { rules: string; rating: number; change: number; deviation: number; rank: number };
    goods?: { goods: string; change: number; count: number }[];
    /** Both are present if experience has changed. */
    level?: number;
    level_before?: number;
    /** The character changed during the match, so that what it gained and spent there is void. */
    goods_forfeited?: boolean;
}

type Choosing = { sequence: number; choice: string; with?: Picks };

export interface Requests {
    ping: [Empty, Empty];
    login: [
        { token?: string; name?: string; password?: string; jwt?: string },
        Account & { token: string },
    ];
    register: [{ name: string; password: string }, Account];
    change_password: [{ password: string; new_password: string }, Empty];
    tokens: [Empty, { tokens: Token[] }];
    logout: [{ token_id?: number; everywhere?: boolean }, Empty];
    export_account: [{ after?: number }, { tables: Tables; next?: number }];
    delete_account: [{ password?: string }, Empty];

    pack: [{ hash: Uint8Array }, { pack: Uint8Array }];
    list: [{ mode?: string; rules?: string; after?: number }, { rooms: RoomInfo[]; more: boolean }];
    unfinished: [Empty, { rooms: (RoomInfo & { suspended_at?: number })[] }];
    create: [
        { rules: string; setup?: Picks; loadout?: Picks; private?: boolean; ready_up?: boolean },
        Ticket,
    ];
    join: [
        {
            room?: number;
            rules?: string;
            code?: string;
            rematch?: number;
            after?: number;
            setup?: Picks;
            loadout?: Picks;
            spectate?: boolean;
        },
        Ticket,
    ];
    queue: [{ rules?: string; size?: number; party?: string; loadout?: Picks }, Queueing];
    unqueue: [Empty, Empty];

    seat: [{ ticket: Uint8Array }, Seating];
    resume: [{ room: number; secret: Uint8Array }, Seating];
    ready: [{ ready?: boolean; loadout?: Picks }, Empty];
    fill: [{ count?: number }, { filled: number }];
    chat: [{ text: string }, Empty];
    mute: [{ account: number; muted?: boolean }, Empty];
    choose: [Choosing, { sequence: number }];
    preview: [Choosing, { values: number[] }];
    leave: [{ abandon?: boolean }, { suspended?: boolean }];
    admin: [{ words: string[] }, Table];
    watch: [Partial<Playback> & { match: number }, Showing];
    playback: [Partial<Playback> & { step?: boolean }, Playback];
    follow: [{ seat: number }, Empty];
    roster_changes: [Empty, Empty];
    solution: [{ rules?: string; setup?: Picks }, Solution];

    character: [Empty, Character];
    equip: [{ goods: string; equipped?: boolean }, Character];
    buy: [{ offer: string; purchase: number; count?: number }, Character];

    profile: [{ account?: number }, Profile];
    achievements: [{ account?: number }, { achievements: Unlockable[] }];
    costumes: [{ account?: number }, { wearing?: string; costumes: Unlockable[] }];
    wear: [{ costume?: string }, { wearing?: string }];
    settings: [{ set?: Record<string, Json> }, { settings: Record<string, Json> }];
    history: [
        { account?: number; before?: number; limit?: number },
        { matches: FinishedMatch[]; more: boolean },
    ];
    match: [{ match: number }, { match: FinishedMatch }];
    leaderboard: [
        {
            rules?: string;
            level?: string;
            difficulty?: Difficulty;
            hunters?: number;
            around?: number;
            after?: number;
            limit?: number;
        },
        {
            players: number;
            entries: LeaderboardEntry[];
            more: boolean;
            own?: LeaderboardEntry;
            solution?: string;
        },
    ];
    levels: [
        { rules: string; after?: string; limit?: number },
        { levels: LevelProgress[]; more: boolean; searching: boolean },
    ];
}

/** Any other name is sent as it is. Merge it into `Requests` to give it types. */
export type RequestType = keyof Requests | (string & Empty);
export type Fields<Type> = Type extends keyof Requests ? Requests[Type][0] : object;
export type Reply<Type> = Type extends keyof Requests ? Requests[Type][1] : Record<string, unknown>;
/** The last argument of a call, which may be left out if it would be empty. */
export type Last<Argument> = Empty extends Argument ? [fields?: Argument] : [fields: Argument];
