/** Small line drawings, 24 units square, in the colour of the text. */
import { svg } from "../kit/dom.ts";

export const ICONS = {
    star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.4L12 17l-5.7 3.3 1.5-6.4L3 9.6 9.3 9z",
    moon: "M20 14a8.5 8.5 0 1 1-10-10 7 7 0 0 0 10 10z",
    tick: "M4 13l5 5L20 7",
    cross: "M6 6l12 12M18 6L6 18",
    drop: "M12 3c3 4 6 7.5 6 11.5a6 6 0 0 1-12 0C6 10.5 9 7 12 3z",
    heart: "M12 20C5 15 3 12 3 8.5a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 3.5-2 6.5-9 11.5z",
    up: "M6 12l6-6 6 6M6 19l6-6 6 6",
    down: "M6 5l6 6 6-6M6 12l6 6 6-6",
    diamond: "M12 2l8 10-8 10-8-10z",
    sword: "M21 3v4L11 17l-4-4L17 3zM5 11l8 8M8 16l-5 5",
    shield: "M12 3l8 3c0 7-2 12-8 15-6-3-8-8-8-15z",
    eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
    slash: "M4 3c10 1 16 7 17 18C17 13 12 7 4 3zM4 11q6 3 9 9",
    thrust: "M21 3l-2 8-6-6zM16 8L3 21",
    smash: "M13 3l8 8-5 5-8-8zM12 12l-9 9",
    bite: "M3 5h18l-3 7-3-5-3 4-3-4-3 5zM5 20l3-4 4 4 4-4 3 4",
    arrow: "M5 3c11 0 16 5 16 16zM4 20L20 4M16 4h4v4",
    fire: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-7l2 3c2-3 1-6 2-9z",
    frost: "M12 2v20M3 7l18 10M21 7L3 17M9 4l3 3 3-3M9 20l3-3 3 3",
    light: "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
    sparkle: "M11 4q1 8 8 9-7 1-8 9-1-8-8-9 7-1 8-9zM19 2v5M16.5 4.5h5",
    smoke: "M7 19a4.5 4.5 0 0 1-1-9 6 6 0 0 1 11.5 0 4.5 4.5 0 0 1 0 9z",
    shout: "M3 10l11-6v16L3 14zM18 8q3 4 0 8",
    flask: "M9 3h6M10 3v6l-5 9q-1 3 2 3h10q3 0 2-3l-5-9V3z",
    flee: "M10 4H4v16h6M9 12h12M17 8l4 4-4 4",
    back: "M14 5l-7 7 7 7",
    undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-5",
    redo: "M16 4l5 5-5 5M21 9H9a5.5 5.5 0 0 0 0 11h5",
    restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 14",
    wait: "M6 3h12v3l-5 6 5 6v3H6v-3l5-6-5-6z",
    fast: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
    skip: "M5 5l10 7-10 7zM19 5v14",
    key: "M7 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM11 12h11v4M18 12v3",
    lock: "M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 8 0v3",
    hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
    const d = ICONS[name];
    const options = { class: "turns-icon", viewBox: "0 0 24 24", "aria-hidden": true };
    return svg("svg", options, svg("path", { d, fill: d.includes("z") ? undefined : "none" }));
}
