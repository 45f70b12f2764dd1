/** The followed body's health, and for a player their energy, weapons and combo. */
import type { ArenaRoom, Button, OwnPose, Pose, Weapon } from "@riposte/client";
import { h } from "../../kit/dom.ts";
import { describeNeeds } from "../../kit/goods.ts";
import { icon } from "../../kit/icons.ts";
import type { Frame } from "../common/frame.ts";
import { carried } from "../controls/pilot.ts";
import type { Shelf } from "../models/kit.ts";
import { weaponIcon } from "./icons.ts";
import { bar, refill, setVariable, write } from "./parts.ts";

const PIPS_MAX = 8;

function gauge(name: string) {
    const figure = h("b");
    const element = bar(name.toLowerCase(), figure);
    element.role = "meter";
    element.ariaLabel = name;
    const show = (value: number, most: number) => {
        element.hidden = !most;
        if (!most) return;
        write(figure, Math.floor(value));
        setVariable(element, "--value", value / most);
        Object.assign(element, { ariaValueNow: `${Math.floor(value)}`, ariaValueMax: `${most}` });
    };
    return { element, show };
}

export class Vitals {
    #health = gauge("Health");
    #energy = gauge("Energy");
    #slots = h("div", "arena-slots");
    #weapon = h("div", "arena-weapon");
    readonly element = h(
        "div",
        "arena-vitals",
        h("div", "arena-gauges", this.#weapon, this.#health.element, this.#energy.element),
        this.#slots,
    );

    constructor(
        private room: ArenaRoom,
        private shelf: Shelf,
        private press: (button: Button) => void,
    ) {}

    update({ followed, scene: { self } }: Frame): void {
        this.element.hidden = !followed;
        if (!followed) return;
        this.#health.show(followed.health, followed.health_max);
        this.#energy.show(self?.energy ?? 0, self?.type.energy ?? 0);
        this.#showCombo(followed);
        if (self) this.#showSlots(self);
    }

    #showCombo({ weapon, swing }: Pose): void {
        const [step, steps] = [swing?.step ?? 0, weapon?.combo ?? 0];
        const pips = () =>
            Array.from({ length: steps }, (_, pip) => h("i", pip < step ? "lit" : ""));
        refill(this.#weapon, [weapon?.id, step], () => [
            h("span", "name", weapon?.name),
            steps > 1 &&
                h("span", "arena-combo", step > 1 && `Combo ×${step}`, steps <= PIPS_MAX && pips()),
        ]);
    }

    #showSlots(self: OwnPose): void {
        const weapons = carried(this.room, self.type.slots);
        refill(
            this.#slots,
            weapons.map((weapon) => weapon?.id),
            () => {
                const locks = this.#locks(self, weapons);
                return weapons.map((weapon, slot) =>
                    this.#slot(weapon, slot, weapon ? undefined : locks.shift()),
                );
            },
        );
        weapons.forEach((weapon, slot) => {
            const element = this.#slots.children[slot] as HTMLElement;
            const isTooDear =
                !!weapon && (weapon.energy_cost > self.energy || weapon.health_cost >= self.health);
            element.ariaPressed = `${slot === self.slot}`;
            element.classList.toggle("spent", isTooDear);
        });
    }

    /** Says what each of the body's weapons needs, if the character has come without it. */
    #locks({ type }: OwnPose, held: (Weapon | null)[]): string[] {
        const { pack, rules } = this.room;
        return type.weapons.flatMap((index) => {
            const weapon = pack.weapons[index];
            if (!rules.characters || !weapon?.requires || held.includes(weapon)) return [];
            return `${weapon.name}: ${describeNeeds(pack, weapon.requires)}`;
        });
    }

    #slot(weapon: Weapon | null, slot: number, lock?: string): HTMLElement {
        const pointerdown = () => this.press(`slot_${slot + 1}` as Button);
        const options = {
            class: "arena-slot",
            role: "button",
            title: weapon?.name ?? lock ?? "Empty slot",
            on: { pointerdown },
        };
        return h(
            "div",
            options,
            weapon ? weaponIcon(this.shelf, weapon) : lock && icon("lock"),
            h("small", "", slot + 1),
        );
    }
}
