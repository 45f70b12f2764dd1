/** The latest values of a few figures, as lines. */
import { fill, h, svg } from "../kit/dom.ts";

const POINTS = 150;
const HEIGHT = 100;

/** The least of 1, 2, 5, 10, 20... that holds the value. */
function ceiling(value: number): number {
    const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
    return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

const rounded = (value: number) => value.toLocaleString("en", { maximumFractionDigits: 2 });

export class Chart {
    readonly element: HTMLElement;
    #history: number[][] = [];
    #legend = h("div", "legend");
    #top = h("span", "scale muted");
    #plot = svg("svg", {
        viewBox: `0 0 ${POINTS - 1} ${HEIGHT}`,
        preserveAspectRatio: "none",
        "aria-hidden": true,
    });

    constructor(
        title: string,
        private names: string[],
    ) {
        this.element = h(
            "section",
            { class: "panel chart", "aria-label": title },
            h("h2", {}, title),
            this.#legend,
            h("div", "plot", this.#top, this.#plot),
        );
    }

    /** One value for each name. */
    add(...values: number[]): void {
        this.#history = [...this.#history.slice(1 - POINTS), values];
        const top = ceiling(Math.max(...this.#history.flat()));
        const colour = (series: number) => ({ "--colour": `var(--side-${series * 3})` });
        fill(this.#top, rounded(top));
        fill(
            this.#legend,
            this.names.map((name, i) =>
                h(
                    "span",
                    { style: colour(i) },
                    h("strong", {}, rounded(values[i] ?? 0)),
                    ` ${name}`,
                ),
            ),
        );
        fill(
            this.#plot,
            this.names.map((_, i) =>
                svg("polyline", { points: this.#points(i, top), style: colour(i) }),
            ),
        );
    }

    #points(series: number, top: number): string {
        const first = POINTS - this.#history.length;
        return this.#history
            .map((values, i) => `${first + i},${HEIGHT * (1 - (values[series] ?? 0) / top)}`)
            .join(" ");
    }
}
