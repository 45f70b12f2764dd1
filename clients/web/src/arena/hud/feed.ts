/** Who has lately killed whom. It listens to the room itself: a scene drops an event that is a
 * second old, and a line should outlast a slow frame or a glance at another tab. */
import { type ArenaRoom, type Pose, TICKS_PER_SECOND, type Weapon } from "@riposte/client";
import { h } from "../../kit/dom.ts";
import { until } from "../../kit/lifetime.ts";
import type { Frame } from "../common/frame.ts";
import type { Sides } from "../common/sides.ts";
import type { Shelf } from "../models/kit.ts";
import { weaponIcon } from "./icons.ts";
import { nameOf } from "./parts.ts";

const LINES_MAX = 5;
const LINE_TICKS = 6 * TICKS_PER_SECOND;

interface Kill {
    tick: number;
    victim: Pose;
    killer?: Pose;
    weapon: Weapon | null;
    line?: HTMLElement;
}

export class Feed {
    readonly element = h("div", { class: "arena-feed", role: "log" });
    /** Of the player's own body, the last time that it died. */
    slayer?: Pose;
    #kills: Kill[] = [];

    constructor(
        room: ArenaRoom,
        private sides: Sides,
        private shelf: Shelf,
        signal: AbortSignal,
    ) {
        const stop = room.on("update", ({ events, state, previous }) => {
            const find = (id: number) => state.get(id, "body") ?? previous?.get(id, "body");
            for (const event of events) {
                if (event.kind !== "death") continue;
                const [victim, killer] = [find(event.body), find(event.killer)];
                if (event.body === state.own.body) this.slayer = killer;
                if (!victim || (victim.seat < 0 && (killer?.seat ?? -1) < 0)) continue;
                this.#kills.push({ tick: event.tick, victim, killer, weapon: event.weapon });
                if (this.#kills.length > LINES_MAX) this.#kills.shift()?.line?.remove();
            }
        });
        until(signal, stop);
    }

    update({ scene, followed }: Frame): void {
        for (const kill of this.#kills) {
            const age = scene.tick - kill.tick;
            if (age < 0 || age > LINE_TICKS) kill.line?.remove();
            else if (!kill.line?.parentNode)
                kill.line = this.element.appendChild(this.#line(kill, followed));
        }
    }

    #line({ victim, killer, weapon }: Kill, followed?: Pose): HTMLElement {
        const isOwn = !!followed && [victim.id, killer?.id].includes(followed.id);
        return h(
            "div",
            isOwn ? "followed" : "",
            killer && nameOf(killer, this.sides),
            weapon && weaponIcon(this.shelf, weapon),
            nameOf(victim, this.sides),
            !weapon && h("span", "muted", "fell"),
        );
    }
}
