/** Parts of a screen that wait for the server. */
import { button, redraw } from "./controls.ts";
import { type Child, fill, h } from "./dom.ts";
import { sleep } from "./lifetime.ts";
import { explain } from "./toasts.ts";

export const spinner = () => h("div", { class: "spinner", role: "img", "aria-label": "Loading" });
export const nothing = (...content: Child[]) => h("div", "nothing", content);

/** Stands for what `load` gives, or says why it failed. It takes no part in the layout. */
export function loading(load: () => Promise<Child>): HTMLElement {
    const place = h("div", "contents", nothing(spinner()));
    const attempt = (): Promise<unknown> =>
        load().then(
            (content) => fill(place, content),
            (thrown) => fill(place, nothing(explain(thrown), button("Try again", attempt))),
        );
    void attempt();
    return place;
}

interface Polling<Data> {
    ask(): Promise<Data>;
    draw(data: Data): Child;
    everyMs: number;
    isFinal?(data: Data): boolean;
    signal: AbortSignal;
}

/** Like `loading`, but it asks again and again, and redraws when the answer changes. */
export function polling<Data>({ ask, draw, everyMs, isFinal, signal }: Polling<Data>) {
    const follow = async (shown: Data) => {
        while (!isFinal?.(shown)) {
            await sleep(everyMs, signal);
            if (signal.aborted) return;
            const data = document.hidden ? shown : await ask().catch(() => shown);
            if (JSON.stringify(data) !== JSON.stringify(shown)) redraw(place, draw(data));
            shown = data;
        }
    };
    const place = loading(async () => {
        const data = await ask();
        void follow(data);
        return draw(data);
    });
    return place;
}

/** A button that gives way to the next page of a list. */
export function more(next: () => Element): HTMLElement {
    const place = nothing(button("Show more", () => place.replaceWith(next())));
    return place;
}
