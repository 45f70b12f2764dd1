/** Buttons, choices and forms. */
import { type Child, fill, h } from "./dom.ts";
import { type Icon, icon } from "./icons.ts";
import { complain, explain } from "./toasts.ts";

/** Runs one action at a time. The element is not disabled meanwhile, which would lose the focus. */
export async function busy(
    element: Element,
    action: () => unknown,
    onFailure = complain,
): Promise<void> {
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    try {
        await action();
    } catch (thrown) {
        onFailure(thrown);
    } finally {
        element.removeAttribute("aria-busy");
    }
}

export function pressable(classes: string, action: () => unknown, ...content: Child[]) {
    const made = h("button", { type: "button", class: classes }, content);
    made.addEventListener("click", () => void busy(made, action));
    return made;
}

/** `look` is classes of the theme's, such as "primary small". */
export const button = (label: string, action: () => unknown, look = "", picture?: Icon) =>
    pressable(`button ${look}`, action, picture && icon(picture), h("span", {}, label));

export function relabel(made: HTMLElement, label: string, picture: Icon): void {
    made.title = label;
    made.setAttribute("aria-label", label);
    fill(made, icon(picture));
}

export function iconButton(label: string, picture: Icon, action: () => unknown) {
    const made = pressable("button quiet square", action);
    relabel(made, label, picture);
    return made;
}

export const row = (...children: Child[]) => h("div", "row", children);
export const stack = (...children: Child[]) => h("div", "stack", children);
export const badge = (text: string, look = "") => h("span", `badge ${look}`, text);
export const meter = (value: number) => h("div", { class: "meter", style: { "--value": value } });

export const field = (label: string, control: Child) =>
    h("label", "field", h("span", "label", label), control);

export interface Option<Value> {
    value: Value;
    label: string;
    picture?: Child;
    disabled?: boolean;
}

let groups = 0;

/** Radio buttons, side by side. */
export function choices<Value>(
    label: string,
    options: Option<Value>[],
    chosen: Value,
    choose: (value: Value) => void,
): HTMLElement {
    const name = `choices-${++groups}`;
    const items = options.map(({ value, label, picture, disabled }) => {
        const on = { change: () => choose(value) };
        const input = h("input", { type: "radio", name, checked: value === chosen, disabled, on });
        return h("label", "choice", input, picture, h("span", {}, label));
    });
    return h("fieldset", "choices", h("legend", "label", label), items);
}

/** For more options than fit side by side. */
export function menu<Value>(
    label: string,
    options: Option<Value>[],
    chosen: Value,
    choose: (value: Value) => void,
): HTMLElement {
    const items = options.map((each) =>
        h("option", { selected: each.value === chosen, disabled: each.disabled }, each.label),
    );
    const select = h("select", { "aria-label": label }, items);
    select.addEventListener("change", () => {
        const option = options[select.selectedIndex];
        if (option) choose(option.value);
    });
    return field(label, select);
}

export function toggle(label: string, isOn: boolean, set: (isOn: boolean) => void): HTMLElement {
    const input = h("input", { type: "checkbox", checked: isOn });
    input.addEventListener("change", () => set(input.checked));
    return h("label", "toggle", input, label);
}

/** What `submit` throws is shown in the form, which keeps what was typed. */
export function form(fields: Child, label: string, submit: () => unknown, look = "primary") {
    const fault = h("p", { class: "fault", role: "alert" });
    const send = h("button", { type: "submit", class: `button ${look}` }, label);
    const made = h("form", "stack", fields, fault, send);
    made.addEventListener("submit", (event) => {
        event.preventDefault();
        fill(fault);
        void busy(send, submit, (thrown) => void fill(fault, explain(thrown)));
    });
    return made;
}

/** Like `fill`, but the focus stays on the same control, counting from the first. */
export function redraw(parent: Element, ...children: Child[]): void {
    const controls = () => [...parent.querySelectorAll<HTMLElement>("a, button, input, select")];
    const focused = controls().indexOf(document.activeElement as HTMLElement);
    fill(parent, children);
    controls()[focused]?.focus({ preventScroll: true });
}
