/** Writes the types of the modes as TypeScript, from the schemas that a real server sends. */
import { execFileSync } from "node:child_process";
import { Client } from "../src/node.ts";
import type { FieldSchema, KindSchema, Schema } from "../src/wire.ts";

export const MODES_FILE = "src/modes.ts";

const ENTRY_TYPES: Record<string, string> = {
    damage_types: "DamageType",
    weapons: "Weapon",
    bodies: "BodyType",
    pickups: "PickupType",
    statuses: "StatusType",
    skills: "Skill",
    items: "Item",
    fighters: "FighterType",
    parties: "Party",
    pieces: "PieceType",
    levels: "Level",
    goods: "Goods",
    variables: "Variable",
    signals: "Signal",
};

const NUMBER_TYPES: Record<string, string> = {
    int: "number",
    tick: "Tick",
    grid: "Metres",
    units: "Metres",
    angle: "Radians",
    entity: "Id",
};

/** A schema does not say which references to the pack can be none. These can, as KIND.FIELD. */
const MAY_BE_NONE: Record<string, RegExp> = {
    arena: /^((body|death)\.weapon|own\.weapon_\d)$/,
    battle: /^(action|cast|result)\./,
    puzzle: /^hit\.damage_type$/,
};

function typeOf(
    mode: string,
    kind: KindSchema,
    { name, type, values }: FieldSchema,
    isPick: boolean,
): string {
    const entry = ENTRY_TYPES[type];
    if (values) return values.map((value) => `"${value}"`).join(" | ");
    if (type === "bool") return isPick ? "0 | 1" : "boolean";
    if (isPick && type === "entity") return "Id | { id: Id }";
    if (entry && isPick) return `string | pack.${entry}`;
    if (entry)
        return `pack.${entry}${MAY_BE_NONE[mode]?.test(`${kind.name}.${name}`) ? " | null" : ""}`;
    const number = NUMBER_TYPES[type];
    if (!number) throw new Error(`${kind.name}.${name} has the unknown type '${type}'`);
    return number;
}

function record(mode: string, kind: KindSchema, isPick = false): string {
    if (!kind.fields.length) return "Empty";
    return `{ ${kind.fields.map((field) => `${field.name}${isPick ? "?" : ""}: ${typeOf(mode, kind, field, isPick)}`).join("; ")} }`;
}

function records(mode: string, kinds: KindSchema[], isPick = false): string {
    return kinds.length
        ? `{\n${kinds.map((kind) => `${kind.name}: ${record(mode, kind, isPick)};`).join("\n")}\n}`
        : "Empty";
}

function describe(mode: string, schema: Schema): string {
    const name = mode.replace(/^./, (letter) => letter.toUpperCase());
    const input = {
        name: "input",
        fields: schema.input.map((field) => ({ name: field.name, type: "int" })),
    };
    return `/** See docs/${mode}.md. */
        export interface ${name} {
            name: "${mode}";
            rules: pack.${name}Rules;
            entities: ${records(mode, schema.entities)};
            own: ${record(mode, schema.own)};
            events: ${records(mode, schema.events)};
            input: ${record(mode, input)};
            choices: ${records(mode, schema.choices, true)};
            setup: ${record(mode, schema.setup, true)};
            loadout: ${record(mode, schema.loadout, true)};
        }`;
}

export async function modeTypes(address: string): Promise<string> {
    const client = new Client(address);
    const modes = new Map<string, string>();
    try {
        await client.login();
        for (const rules of (await client.pack()).rules) {
            if (modes.has(rules.mode)) continue;
            const room = await client.create({ rules });
            modes.set(rules.mode, describe(rules.mode, room.schema));
            await room.leave({ abandon: true });
        }
    } finally {
        client.close();
    }
    const input = `/** Generated from the server's schemas by \`npm run modes\`. */
        import type * as pack from "./pack.ts";
        import type { Empty } from "./requests.ts";

        /** An entity's id, or 0 for none. */
        type Id = number;
        type Tick = number;
        type Metres = number;
        type Radians = number;

        ${[...modes.keys()]
            .sort()
            .map((mode) => modes.get(mode))
            .join("\n\n")}`;
    return execFileSync("biome", ["format", `--stdin-file-path=${MODES_FILE}`], {
        input,
        encoding: "utf8",
    });
}
