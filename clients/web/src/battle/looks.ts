/** How fighters, skills and statuses look and sound, with or without `meta`. */
import type { BattleRoom, FighterType, Item, Skill, StatusType } from "@riposte/client";
import { legible } from "../turns/colour.ts";
import type { Model } from "../turns/figures/rig.ts";
import { ICONS, type Icon } from "../turns/icons.ts";
import { colourOf, lookUp, modelOf, ownColour, pickFor, textOf } from "../turns/looks.ts";
import { type Play, SKILL_SOUNDS } from "../turns/sounds.ts";

/** What a fighter uses. */
export type Ability = Skill | Item;

/** How each `meta.effect` gets to its target, and its sound if the pack names none. */
const MANNERS = {
    slash: ["melee", "swish"],
    thrust: ["melee", "thrust"],
    smash: ["melee", "thud"],
    bite: ["melee", "snap"],
    arrow: ["missile", "twang"],
    fire: ["missile", "roar"],
    frost: ["missile", "snap"],
    smoke: ["missile", "hiss"],
    sparkle: ["missile", "chime"],
    light: ["aura", "chime"],
    shout: ["aura", "roar"],
} as const;

export type Manner = keyof typeof MANNERS;

export interface AbilityLook {
    manner: Manner;
    reach: (typeof MANNERS)[Manner][0];
    colour: string;
    play: Play;
}

export const isSpell = (ability: Ability) => "spell" in ability && ability.spell;

function guessManner(ability: Ability): Manner {
    if (ability.effect === "heal" || ability.effect === "revive") return "light";
    if (ability.effect !== "damage") return "sparkle";
    return pickFor<Manner>(
        ability,
        ability.uses === "attack" ? ["slash", "thrust", "smash"] : ["fire", "frost"],
    );
}

export function abilityLook({ pack }: BattleRoom, ability: Ability): AbilityLook {
    const named = textOf(ability, "effect");
    const manner = lookUp(MANNERS, named) ? (named as Manner) : guessManner(ability);
    const [reach, sound] = MANNERS[manner];
    const element = ownColour(pack.damage_types[ability.damage_type ?? -1]);
    return {
        manner,
        reach,
        colour: legible(ownColour(ability) ?? element ?? colourOf(ability)),
        play: lookUp(SKILL_SOUNDS, textOf(ability, "sound")) ?? SKILL_SOUNDS[sound],
    };
}

const STATUS_ICONS: Record<StatusType["effect"], Icon> = {
    none: "sparkle",
    stun: "star",
    sleep: "moon",
    silence: "cross",
    poison: "drop",
    regeneration: "heart",
    haste: "up",
    slow: "down",
    reflect: "diamond",
};

export function statusLook(status: StatusType): { icon: Icon; colour: string; harmful: boolean } {
    const named = textOf(status, "icon");
    const { harmful } = status.meta;
    const seemsHarmful =
        ["stun", "sleep", "silence", "poison", "slow"].includes(status.effect) ||
        Object.values(status.changes).reduce((sum, change) => sum + change, 0) < 0;
    return {
        icon: lookUp(ICONS, named) ? (named as Icon) : (STATUS_ICONS[status.effect] ?? "sparkle"),
        colour: legible(colourOf(status)),
        harmful: typeof harmful === "boolean" ? harmful : seemsHarmful,
    };
}

export function fighterLook(
    type: FighterType,
    isPlayed: boolean,
): { model: Model; height: number } {
    const heroes =
        type.magic > type.attack
            ? ["mage", "enchanter", "cleric"]
            : ["knight", "rogue", "ranger", "hunter"];
    const monsters =
        type.magic > type.attack
            ? ["shaman", "wisp"]
            : ["raider", "skeleton", "slime", "hound", "beetle"];
    const model = modelOf(type, "model", pickFor(type, isPlayed ? heroes : monsters));
    const { height } = type.meta;
    const isUsable = typeof height === "number" && height > 0;
    return { model, height: isUsable ? Math.min(Math.max(height, 0.5), 4) : model.height };
}
