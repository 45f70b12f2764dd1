/** Putting a mode's stage on the screen. */
import { h } from "../../kit/dom.ts";
import { nothing } from "../../kit/loading.ts";
import { explain } from "../../kit/toasts.ts";
import { findStage, type Stage, type StageContext } from "../../stage.ts";

export async function mountStage(
    parent: HTMLElement,
    context: Omit<StageContext, "root">,
): Promise<Stage | undefined> {
    const { room, signal } = context;
    const mount = await findStage(room.mode);
    if (signal.aborted) return undefined;
    const root = h("div", { class: "stage", "data-mode": room.mode });
    parent.prepend(root);
    signal.addEventListener("abort", () => root.remove());
    try {
        if (mount) return mount({ ...context, root });
        root.append(nothing(`This page cannot draw the mode “${room.mode}”.`));
    } catch (thrown) {
        root.replaceChildren(nothing(`The match cannot be shown. ${explain(thrown)}`));
        console.error(thrown);
    }
    return undefined;
}
