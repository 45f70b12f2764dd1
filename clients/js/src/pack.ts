/** The public part of a pack, as docs/pack-*.md describe it. Lengths are in metres and times in
 * ticks, so speeds are in metres a tick. A reference is an index into its section. */
import { decode } from "@msgpack/msgpack";
import type { Difficulty, Stat } from "./requests.ts";
import { UNITS_PER_METRE } from "./units.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Meta = { [key: string]: Json };
export type Triple = [x: number, y: number, z: number];

export interface Entry {
    id: string;
    name: string;
    meta: Meta;
}

/** So many of the `goods` at that index. */
export interface Amount {
    goods: number;
    count: number;
}

/** What a character must have. A `level` of 0 asks for none. */
export interface Requirement {
    level: number;
    goods: Amount[];
}

export interface Lockable extends Entry {
    requires: Requirement | null;
}

/** In percent. */
export type Bonus = Record<"health" | "damage" | "defence", number>;

export interface Goods extends Lockable {
    kind: "item" | "equipment" | "currency" | "unlock" | "experience";
    start: number;
    max: number;
    battle_item: number | null;
    /** Empty unless it is equipment. */
    slot: string;
    bonus: Bonus | null;
    weapon: number | null;
}

export interface ExperienceLevel extends Entry {
    experience: number;
    bonus: Bonus | null;
}

export interface Offer extends Lockable {
    costs: Amount[];
    gives: Amount[];
}

export interface Variable extends Entry {
    shown: boolean;
}

export type Signal = Entry;
/** What it holds, and who drops it, is secret. */
export type DropTable = Entry;
export type DamageType = Entry;

interface Blow {
    damage: number;
    knockback: number;
    stun: number;
}

export interface ProjectileType extends Blow {
    speed: number;
    radius: number;
    lifetime: number;
    gravity: number;
    chance: number;
    offset: number;
    meta: Meta;
}

export interface Weapon extends Lockable, Blow {
    attack_time: number;
    damage_type: number;
    penetration: number;
    reach: number;
    combo: number;
    energy_cost: number;
    health_cost: number;
    min_range: number;
    max_range: number;
    projectile: ProjectileType | null;
}

export interface Dodge {
    distance: number;
    time: number;
    safe_time: number;
    cooldown: number;
    energy_cost: number;
}

export interface BodyType extends Entry {
    radius: number;
    height: number;
    health: number;
    energy: number;
    /** Each second. */
    energy_regen: number;
    speed: number;
    jump: number;
    resistances: number[];
    knockback_resistance: number;
    weapons: number[];
    slots: number;
    bounty: number;
    dodge: Dodge | null;
}

export interface PickupType extends Entry {
    health: number;
    energy: number;
    weapon: number | null;
    radius: number;
    respawn: number;
}

export interface ArenaMap extends Lockable {
    width: number;
    depth: number;
    plane: boolean;
    gravity: number;
    /** One that names a `door` is one, and starts `open` or shut. */
    boxes: { min: Triple; max: Triple; door: string; open: boolean; meta: Meta }[];
    zones: { id: string; min: Triple; max: Triple; meta: Meta }[];
    pickups: { pickup: number; at: Triple }[];
    exit: { at: Triple; radius: number } | null;
}

export type Attributes = Record<
    "attack" | "defence" | "magic" | "speed" | "accuracy" | "evasion" | "critical",
    number
>;

export interface StatusType extends Entry {
    effect:
        | "none"
        | "stun"
        | "sleep"
        | "silence"
        | "poison"
        | "regeneration"
        | "haste"
        | "slow"
        | "reflect";
    turns: number;
    hp_percent: number;
    damage_type: number | null;
    changes: Attributes;
}

export interface Item extends Entry {
    effect: "damage" | "heal" | "revive" | "restore_sp" | "status";
    target:
        | "opponent"
        | "all_opponents"
        | "random_opponent"
        | "user"
        | "ally"
        | "all_allies"
        | "fallen_ally";
    power: number;
    variance: number;
    damage_type: number | null;
    penetration: number;
    accuracy: number;
    hits: number;
    max_hits: number;
    rank: number;
    reflectable: boolean;
    gives: { status: number; chance: number }[];
    cures: number[];
    uses: "attack" | "magic" | "nothing";
    critical: boolean;
}

export interface Skill extends Item, Lockable {
    sp_cost: number;
    spell: boolean;
}

export interface FighterType extends Entry, Attributes {
    hp: number;
    resistances: number[];
    immunities: number[];
    statuses: number[];
    basic_attack: number;
    bounty: number;
}

export interface Party extends Entry {
    fighters: number[];
}

interface PieceStats {
    health: number;
    damage: number;
    period: number;
}

export interface PieceType extends Entry, PieceStats {
    behaviour:
        | "hunter"
        | "patroller"
        | "rat"
        | "boss"
        | "dynamite"
        | "weak_wall"
        | "block"
        | "key"
        | "door"
        | "switch"
        | "exit"
        | "marker";
    symbol: string | null;
    hard: PieceStats;
    damage_type: number | null;
    penetration: number;
    resistances: number[];
    /** In cells, like `radius`. */
    size: number;
    radius: number;
    phases: {
        health: number;
        haste: number;
        summons: number | null;
        brood: number;
        chases: boolean;
    }[];
    pushable: boolean;
    opened_by: number | null;
    pressed_by: "blocks" | "anything";
}

export interface Level extends Lockable {
    goal: "exit" | "monsters" | "both" | "switches" | "trigger";
    min_hunters: number;
    legend: {
        symbol: string;
        tile: "void" | "wall" | "floor";
        pieces: { piece: number; only: "always" | Difficulty; countdown: number; route: string }[];
    }[];
    drawing: string;
}

export interface Achievement extends Entry {
    description: string;
    earned: "over_time" | "in_one_match" | "by_grant";
    at_least: Partial<Record<Stat, number>>;
    at_most: Partial<Record<Stat, number>>;
    modes: string[];
    rules: number[];
    levels: number[];
    difficulties: Difficulty[];
}

export interface Costume extends Entry {
    achievement: number | null;
}

export interface CommonRules extends Lockable {
    mode: string;
    min_players: number;
    max_players: number;
    /** Those in a match from the ranked queue; 0 if there is no queue. */
    ranked_players: number;
    replay: boolean;
    /** Players bring their characters, and locks hold. */
    characters: boolean;
    /** The rule set that its winners go on to. */
    next: number | null;
}

export interface ArenaRules extends CommonRules {
    mode: "arena";
    map: number;
    body: number;
    sides: "free_for_all" | "teams" | "coop";
    teams: number;
    friendly_fire: { players: boolean; npcs: boolean };
    bodies_block: boolean;
    late_join: boolean;
    safe_spawns: boolean;
    start_delay: number;
    time_limit: number;
    score_limit: number;
    respawn: number;
    spawn_protection: number;
    knockback_time: number;
    stun_immunity: number;
    /** Nothing farther off is sent; 0 is no limit. */
    view_distance: number;
    goal: "none" | "waves" | "boss" | "exit" | "trigger";
    boss: number | null;
    lives: number;
}

export interface BattleRules extends CommonRules {
    mode: "battle";
    parties: number[];
    enemies: number[];
    practice: boolean;
    max_turns: number;
    turn_time: number;
    max_absences: number;
    attack_when_absent: boolean;
    tempo: number;
    normal_rank: number;
    guard_rank: number;
    forecast: number;
    critical_damage: number;
    guard_damage: number;
    heal_divisor: number;
    flee_chance: number;
}

export interface PuzzleRules extends CommonRules {
    mode: "puzzle";
    levels: number[];
    turn_time: number;
    max_absences: number;
    hints: boolean;
    in_order: boolean;
}

export type Rules = ArenaRules | BattleRules | PuzzleRules;

export interface Pack extends Entry {
    format: number;
    damage_types: DamageType[];
    weapons: Weapon[];
    bodies: BodyType[];
    pickups: PickupType[];
    maps: ArenaMap[];
    statuses: StatusType[];
    skills: Skill[];
    items: Item[];
    fighters: FighterType[];
    parties: Party[];
    pieces: PieceType[];
    levels: Level[];
    achievements: Achievement[];
    costumes: Costume[];
    goods: Goods[];
    experience_levels: ExperienceLevel[];
    drop_tables: DropTable[];
    shop: Offer[];
    variables: Variable[];
    signals: Signal[];
    rules: Rules[];
}

type Lengths = true | { [key: string]: Lengths };

const LENGTHS: Lengths = {
    weapons: {
        knockback: true,
        reach: true,
        min_range: true,
        max_range: true,
        projectile: { knockback: true, speed: true, radius: true, gravity: true, offset: true },
    },
    bodies: { radius: true, height: true, speed: true, jump: true, dodge: { distance: true } },
    pickups: { radius: true },
    rules: { view_distance: true },
    maps: {
        width: true,
        depth: true,
        gravity: true,
        boxes: { min: true, max: true },
        zones: { min: true, max: true },
        pickups: { at: true },
        exit: { at: true, radius: true },
    },
};

/** The divisor is a power of two, so prediction gets the same integers back. */
function inMetres(value: unknown, lengths: Lengths): unknown {
    if (Array.isArray(value)) return value.map((item) => inMetres(item, lengths));
    if (lengths === true) return (value as number) / UNITS_PER_METRE;
    const record = value as Record<string, unknown> | null;
    for (const [key, inner] of Object.entries(lengths))
        if (record?.[key]) record[key] = inMetres(record[key], inner);
    return record;
}

export function readPack(bytes: Uint8Array): Pack {
    return inMetres(decode(bytes), LENGTHS) as Pack;
}
