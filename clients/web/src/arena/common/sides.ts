/** Who is who: names, colours, and who is against whom. */
import type { ArenaRoom, Pose } from "@riposte/client";
import { Color } from "three";
import { type BodyLook, bodyLook, nthHue } from "./looks.ts";

const TEAM_NAMES = ["Blue", "Red", "Green", "Gold", "Violet", "Pink", "Teal", "Silver"];

/** The theme has only eight. */
function nthColour(index: number): Color {
    const themed = getComputedStyle(document.documentElement).getPropertyValue(`--side-${index}`);
    return themed ? new Color(themed.trim()) : nthHue(index, 0.8, 0.66);
}

export const MONSTER_COLOUR = new Color("#ff5540");

export function teamName(side: number): string {
    return `${TEAM_NAMES[side - 1] ?? side} team`;
}

export class Sides {
    #colours = new Map<number, Color>();

    constructor(private room: ArenaRoom) {}

    player({ seat }: Pose) {
        return seat < 0 ? undefined : this.room.roster.players.find((each) => each.seat === seat);
    }

    name(body: Pose): string {
        return this.player(body)?.name ?? body.type.name;
    }

    teamColour(side: number): Color {
        const colour = this.#colours.get(side) ?? nthColour(side - 1);
        this.#colours.set(side, colour);
        return colour;
    }

    /** Outside a team match each player has their own, by seat. */
    colour({ seat, side }: Pose): Color {
        if (seat < 0) return MONSTER_COLOUR;
        const { sides } = this.room.rules;
        if (sides === "teams") return this.teamColour(side);
        // The second colour is red, which among allies would say "monster".
        return this.teamColour(sides === "coop" && seat > 0 ? seat + 2 : seat + 1);
    }

    /** Changes whenever `look` would. */
    outfit(body: Pose): string {
        return `${body.type.id} ${body.side} ${body.seat} ${this.player(body)?.costume}`;
    }

    look(body: Pose): BodyLook {
        const { pack } = this.room;
        const worn = this.player(body)?.costume;
        // The theme's colours are meant for text, and would be washed out by the sun.
        const flag =
            body.seat < 0 ? undefined : this.colour(body).clone().offsetHSL(0, 0.05, -0.13);
        return bodyLook(body.type, pack, flag, pack.costumes.find(({ id }) => id === worn)?.meta);
    }
}

export function areEnemies(one: Pose, other: Pose): boolean {
    return one.side !== other.side;
}
