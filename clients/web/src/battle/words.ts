/** What the battle screen says about things. */
import type { Battle, BattleRoom, GameEvent } from "@riposte/client";
import type { Actor } from "./actor.ts";
import { type Ability, isSpell } from "./looks.ts";

export const ENDINGS: Record<string, string> = {
    knockout: "A party has fallen",
    fled: "A party has fled",
    forfeit: "A player has forfeited",
    trigger: "The battle has been decided",
    turn_limit: "No turns are left",
};

export function describeAction(name: string, { action, skill, item }: GameEvent<Battle, "action">) {
    const ability = item ?? skill;
    if (ability) return `${name} ${isSpell(ability) ? "casts" : "uses"} ${ability.name}`;
    return `${name} ${action === "guard" ? "guards" : "tries to flee"}`;
}

export function describeResult(name: string, result: GameEvent<Battle, "result">): string {
    const { outcome, amount, critical, guarded, returned } = result;
    const notes = [returned && "returned", critical && "critical", guarded && "guarded"].filter(
        Boolean,
    );
    const lines = {
        damage: `${name} takes ${amount}${notes.length ? ` (${notes.join(", ")})` : ""}`,
        heal: `${name} regains ${amount} HP`,
        revive: `${name} rises with ${amount} HP`,
        restore_sp: `${name} is given ${amount} SP`,
        status: `It reaches ${name}`,
        miss: `It misses ${name}`,
    };
    return lines[outcome];
}

const TARGETS: Record<Ability["target"], string> = {
    opponent: "One foe",
    all_opponents: "All foes",
    random_opponent: "Random foes",
    user: "Self",
    ally: "One ally",
    all_allies: "All allies",
    fallen_ally: "A fallen ally",
};

export function abilityFacts({ pack, rules }: BattleRoom, ability: Ability): string[] {
    const { effect, power, hits, max_hits, rank, gives } = ability;
    const element = pack.damage_types[ability.damage_type ?? -1]?.name;
    const wait = (rank || rules.normal_rank) - rules.normal_rank;
    return [
        TARGETS[ability.target],
        effect === "revive"
            ? `${power}% HP`
            : effect !== "status" && `${element ?? "Power"} ${power}`,
        max_hits > 1 && `${max_hits > hits ? `${hits} to ${max_hits}` : hits} hits`,
        ...gives.map(
            ({ status, chance }) =>
                `${pack.statuses[status]?.name}${chance < 100 ? ` ${chance}%` : ""}`,
        ),
        wait !== 0 && (wait < 0 ? "Quick" : "Slow"),
        ability.reflectable && ability.target.includes("opponent") && "Reflectable",
    ].filter((fact): fact is string => !!fact);
}

export function fighterFacts({ pack }: BattleRoom, { fighter, hp, statuses }: Actor): string[] {
    const resistances = fighter.type.resistances.flatMap((percent, index) =>
        percent ? `${percent < 0 ? "Weak to" : "Resists"} ${pack.damage_types[index]?.name}` : [],
    );
    const held = [...statuses].map(([{ name }, turns]) => (turns ? `${name} for ${turns}` : name));
    return [`HP ${hp.value} / ${hp.most}`, ...held, ...resistances];
}
