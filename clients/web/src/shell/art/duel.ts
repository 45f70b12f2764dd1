/** The title picture: two duellists against the setting sun. */
import { type Child, svg } from "../../kit/dom.ts";
import { disc, drawing, group, shape, stroke } from "./paint.ts";

const DARK = "#0c0e18";
const STEEL = "#fff6e0";

const tower = (x: number, top: number, width: number) => {
    const notch = width / 5;
    const battlements = `h${notch}v9h${notch}v-9`.repeat(2);
    return `M${x + 4} 480V${top + 26}l-4-6V${top}${battlements}h${notch}v20l-4 6V480z`;
};

const lunging = (): Child => [
    shape(
        "M-6-128c-34-6-52 12-104 0 14 12 16 16 4 28 18-2 24 4 20 18 30-16 52-14 66-12z",
        "#2f7fd1",
    ),
    stroke("M-16-70-52-36-100-6h-12M-12-68l50 8 8 54h16", DARK, 17),
    stroke("M-14-74 8-118", DARK, 33),
    stroke("M12-122l38-2 32-14M-2-124l-30-18 2-26", DARK, 12),
    disc(22, -150, 15, DARK),
    shape("M-6-150l54-12-14-5c-6-14-26-10-28 6z", DARK),
    shape("M14-170c-8-20-30-22-46-10 16-2 26 2 40 16z", "#4cb8f5"),
    stroke("M88-141l128-52", STEEL, 3.5),
    stroke("M84-154l11 25", "#f5b942", 5),
];

const parrying = (): Child => [
    shape(
        "M-22-134c-30 6-48 40-84 52 14 4 18 10 12 24 16-6 24-2 26 12 20-18 40-26 56-34z",
        "#c2372f",
    ),
    stroke("M-10-74-44-48-56-6h-14M-4-74l34 24 26 44h16", DARK, 19),
    stroke("M-7-78-14-124", DARK, 38),
    stroke("M-8-128l30 14 28-18M-14-122l26 22 34-24", DARK, 13),
    disc(-14, -158, 16, DARK),
    shape(
        "M-26-166c-12-6-14-18-10-28 4 10 10 14 18 18zM-4-168c10-8 10-18 6-26-2 10-6 14-14 18z",
        DARK,
    ),
    stroke("M-9-158h9", "#ffb347", 3),
    stroke("M52-140l44-112", STEEL, 6),
    stroke("M38-146l29 11", "#f5b942", 6),
];

export function duelPicture(): SVGElement {
    const stars = Array.from({ length: 40 }, (_, at) =>
        disc((at * 397) % 1600, (at * at * 53) % 230, 0.7 + (at % 3) * 0.4, STEEL, {
            opacity: 0.6,
        }),
    );
    const sparks = Array.from({ length: 12 }, (_, at) =>
        group(
            `rotate(${at * 30 + (at % 3) * 7})`,
            stroke(`M16 0h${10 + ((at * 7) % 22)}`, STEEL, 2),
        ),
    );
    return drawing(
        "0 0 1600 520",
        { class: "duel", preserveAspectRatio: "xMidYMax slice" },
        stars,
        disc(1050, 330, 250, "#ff9d4d", { opacity: 0.1 }),
        disc(1050, 330, 205, "#ff9d4d", { opacity: 0.18 }),
        disc(1050, 330, 168, "#f7a844"),
        shape(
            "M0 380l150-70 130 50 190-90 170 100 150-40 190 80 170-10 190-90 130 50 130-70v230H0z",
            "#6b3560",
        ),
        shape(
            `M0 430q300-50 620-10t980-30v130H0z${tower(1330, 250, 60)}${tower(1385, 330, 80)}${tower(1460, 205, 70)}${tower(690, 345, 45)}`,
            "#37224a",
        ),
        group("translate(925 462)", lunging()),
        group("translate(1175 462) scale(-1 1)", parrying()),
        group(
            "translate(1107 283)",
            svg("g", "spark", sparks, shape("M0-26 5-5 26 0 5 5 0 26-5 5-26 0-5-5z", "#fff")),
        ),
        shape("M0 490q400-10 640-14l110-16h560l90 18q100 6 200 2v42H0z", DARK),
    );
}
