import { button, iconButton, row } from "./controls.ts";
import { type Child, h } from "./dom.ts";

/** The keys by which controls are reached and worked. */
export const CONTROL_KEYS = /^(Tab|Enter| |Home|End|Arrow.*|Page.*)$/;

/** Keeps the keys that are typed in an element from the stage and from shortcuts. */
export function keepKeys<Made extends HTMLElement>(element: Made, keys = /^/): Made {
    element.addEventListener("keydown", (event) => keys.test(event.key) && event.stopPropagation());
    return element;
}

export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
    const dialog = keepKeys(h("dialog", { class: "dialog", "aria-label": title }));
    const close = iconButton("Close", "close", () => dialog.close());
    // The button comes last, so that the focus begins on the content.
    dialog.append(h("div", "stack", h("h2", {}, title), content, close));
    dialog.addEventListener("close", () => dialog.remove());
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
    document.exitPointerLock?.();
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}

export function closeDialogs(): void {
    for (const dialog of document.querySelectorAll<HTMLDialogElement>("body > .dialog"))
        dialog.close();
}

/** Asks before something that cannot be undone. */
export function confirm(question: string, warning: string, yes: string): Promise<boolean> {
    const dialog = openDialog(
        question,
        h("p", "muted", warning),
        row(
            button("Cancel", () => dialog.close()),
            button(yes, () => dialog.close("yes"), "danger"),
        ),
    );
    return new Promise((resolve) => {
        dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
    });
}
