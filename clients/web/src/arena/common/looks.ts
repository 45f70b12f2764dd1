/** What a pack's entries look like: what their `meta` says, or else what their numbers suggest.
 * docs/browser-arena.md lists the vocabulary. */
import type {
    ArenaMap,
    BodyType,
    DamageType,
    Entry,
    Meta,
    Pack,
    PickupType,
    Weapon,
} from "@riposte/client";
import { Color, SRGBColorSpace } from "three";
import { hashText } from "./chance.ts";

const BODIES = ["knight", "raider", "mage", "ogre", "hound", "slime"] as const;
// biome-ignore format: a list of words
const HATS = [
    "plume", "visor", "helmet", "horns", "cap", "band", "hood", "cone", "crown",
    "halo", "none",
] as const;
// biome-ignore format: a list of words
const WEAPONS = [
    "sword", "daggers", "spear", "glaive", "axe", "hammer", "club", "scythe",
    "bow", "staff", "none",
] as const;
const SOUNDS = ["swish", "flick", "thrust", "thud", "twang", "rend", "roar", "snap"] as const;
const SHOTS = ["arrow", "fireball", "wave", "orb"] as const;
const PICKUPS = ["flask", "gem", "weapon", "chest", "brazier"] as const;
const BOXES = ["wall", "pillar", "dais", "crate", "hedge", "block", "gate"] as const;
const GROUNDS = ["flagstones", "overgrown", "grass", "bare"] as const;

export type BodyModel = (typeof BODIES)[number];
export type Hat = (typeof HATS)[number];
export type WeaponModel = (typeof WEAPONS)[number];
export type WeaponSound = (typeof SOUNDS)[number];
export type BoxModel = (typeof BOXES)[number];

export interface BodyLook {
    model: BodyModel;
    hat: Hat;
    colour: Color;
    trim: Color;
    /** Of the cape and the plume: a player's side, whatever their costume. */
    flag: Color;
}

export interface WeaponLook {
    model: WeaponModel;
    sound: WeaponSound;
    colour: Color;
    glows: boolean;
}

export interface MapLook {
    ground: (typeof GROUNDS)[number];
    floor: Color;
    stone: Color;
    foliage: Color;
    banner: Color;
    sky: Color;
    sun: Color;
    isNight: boolean;
}

function wordOf<Word extends string>(value: unknown, words: readonly Word[]): Word | undefined {
    return words.find((word) => word === value);
}

function colourOf(value: unknown): Color | undefined {
    const isColour = typeof value === "string" && /^#([\da-f]{3}){1,2}$/i.test(value);
    return isColour ? new Color(value) : undefined;
}

function hueOf({ id }: Entry, saturation: number, lightness: number): Color {
    return new Color().setHSL(hashText(id), saturation, lightness, SRGBColorSpace);
}

/** Steps of the golden ratio round the wheel keep any number of colours apart. */
export function nthHue(index: number, saturation: number, lightness: number): Color {
    return new Color().setHSL(0.66 + index * 0.618, saturation, lightness, SRGBColorSpace);
}

/** A look is asked for in every frame, and depends only on its entry. */
function remembered<Key extends object, Look>(make: (key: Key) => Look): (key: Key) => Look {
    const looks = new WeakMap<Key, Look>();
    return (key) => {
        if (!looks.has(key)) looks.set(key, make(key));
        return looks.get(key) as Look;
    };
}

const USUAL_HATS: Record<BodyModel, Hat> = {
    knight: "plume",
    raider: "horns",
    mage: "hood",
    ogre: "none",
    hound: "none",
    slime: "none",
};

function guessBody(type: BodyType, pack: Pack): BodyModel {
    if (type.height < 2.4 * type.radius) return "slime";
    if (type.height < 3.2 * type.radius && type.height < 1.4) return "hound";
    if (type.radius >= 0.7) return "ogre";
    if (pack.weapons[type.weapons[0] ?? -1]?.damage === 0) return "mage";
    const isPlayed = pack.rules.some(
        (rules) => rules.mode === "arena" && pack.bodies[rules.body] === type,
    );
    return isPlayed ? "knight" : "raider";
}

export function bodyLook(type: BodyType, pack: Pack, side?: Color, costume: Meta = {}): BodyLook {
    const model = wordOf(type.meta.model, BODIES) ?? guessBody(type, pack);
    const flag = side ?? colourOf(type.meta.colour) ?? nthHue(pack.bodies.indexOf(type), 0.5, 0.46);
    return {
        model,
        hat: wordOf(costume.hat, HATS) ?? wordOf(type.meta.hat, HATS) ?? USUAL_HATS[model],
        colour: colourOf(costume.colour) ?? flag,
        trim: colourOf(costume.trim) ?? colourOf(type.meta.trim) ?? new Color("#e9c46a"),
        flag,
    };
}

const USUAL_SOUNDS: Record<WeaponModel, WeaponSound> = {
    sword: "swish",
    daggers: "flick",
    spear: "thrust",
    glaive: "rend",
    axe: "swish",
    hammer: "thud",
    club: "thud",
    scythe: "rend",
    bow: "twang",
    staff: "roar",
    none: "snap",
};

function guessWeapon({ damage, projectile, reach, knockback, attack_time }: Weapon): WeaponModel {
    if (!damage) return projectile?.gravity ? "bow" : "staff";
    if (reach >= 2.4) return "spear";
    if (knockback >= 2) return "hammer";
    if (reach < 1) return "daggers";
    return attack_time > 45 ? "axe" : "sword";
}

export const weaponLook = remembered((weapon: Weapon): WeaponLook => {
    const model = wordOf(weapon.meta.model, WEAPONS) ?? guessWeapon(weapon);
    return {
        model,
        sound: wordOf(weapon.meta.sound, SOUNDS) ?? USUAL_SOUNDS[model],
        colour: colourOf(weapon.meta.colour) ?? hueOf(weapon, 0.3, 0.76),
        glows: weapon.meta.glow === true,
    };
});

export const shotLook = remembered((weapon: Weapon) => {
    const meta = weapon.projectile?.meta ?? {};
    const held = weaponLook(weapon);
    return {
        model: wordOf(meta.model, SHOTS) ?? (held.model === "bow" ? "arrow" : "orb"),
        colour: colourOf(meta.colour) ?? held.colour,
    };
});

export const damageColour = remembered(
    (type: DamageType) => colourOf(type.meta.colour) ?? hueOf(type, 0.85, 0.68),
);

export function pickupLook(type: PickupType, pack: Pack) {
    const weapon = pack.weapons[type.weapon ?? -1];
    const held = weapon && weaponLook(weapon);
    const isVisible = held && held.model !== "none";
    const model = wordOf(type.meta.model, PICKUPS) ?? (weapon ? "weapon" : "flask");
    return {
        model: model === "weapon" && !isVisible ? "gem" : model,
        weapon,
        colour:
            colourOf(type.meta.colour) ??
            held?.colour ??
            new Color(type.health ? "#e0475b" : "#f2c94c"),
    };
}

type Box = ArenaMap["boxes"][number];

function guessBox({ min, max, door }: Box): BoxModel {
    if (door) return "gate";
    const [width, height, depth] = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
    const [narrow, wide] = [Math.min(width, depth), Math.max(width, depth)];
    if (wide <= 1.5 * narrow && height >= 1.8 * wide) return "pillar";
    if (wide <= 2.5 && height <= 2.5 && narrow >= 0.8) return "crate";
    return height <= 1 && narrow >= 3 ? "dais" : "wall";
}

export function boxLook(box: Box): { model: BoxModel; colour?: Color } {
    return {
        model: wordOf(box.meta.model, BOXES) ?? guessBox(box),
        colour: colourOf(box.meta.colour),
    };
}

/** A zone without one is not drawn. */
export const zoneColour = remembered((zone: ArenaMap["zones"][number]) =>
    colourOf(zone.meta.colour),
);

export function mapLook(map: ArenaMap): MapLook {
    const { meta } = map;
    const floor = colourOf(meta.floor) ?? hueOf(map, 0.3, 0.55).lerp(new Color("#b3a58c"), 0.7);
    const sky = colourOf(meta.sky) ?? new Color("#7fb9f5");
    const isNight = sky.r + sky.g + sky.b < 0.45;
    const isGreen = floor.g > 1.2 * Math.max(floor.r, floor.b);
    return {
        ground: wordOf(meta.ground, GROUNDS) ?? (isGreen ? "grass" : "flagstones"),
        floor,
        stone: colourOf(meta.stone) ?? new Color("#a8a29a"),
        foliage: colourOf(meta.foliage) ?? new Color("#55883f"),
        banner: colourOf(meta.banner) ?? hueOf(map, 0.6, 0.4),
        sky,
        sun: colourOf(meta.sun) ?? new Color(isNight ? "#a9c0ff" : "#ffe9c4"),
        isNight,
    };
}
