/** The banner that names each action, and the log of what came of it. */
import { fill, h } from "../kit/dom.ts";
import { copyOf } from "../turns/widgets.ts";
import type { Actor } from "./actor.ts";

const LINES_MAX = 60;

export class Herald {
    readonly banner = h("div", { class: "battle-banner", "aria-hidden": true });
    readonly log = h("div", { class: "battle-log", role: "log" });

    announce(title: string, colour: string, actor?: Actor): void {
        const options = { class: "display", style: { "--colour": colour } };
        fill(
            this.banner,
            h("p", options, actor && copyOf(actor.portrait), h("span", "name", title)),
        );
    }

    hush(): void {
        fill(this.banner);
    }

    tell(line: string, kind = "remark"): void {
        this.log.append(h("p", { "data-kind": kind }, line));
        if (this.log.childElementCount > LINES_MAX) this.log.firstElementChild?.remove();
    }
}
