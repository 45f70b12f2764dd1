/** Generated from the server's schemas by `npm run modes`. */
import type * as pack from "./pack.ts";
import type { Empty } from "./requests.ts";

/** An entity's id, or 0 for none. */
type Id = number;
type Tick = number;
type Metres = number;
type Radians = number;

/** See docs/arena.md. */
export interface Arena {
    name: "arena";
    rules: pack.ArenaRules;
    entities: {
        match: {
            stage: "waiting" | "playing" | "over";
            deadline: Tick;
            wave: number;
            lives: number;
            waves: number;
        };
        team: { score: number; side: number };
        pickup: { available: boolean; type: pack.PickupType; x: Metres; y: Metres; z: Metres };
        body: {
            x: Metres;
            z: Metres;
            facing: Radians;
            state: "free" | "attacking" | "stunned" | "dodging" | "dead";
            health: number;
            y: Metres;
            weapon: pack.Weapon | null;
            life: number;
            safe: boolean;
            score: number;
            kills: number;
            deaths: number;
            type: pack.BodyType;
            side: number;
            seat: number;
            health_max: number;
        };
        projectile: {
            x: Metres;
            y: Metres;
            z: Metres;
            speed_x: Metres;
            speed_y: Metres;
            speed_z: Metres;
            launched_at: Tick;
            weapon: pack.Weapon;
            owner: Id;
        };
        door: { open: boolean; box: number };
        variable: { value: number; variable: pack.Variable };
        spoils: { count: number; seat: number; goods: pack.Goods };
    };
    own: {
        x_rest: Metres;
        z_rest: Metres;
        energy: number;
        energy_rest: number;
        attack_ready_at: Tick;
        attack_peak_at: Tick;
        combo_step: number;
        y_rest: Metres;
        rise: Metres;
        push_x: Metres;
        push_z: Metres;
        push_ticks: number;
        stunned_until: Tick;
        dodge_heading: Radians;
        dodge_ends_at: Tick;
        dodge_ready_at: Tick;
        respawn_at: Tick;
        body: Id;
        slot: number;
        wanted_slot: number;
        weapon_1: pack.Weapon | null;
        weapon_2: pack.Weapon | null;
        weapon_3: pack.Weapon | null;
        weapon_4: pack.Weapon | null;
    };
    events: {
        swing: { body: Id; weapon: pack.Weapon; step: number };
        hit: {
            attacker: Id;
            target: Id;
            weapon: pack.Weapon;
            x: Metres;
            y: Metres;
            z: Metres;
            damage: number;
            damage_type: pack.DamageType;
            health: number;
            projectile: Id;
        };
        touch: { attacker: Id; target: Id; weapon: pack.Weapon; x: Metres; y: Metres; z: Metres };
        evade: { attacker: Id; target: Id; weapon: pack.Weapon; x: Metres; y: Metres; z: Metres };
        stun: { body: Id; ticks: number };
        interrupt: { body: Id; weapon: pack.Weapon };
        launch: { body: Id; weapon: pack.Weapon; projectile: Id };
        impact: {
            projectile: Id;
            x: Metres;
            y: Metres;
            z: Metres;
            cause: "expired" | "wall" | "body";
        };
        death: {
            body: Id;
            killer: Id;
            weapon: pack.Weapon | null;
            x: Metres;
            y: Metres;
            z: Metres;
            score: number;
        };
        spawn: { body: Id; x: Metres; y: Metres; z: Metres; type: pack.BodyType };
        jump: { body: Id };
        land: { body: Id };
        dodge: { body: Id; heading: Radians };
        switch: { body: Id; weapon: pack.Weapon };
        pickup: { body: Id; pickup: Id; type: pack.PickupType; healed: number };
        wave: { wave: number };
        start: { players: number };
        end: {
            ending: "stopped" | "empty" | "forfeit" | "score" | "time" | "goal" | "defeat";
            winner: number;
        };
        signal: { signal: pack.Signal; seat: number };
        gain: { seat: number; goods: pack.Goods; count: number };
        harm: { target: Id; amount: number; health: number };
        heal: { target: Id; amount: number; health: number };
        overrun: Empty;
    };
    input: {
        heading: number;
        pace: number;
        facing: number;
        held: number;
        pressed: number;
        aiming: number;
        aim_x: number;
        aim_y: number;
        aim_z: number;
    };
    choices: Empty;
    setup: Empty;
    loadout: { weapon?: string | pack.Weapon };
}

/** See docs/battle.md. */
export interface Battle {
    name: "battle";
    rules: pack.BattleRules;
    entities: {
        match: { turn: number; actor: Id; stage: "waiting" | "playing" | "over" };
        fighter: {
            hp: number;
            sp: number;
            guarding: boolean;
            type: pack.FighterType;
            side: number;
            hp_max: number;
            sp_max: number;
        };
        side: { score: number; absences: number; side: number; seat: number; party: pack.Party };
        turn: { fighter: Id; place: number };
        status: { turns: number; fighter: Id; status: pack.StatusType };
        skill: { affordable: number; fighter: Id; skill: pack.Skill; locked: boolean };
        item: { count: number; side: number; item: pack.Item };
        variable: { value: number; variable: pack.Variable };
        spoils: { count: number; seat: number; goods: pack.Goods };
    };
    own: { choosing: boolean; undoable: number; side: number };
    events: {
        turn: { fighter: Id; turn: number };
        action: {
            fighter: Id;
            action: "attack" | "skill" | "item" | "guard" | "flee";
            skill: pack.Skill | null;
            item: pack.Item | null;
        };
        inhibited: { fighter: Id; status: pack.StatusType };
        cast: {
            fighter: Id;
            action: "attack" | "skill" | "item" | "guard" | "flee";
            skill: pack.Skill | null;
            item: pack.Item | null;
        };
        reflect: { fighter: Id };
        strike: { source: Id; target: Id; returned: boolean; lands: boolean };
        result: {
            source: Id;
            target: Id;
            returned: boolean;
            outcome: "damage" | "heal" | "revive" | "restore_sp" | "status" | "miss";
            amount: number;
            critical: boolean;
            hp: number;
            damage_type: pack.DamageType | null;
            skill: pack.Skill | null;
            item: pack.Item | null;
            guarded: boolean;
        };
        status_on: { fighter: Id; status: pack.StatusType; turns: number };
        status_off: {
            fighter: Id;
            status: pack.StatusType;
            cause: "expired" | "cured" | "cancelled" | "woken" | "fallen";
        };
        immune: { fighter: Id; status: pack.StatusType };
        knockout: { fighter: Id; source: Id; score: number };
        guard: { fighter: Id };
        flee: { fighter: Id; escaped: boolean };
        poison: { fighter: Id; status: pack.StatusType; amount: number; hp: number; source: Id };
        regenerate: { fighter: Id; status: pack.StatusType; amount: number; hp: number };
        turn_end: { fighter: Id };
        timeout: { side: number; absences: number };
        undo: { turn: number };
        start: { players: number };
        end: {
            ending:
                | "stopped"
                | "empty"
                | "forfeit"
                | "knockout"
                | "fled"
                | "turn_limit"
                | "trigger";
            winner: number;
        };
        arrive: { fighter: Id; type: pack.FighterType; hp: number };
        signal: { signal: pack.Signal; seat: number };
        gain: { seat: number; goods: pack.Goods; count: number };
        harm: { target: Id; amount: number; health: number };
        heal: { target: Id; amount: number; health: number };
        overrun: Empty;
    };
    input: Empty;
    choices: {
        attack: { target?: Id | { id: Id } };
        skill: { target?: Id | { id: Id }; skill?: string | pack.Skill };
        item: { target?: Id | { id: Id }; item?: string | pack.Item };
        guard: Empty;
        flee: Empty;
        undo: Empty;
        give_up: Empty;
    };
    setup: { enemies?: string | pack.Party };
    loadout: { party?: string | pack.Party };
}

/** See docs/puzzle.md. */
export interface Puzzle {
    name: "puzzle";
    rules: pack.PuzzleRules;
    entities: {
        match: {
            moves: number;
            trail: number;
            round: number;
            turn: number;
            undos: number;
            redos_left: number;
            fallen: boolean;
            stage: "waiting" | "playing" | "over";
            proposal: "none" | "undo" | "redo" | "restart";
            proposer: number;
            level: pack.Level;
            difficulty: "normal" | "hard";
            hunters: number;
            width: number;
            height: number;
        };
        seat: {
            moved: boolean;
            awaited: boolean;
            kills: number;
            absences: number;
            presence: "vacant" | "present" | "gave_up" | "left" | "forfeited";
            seat: number;
            hunter: Id;
        };
        terrain: { x: number; y: number; length: number; tile: "void" | "wall" | "floor" };
        piece: {
            countdown: number;
            x: number;
            y: number;
            health: number;
            status: "plain" | "lit" | "pressed" | "open" | "held" | "dead";
            heading: "up" | "right" | "down" | "left" | "none";
            phase: number;
            solid: boolean;
            type: pack.PieceType;
            size: number;
            health_max: number;
            seat: number;
        };
        variable: { value: number; variable: pack.Variable };
        spoils: { count: number; seat: number; goods: pack.Goods };
    };
    own: {
        steps: number;
        lights: number;
        can_wait: boolean;
        can_undo: boolean;
        can_redo: boolean;
        must_vote: boolean;
        hunter: Id;
    };
    events: {
        step: { piece: Id; x: number; y: number; direction: "up" | "right" | "down" | "left" };
        wait: { piece: Id };
        push: { piece: Id; hunter: Id; direction: "up" | "right" | "down" | "left" };
        turn_round: { piece: Id };
        hit: {
            attacker: Id;
            target: Id;
            x: number;
            y: number;
            damage: number;
            damage_type: pack.DamageType | null;
            health: number;
        };
        death: { piece: Id; x: number; y: number; killer: Id; seat: number };
        light: { piece: Id; hunter: Id; countdown: number };
        blast: { piece: Id; x: number; y: number; radius: number };
        crumble: { piece: Id; x: number; y: number };
        summon: { piece: Id; x: number; y: number; type: pack.PieceType; summoner: Id };
        phase: { piece: Id; phase: number };
        take: { piece: Id; hunter: Id };
        unlock: { piece: Id; hunter: Id; key: Id };
        open: { piece: Id };
        close: { piece: Id };
        press: { piece: Id };
        release: { piece: Id };
        escape: { piece: Id; hunter: Id };
        retire: { piece: Id };
        tick: { round: number };
        undo: { round: number };
        redo: { round: number };
        restart: { rounds: number };
        propose: { seat: number; proposal: "none" | "undo" | "redo" | "restart" };
        consent: { seat: number; proposal: "none" | "undo" | "redo" | "restart" };
        refuse: { seat: number; proposal: "none" | "undo" | "redo" | "restart" };
        lapse: { seat: number; proposal: "none" | "undo" | "redo" | "restart" };
        timeout: { seat: number };
        depart: { seat: number; presence: "vacant" | "present" | "gave_up" | "left" | "forfeited" };
        start: { hunters: number };
        end: {
            ending: "stopped" | "solved" | "gave_up" | "empty" | "forfeit" | "limit";
            moves: number;
            undos: number;
        };
        signal: { signal: pack.Signal; seat: number };
        gain: { seat: number; goods: pack.Goods; count: number };
        harm: { target: Id; amount: number; health: number };
        heal: { target: Id; amount: number; health: number };
        overrun: Empty;
    };
    input: Empty;
    choices: {
        move: { direction?: "up" | "right" | "down" | "left" };
        wait: Empty;
        light: { direction?: "up" | "right" | "down" | "left" };
        undo: Empty;
        redo: Empty;
        restart: Empty;
        give_up: Empty;
        consent: Empty;
        refuse: Empty;
    };
    setup: { level?: string | pack.Level; difficulty?: "normal" | "hard"; hunters?: number };
    loadout: Empty;
}
