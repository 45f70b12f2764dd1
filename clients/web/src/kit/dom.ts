/** Making elements. A string always becomes text, never markup. */

export type Child = Node | string | number | false | null | undefined | Child[];

type Listeners = {
    [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void;
};
type Attribute = string | number | boolean | null | undefined;

export interface Options {
    class?: string;
    /** By their names in CSS, such as `--side` or `font-size`. */
    style?: Record<string, string | number | undefined>;
    on?: Listeners;
    /** Any other key is an attribute. False leaves it out, unless it is one of ARIA's. */
    [attribute: string]: Attribute | object;
}

function nodes(child: Child): (Node | string)[] {
    if (Array.isArray(child)) return child.flatMap(nodes);
    if (child instanceof Node) return [child];
    return child === false || child === null || child === undefined ? [] : [`${child}`];
}

/** Replaces an element's children. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
    parent.replaceChildren(...nodes(children));
    return parent;
}

function dress<Made extends HTMLElement | SVGElement>(
    made: Made,
    options: Options | string,
    children: Child[],
): Made {
    const all: Options = typeof options === "string" ? { class: options || undefined } : options;
    const { style = {}, on = {}, ...attributes } = all;
    for (const [name, value] of Object.entries(attributes)) {
        if (value === undefined || value === null) continue;
        if (typeof value !== "boolean" || name.startsWith("aria-"))
            made.setAttribute(name, `${value}`);
        else made.toggleAttribute(name, value);
    }
    // The content security policy refuses a `style` attribute, but not this.
    for (const [name, value] of Object.entries(style))
        if (value !== undefined) made.style.setProperty(name, `${value}`);
    for (const [name, listener] of Object.entries(on))
        made.addEventListener(name, listener as EventListener);
    return fill(made, children);
}

/** A string for `options` is the class: `h("p", "muted", "Hello, ", name)`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    options: Options | string = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    return dress(document.createElement(tag), options, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
    tag: Tag,
    options: Options | string = {},
    ...children: Child[]
): SVGElementTagNameMap[Tag] {
    return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), options, children);
}
