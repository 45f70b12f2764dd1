/** A stick that appears under the left thumb, and buttons under the right. */
import type { Button } from "@riposte/client";
import { h, svg } from "../../kit/dom.ts";
import { type Device, type Grip, type Report, type Stick, stick } from "./device.ts";

/** In CSS pixels, from a stick's centre to its rim. */
const THROW = 48;

const ICONS = {
    attack: "M20 4l-1 5-8 8-4-4 8-8zM5 11l8 8M8.5 15.5L4 20",
    jump: "M6 12l6-6 6 6M6 19l6-6 6 6",
    dodge: "M13 6l6 6-6 6M3 12h16M5 7h4M5 17h4",
};

/** Tells where one finger is from where it came down, and then that it has lifted. */
function track(
    element: HTMLElement,
    begin: (event: PointerEvent) => void,
    drag: (to?: Stick) => void,
): void {
    let start: PointerEvent | undefined;
    element.onpointerdown = (event) => {
        if (start) return;
        start = event;
        element.setPointerCapture(event.pointerId);
        element.classList.add("held");
        begin(event);
    };
    element.onpointermove = ({ pointerId, clientX, clientY }) => {
        if (pointerId === start?.pointerId)
            drag({ x: (clientX - start.clientX) / THROW, y: (clientY - start.clientY) / THROW });
    };
    element.onlostpointercapture = ({ pointerId }) => {
        if (pointerId !== start?.pointerId) return;
        start = undefined;
        element.classList.remove("held");
        drag();
    };
}

export class Touch implements Device {
    readonly element: HTMLElement;
    #grip: Grip = {};

    constructor(
        private report: Report,
        buttons: (Button & keyof typeof ICONS)[],
    ) {
        this.element = h(
            "div",
            "arena-touch",
            this.#stickZone(),
            buttons.map((name) => this.#button(name)),
        );
    }

    read(): Grip {
        return this.#grip;
    }

    #stickZone(): HTMLElement {
        const knob = h("i");
        const base = h("div", "arena-stick", knob);
        const zone = h("div", "arena-stick-zone", base);
        const moveUnder = ({ clientX, clientY }: PointerEvent) => {
            const { left, top, width, height } = base.getBoundingClientRect();
            const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
            base.style.translate = `${x}px ${y}px`;
        };
        track(zone, moveUnder, (to) => {
            const move = to && stick(to.x, to.y, 0.15);
            this.#grip.move = move;
            knob.style.translate = move ? `${move.x * THROW}px ${move.y * THROW}px` : "";
            if (!to) base.style.translate = "";
        });
        return zone;
    }

    /** Dragging from the attack button aims. */
    #button(name: keyof typeof ICONS): HTMLElement {
        const icon = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] }));
        const button = h(
            "div",
            { class: `arena-thumb ${name}`, role: "button", "aria-label": name },
            icon,
        );
        const press = () => {
            if (name === "attack") this.#grip.attack = true;
            this.report(name);
        };
        track(button, press, (to) => {
            if (name !== "attack") return;
            this.#grip.attack = !!to;
            this.#grip.look = to && stick(to.x, to.y, 0.6);
        });
        return button;
    }
}
