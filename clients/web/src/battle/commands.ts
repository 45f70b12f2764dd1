/** Choosing an action and its target, by pointer or keys. */
import { RiposteError } from "@riposte/client";
import { fill, h } from "../kit/dom.ts";
import { type Icon, icon } from "../turns/icons.ts";
import { textOf } from "../turns/looks.ts";
import { SOUNDS } from "../turns/sounds.ts";
import { copyOf, type Notice } from "../turns/widgets.ts";
import type { Actor } from "./actor.ts";
import { type Option, optionsOf } from "./options.ts";
import { comingTurns } from "./order.ts";
import type { Theatre } from "./script.ts";
import { fighterFacts } from "./words.ts";

/** A button of the menu. One that only leads to another page has no `option`. */
interface Entry {
    element: HTMLElement;
    key?: string;
    option?: Option;
    press(): void;
}

const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

/** The nearest that lies in a direction, counting distance to the side twice. */
function neighbour<Thing extends { element: Element }>(
    things: Thing[],
    from: Thing,
    [dx, dy]: [number, number],
) {
    const middle = ({ element }: Thing) => {
        const { left, right, bottom } = element.getBoundingClientRect();
        return [(left + right) / 2, bottom] as const;
    };
    const [x, y] = middle(from);
    const ahead = things.flatMap((thing) => {
        const [otherX, otherY] = middle(thing);
        const along = (otherX - x) * dx + (otherY - y) * dy;
        const aside = Math.abs((otherX - x) * dy + (otherY - y) * dx);
        return along > 4 ? { thing, distance: along + aside * 2 } : [];
    });
    return ahead.sort((a, b) => a.distance - b.distance)[0]?.thing;
}

export class Commands {
    readonly #who = h("div", "battle-who");
    readonly #menu = h("div", { class: "battle-menu", role: "group", "aria-label": "Actions" });
    readonly #about = h("div", { class: "battle-about", "aria-live": "polite" });
    readonly element = h(
        "div",
        { class: "battle-commands", hidden: true },
        this.#who,
        this.#menu,
        this.#about,
    );

    #user?: Actor;
    #entries: Entry[] = [];
    #cursor?: Entry;
    /** What has been picked, and waits for a target or a confirmation. */
    #aiming?: Option;
    #target?: Actor;
    #goBack?: () => void;
    #previews = new Map<string, Promise<number[]>>();
    #wantedPreview?: Promise<number[]>;

    constructor(
        private theatre: Theatre,
        private notice: Notice,
        /** Called when a choice has come to nothing. */
        private onRefusal: () => void,
    ) {}

    get isOpen(): boolean {
        return !!this.#user;
    }

    open(user: Actor): void {
        if (this.#user) return;
        this.#user = user;
        this.#previews.clear();
        this.element.hidden = false;
        fill(
            this.#who,
            copyOf(user.portrait),
            h("strong", "display name", user.name),
            user.sp.most > 0 && h("span", {}, `${user.sp.value} / ${user.sp.most} SP`),
        );
        this.#showActions();
        SOUNDS.ready(this.theatre.sound);
    }

    close(): void {
        this.#user = this.#aiming = this.#cursor = this.#wantedPreview = undefined;
        this.element.hidden = true;
        fill(this.#menu);
        this.#mark([]);
    }

    /** Returns whether the key meant something. */
    press(key: string): boolean {
        if (!this.#user) return false;
        const arrow = ARROWS[key];
        const entry = this.#entries.find((each) => each.key === key);
        if (arrow) this.#move(arrow);
        else if (key === "Enter" || key === " ") this.#cursor?.press();
        else if ((key === "Escape" || key === "Backspace") && this.#goBack) this.#goBack();
        else if (entry) entry.press();
        else return false;
        return true;
    }

    hover(actor: Actor | undefined): void {
        if (!this.#user) return;
        if (actor && this.#aiming?.targets.includes(actor)) this.#aimAt(actor);
        else if (actor) this.#describeFighter(actor);
        else if (!this.#aiming) this.#describe(this.#cursor?.option);
    }

    /** Outside aiming, a click on an opponent aims the plain attack at it. */
    click(actor: Actor): void {
        if (!this.#user) return;
        const [attack] = this.#options(this.#user).skills;
        if (this.#aiming?.targets.includes(actor)) this.#choose(this.#aiming, actor);
        else if (!this.#aiming && attack?.targets.includes(actor)) {
            this.#target = actor;
            this.#pick(attack);
        } else this.#describeFighter(actor);
    }

    #options(user: Actor) {
        const { room, field } = this.theatre;
        return optionsOf(room, room.state, user, field.actors);
    }

    #showActions(at?: string): void {
        if (!this.#user) return;
        const { skills, items, guard, flee } = this.#options(this.#user);
        const bag = this.#entry("Items", "flask", "i", () => this.#showItems(items));
        const rest = [
            items.length ? bag : [],
            this.#offer(guard, "g"),
            flee ? this.#offer(flee, "r") : [],
        ];
        this.#showPage([...this.#numbered(skills), ...rest.flat()], at);
    }

    #showItems(items: Option[], at?: string): void {
        const goBack = () => this.#showActions("Items");
        this.#showPage(
            [...this.#numbered(items), this.#entry("Back", "back", "Esc", goBack)],
            at,
            goBack,
        );
    }

    #showPage(entries: Entry[], at?: string, goBack?: () => void, aiming?: Option): void {
        [this.#entries, this.#goBack, this.#aiming] = [entries, goBack, aiming];
        fill(
            this.#menu,
            entries.map(({ element }) => element),
        );
        this.#point(entries.find(({ element }) => element.dataset.name === at) ?? entries[0]);
    }

    #numbered(options: Option[]): Entry[] {
        return options.map((option, index) =>
            this.#offer(option, index < 9 ? `${index + 1}` : undefined),
        );
    }

    #offer(option: Option, key?: string): Entry {
        return this.#entry(option.name, option.icon, key, () => this.#pick(option), option);
    }

    #entry(
        name: string,
        picture: Icon,
        key: string | undefined,
        press: () => void,
        option?: Option,
    ): Entry {
        const point = () => this.#cursor !== entry && this.#point(entry, true);
        const element = h(
            "button",
            {
                class: "button battle-option",
                type: "button",
                "data-name": name,
                "aria-disabled": !!option?.obstacle,
                style: { "--colour": option?.colour },
                on: { click: press, focus: point, pointermove: point },
            },
            icon(picture),
            h("span", "name", name),
            option?.note && h("small", {}, option.note),
            key && h("kbd", { "aria-hidden": true }, key.length > 1 ? key : key.toUpperCase()),
        );
        const entry: Entry = { element, key, option, press };
        return entry;
    }

    #move(arrow: [number, number]): void {
        const aiming = this.#aiming;
        if (aiming?.isAimed && this.#target) {
            // A party stands in a zigzag, so every arrow simply goes along it.
            const { targets } = aiming;
            const step = arrow[1] || -arrow[0] * this.#target.facing;
            const next = targets.at((targets.indexOf(this.#target) + step) % targets.length);
            if (next) this.#aimAt(next);
        } else if (this.#cursor) this.#point(neighbour(this.#entries, this.#cursor, arrow), true);
    }

    #point(entry: Entry | undefined, isHeard = false): void {
        if (!entry) return;
        this.#cursor = entry;
        for (const each of this.#entries) each.element.classList.toggle("current", each === entry);
        // The focus is not taken from the chat or a dialog.
        const { activeElement, body } = document;
        if (activeElement === body || this.element.contains(activeElement)) entry.element.focus();
        if (isHeard) SOUNDS.point(this.theatre.sound);
        if (this.#aiming) return;
        this.#describe(entry.option);
        this.#preview(entry.option);
        this.#mark([]);
    }

    #pick(option: Option): void {
        const { sound } = this.theatre;
        if (option.obstacle) {
            SOUNDS.refuse(sound);
            this.notice.say(`${option.obstacle}.`);
            return;
        }
        if (option.choice === "guard") {
            this.#choose(option);
            return;
        }
        SOUNDS.pick(sound);
        const [entries, goBack] = [this.#entries, this.#goBack];
        const cancel = () => this.#showPage(entries, option.name, goBack);
        const confirm = this.#entry(option.name, option.icon, "Enter", () =>
            this.#choose(option, this.#target),
        );
        confirm.element.classList.add("confirm");
        this.#showPage(
            [confirm, this.#entry("Back", "back", "Esc", cancel)],
            undefined,
            cancel,
            option,
        );
        this.#describe(option);
        this.#aimAt(this.#likelyTarget(option), true);
    }

    /** The last target if it will do; for a kindness, whoever needs it most. */
    #likelyTarget({ targets }: Option): Actor | undefined {
        const health = ({ hp }: Actor) => hp.value / hp.most;
        if (targets[0]?.facing === this.#user?.facing)
            return targets.toSorted((a, b) => health(a) - health(b))[0];
        return targets.find((target) => target === this.#target) ?? targets[0];
    }

    #aimAt(target: Actor | undefined, isNew = false): void {
        const option = this.#aiming;
        if (!option || !target || (!isNew && (target === this.#target || !option.isAimed))) return;
        if (option.isAimed) {
            this.#target = target;
            this.#describeFighter(target);
            const label = this.#entries[0]?.element.querySelector(".name");
            if (label) label.textContent = `${option.name} → ${target.name}`;
        }
        if (!isNew) SOUNDS.point(this.theatre.sound);
        this.#mark(option.isAimed ? [target] : option.targets);
        this.#preview(option, target);
    }

    #mark(aimed: Actor[]): void {
        const { field, order } = this.theatre;
        field.aimed = aimed;
        order.markAimed();
        for (const actor of field.actors) {
            actor.element.classList.toggle("aimed", aimed.includes(actor));
            actor.element.classList.toggle("eligible", !!this.#aiming?.targets.includes(actor));
        }
    }

    #describe(option: Option | undefined): void {
        this.#tell(option?.name, option?.obstacle ?? option?.about, option?.facts ?? []);
    }

    #describeFighter(actor: Actor): void {
        this.#tell(
            actor.name,
            textOf(actor.fighter.type, "about"),
            fighterFacts(this.theatre.room, actor),
        );
    }

    #tell(name: string | undefined, about: string | undefined, facts: string[]): void {
        const tags = facts.map((fact) => h("li", {}, fact));
        fill(this.#about, h("p", {}, h("strong", "display", name), " ", about), h("ul", {}, tags));
    }

    #picks({ picks, isAimed }: Option, target?: Actor) {
        return isAimed && target ? { ...picks, target: target.id } : picks;
    }

    #preview(option: Option | undefined, target = option && this.#likelyTarget(option)): void {
        const { room, order } = this.theatre;
        this.#wantedPreview = undefined;
        if (!option || option.obstacle) {
            order.show(comingTurns(room.state));
            return;
        }
        const picks = this.#picks(option, target);
        const key = option.choice + JSON.stringify(picks);
        const asked = this.#previews.get(key) ?? room.preview(option.choice, picks);
        this.#previews.set(key, asked);
        this.#wantedPreview = asked;
        asked.then(
            (ids) => asked === this.#wantedPreview && order.show(ids, option.name),
            (thrown) => {
                // The turn has passed or the line is down, and either shows by itself.
                if (!(thrown instanceof RiposteError)) throw thrown;
                this.#previews.delete(key);
            },
        );
    }

    #choose(option: Option, target?: Actor): void {
        const { room, sound } = this.theatre;
        SOUNDS.pick(sound);
        this.close();
        room.choose(option.choice, this.#picks(option, target)).catch((thrown) => {
            this.onRefusal();
            this.notice.explain(thrown);
        });
    }
}
