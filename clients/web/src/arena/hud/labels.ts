/** Text that is tied to places in the world: name plates, damage numbers, and pointers to what is
 * off the screen. */
import type { Point, Pose } from "@riposte/client";
import type { Color } from "three";
import { h } from "../../kit/dom.ts";
import type { Rig, Spot } from "../common/camera.ts";
import type { Frame } from "../common/frame.ts";
import { above } from "../common/ink.ts";
import { areEnemies, type Sides } from "../common/sides.ts";
import { bar, setVariable, write } from "./parts.ts";

const FLOATERS_MAX = 24;
const FLOAT_SECONDS = 0.9;
const PLATES_MAX = 40;
const POINTERS_MAX = 6;

export type FloaterStyle = "dealt" | "taken" | "other" | "heal" | "score" | "loot" | "word";

interface Floater {
    element: HTMLElement;
    at: Point;
    age: number;
    from: Spot;
    shift: Spot;
}

function put({ style }: HTMLElement, { x, y }: Spot, more = ""): void {
    const place = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
    style.transform = `${place} translate(-50%, -100%) ${more}`;
}

export class Labels {
    readonly element = h("div", { class: "arena-labels", "aria-hidden": true });
    #plates = new Map<number, { element: HTMLElement; name: HTMLElement }>();
    #floaters: Floater[] = [];
    #pointers = Array.from({ length: POINTERS_MAX }, () => h("i", "arena-pointer"));

    constructor(
        private rig: Rig,
        private sides: Sides,
    ) {
        this.element.append(...this.#pointers);
    }

    float(at: Point, text: string, style: FloaterStyle): void {
        const spot = this.rig.spotOf(at);
        if (!spot) return;
        // Those that come together fan out to alternate sides, each a little higher.
        const crowd = this.#floaters.filter(
            (other) =>
                other.age < 0.45 && Math.hypot(other.from.x - spot.x, other.from.y - spot.y) < 60,
        ).length;
        const shift = { x: crowd && (crowd % 2 ? 34 : -34), y: -Math.min(crowd, 5) * 17 };
        if (this.#floaters.length === FLOATERS_MAX) this.#floaters.shift()?.element.remove();
        const element = this.element.appendChild(h("b", `arena-floater ${style}`, text));
        this.#floaters.push({ element, at, age: 0, from: spot, shift });
    }

    update(frame: Frame, exit?: Point): void {
        this.#placePlates(frame);
        this.#placePointers(frame, exit);
        this.#floaters = this.#floaters.filter((floater) => this.#raise(floater, frame.seconds));
    }

    clear(): void {
        for (const { element } of this.#floaters.splice(0)) element.remove();
    }

    #raise(floater: Floater, seconds: number): boolean {
        const { element, at, shift } = floater;
        const share = floater.age / FLOAT_SECONDS;
        const spot = share < 1 && this.rig.spotOf(at, 1);
        floater.age += seconds;
        if (!spot) {
            element.remove();
            return false;
        }
        const risen = 1 - (1 - share) ** 3;
        put(
            element,
            { x: spot.x + shift.x * (1 + risen / 2), y: spot.y + shift.y - 44 * risen },
            `scale(${1 + 0.4 * Math.max(1 - share * 7, 0)})`,
        );
        element.style.opacity = `${Math.min((1 - share) * 4, 1)}`;
        return true;
    }

    /** Players always have one, and monsters once they are hurt. */
    #placePlates({ scene, followed }: Frame): void {
        const unseen = new Set(this.#plates.keys());
        let room = PLATES_MAX;
        for (const body of scene.bodies) {
            if (body.state === "dead" || (body.seat < 0 && body.health === body.health_max))
                continue;
            const spot = this.rig.spotOf(above(body, body.type.height * 1.28));
            if (!spot || room-- <= 0) continue;
            const { element, name } = this.#plates.get(body.id) ?? this.#newPlate(body.id);
            const player = this.sides.player(body);
            unseen.delete(body.id);
            write(name, player?.name ?? "");
            element.classList.toggle("followed", body.id === followed?.id);
            element.classList.toggle("away", !!player?.away);
            setVariable(element, "--colour", this.sides.colour(body).getStyle());
            setVariable(element, "--value", body.health / body.health_max);
            put(element, spot);
        }
        for (const id of unseen) {
            this.#plates.get(id)?.element.remove();
            this.#plates.delete(id);
        }
    }

    #newPlate(id: number) {
        const name = h("span", "name");
        const plate = { name, element: h("div", "arena-plate", name, bar("")) };
        this.element.prepend(plate.element);
        this.#plates.set(id, plate);
        return plate;
    }

    #placePointers({ scene, followed }: Frame, exit?: Point): void {
        const { focus } = this.rig;
        const isWanted = (body: Pose) =>
            followed && body.state !== "dead" && areEnemies(followed, body);
        const goals: { at: Point; colour?: Color }[] = scene.bodies
            .filter(isWanted)
            .sort((a, b) => focus.distanceToSquared(a) - focus.distanceToSquared(b))
            .slice(0, POINTERS_MAX)
            .map((body) => ({
                at: above(body, body.type.height / 2),
                colour: this.sides.colour(body),
            }));
        if (exit) goals.unshift({ at: exit });
        this.#pointers.forEach((pointer, index) => {
            const goal = goals[index];
            pointer.hidden = !goal || !!this.rig.spotOf(goal.at, 0);
            if (!goal || pointer.hidden) return;
            const { spot, angle } = this.rig.edgeTowards(goal.at);
            setVariable(pointer, "--colour", goal.colour?.getStyle() ?? "var(--good)");
            put(pointer, spot, `rotate(${angle}rad)`);
        });
    }
}
