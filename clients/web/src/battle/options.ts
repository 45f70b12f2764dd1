/** What the fighter whose turn it is may choose from. */
import type { Battle, BattleRoom, State } from "@riposte/client";
import { describeNeeds } from "../kit/goods.ts";
import type { Icon } from "../turns/icons.ts";
import { textOf } from "../turns/looks.ts";
import type { Actor } from "./actor.ts";
import { type Ability, abilityLook } from "./looks.ts";
import { abilityFacts } from "./words.ts";

export interface Option {
    choice: "attack" | "skill" | "item" | "guard" | "flee";
    picks: { skill?: string; item?: string };
    name: string;
    icon: Icon;
    colour?: string;
    /** Its cost, or how many are left. */
    note?: string;
    about?: string;
    facts: string[];
    /** Whom it can be aimed at. */
    targets: Actor[];
    /** The player picks one of the targets; otherwise it is for them all. */
    isAimed: boolean;
    /** Why it cannot be chosen now. */
    obstacle?: string;
}

export function optionsOf(room: BattleRoom, state: State<Battle>, user: Actor, everyone: Actor[]) {
    const targetsOf = ({ target }: Ability) =>
        everyone.filter((other) => {
            if (target === "user") return other === user;
            const isOpponent = other.facing !== user.facing;
            return (
                isOpponent === target.includes("opponent") &&
                !other.hp.value === (target === "fallen_ally")
            );
        });

    const offer = (choice: Option["choice"], ability: Ability, more: Partial<Option>): Option => {
        const { manner, colour } = abilityLook(room, ability);
        const targets = targetsOf(ability);
        return {
            choice,
            picks: choice === "attack" ? {} : { [choice]: ability.id },
            name: ability.name,
            icon: manner,
            colour,
            about: textOf(ability, "about"),
            facts: abilityFacts(room, ability),
            targets,
            isAimed: ["opponent", "ally", "fallen_ally"].includes(ability.target),
            obstacle: targets.length ? undefined : "There is nobody to use it on",
            ...more,
        };
    };

    const { rules, pack } = room;
    const basic = pack.skills[user.fighter.type.basic_attack];
    const attack = basic ? [offer("attack", basic, { name: "Attack" })] : [];
    const skills = state
        .all("skill")
        .filter(({ fighter }) => fighter === user.id)
        .map(({ skill, affordable, locked }) =>
            offer("skill", skill, {
                note: skill.sp_cost ? `${skill.sp_cost} SP` : undefined,
                ...(affordable ? {} : { obstacle: "Not enough SP" }),
                ...(locked && skill.requires
                    ? { icon: "lock", obstacle: describeNeeds(pack, skill.requires) }
                    : {}),
            }),
        );
    const items = state
        .all("item")
        .filter(({ count }) => count > 0)
        .map(({ item, count }) => offer("item", item, { note: `×${count}`, icon: "flask" }));

    const plain = { picks: {}, targets: [user], isAimed: false };
    const guard: Option = {
        ...plain,
        choice: "guard",
        name: "Guard",
        icon: "shield",
        about: `Takes ${rules.guard_damage}% of each hit until the next turn.`,
        facts: rules.guard_rank < rules.normal_rank ? ["Quick"] : [],
    };
    const flee: Option = {
        ...plain,
        choice: "flee",
        name: "Flee",
        icon: "flee",
        about: "An escape counts as a loss, and a failure costs the turn.",
        facts: [`${rules.flee_chance}% chance`],
    };
    return {
        skills: [...attack, ...skills],
        items,
        guard,
        flee: rules.flee_chance ? flee : undefined,
    };
}
