import { svg } from "./dom.ts";

const ring = (x: number, y: number, r: number) =>
    `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes in a square of 24. */
const PATHS = {
    swords: "M4 4l16 16M14 19l5-5M20 4 4 20M5 14l5 5",
    shield: "M12 3l8 3v6c0 4-3 7.5-8 9.5C7 19.5 4 16 4 12V6z",
    grid: "M4 4h16v16H4zM4 12h16M12 4v16",
    door: `M6 21V9a6 6 0 0 1 12 0v12M3 21h18M14.5 14v.5`,
    trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 3.7 5.5M17 6h3.5c0 3-1 5-3.7 5.5M12 15v5M8 20h8",
    podium: "M9 20V6h6v14M3 20v-9h6M15 14h6v6H3",
    person: `${ring(12, 8, 4)}M4 21c1-8 15-8 16 0`,
    people: `${ring(9, 8, 3.5)}M2 20c1-7.5 13-7.5 14 0M16 5c4 .5 4 6 0 6.5M18.5 15c2 .8 3.2 2.5 3.5 5`,
    sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
    sound: "M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9c1.5 2 1.5 4 0 6M18.5 6c3 4 3 8 0 12",
    silence: "M4 9.5h3.5L12 5v14l-4.5-4.5H4zM16 9.5l5 5M21 9.5l-5 5",
    menu: "M4 6h16M4 12h16M4 18h16",
    close: "M6 6l12 12M18 6 6 18",
    check: "M4.5 12.5l5 5 10-11",
    plus: "M12 5v14M5 12h14",
    link: "M9 15l6-6M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
    chat: "M4 5h16v11H11l-4.5 4v-4H4z",
    eye: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0z${ring(12, 12, 2.5)}`,
    lock: "M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 8 0v3",
    star: "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3L12 17.1l-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
    play: "M7 4.5v15L19.5 12z",
    pause: "M8 5v14M16 5v14",
    again: "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
    back: "M18 5v14L8.5 12zM6 5v14",
    onward: "M6 5v14l9.5-7zM18 5v14",
    bag: "M9 3h6l-1.5 4C18 9 20 13 20 16c0 4-3 5-8 5s-8-1-8-5c0-3 2-7 6.5-9zM10 7h4",
    bone: "M7.5 13.5l6-6A2.7 2.7 0 1 1 18 6a2.7 2.7 0 1 1-1.5 4.5l-6 6A2.7 2.7 0 1 1 6 18a2.7 2.7 0 1 1 1.5-4.5z",
    book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zM12 6v14",
    coin: `${ring(12, 12, 8.5)}M12 8l3 4-3 4-3-4z`,
    crown: "M4 19 3 7l5.5 5L12 5l3.5 7L21 7l-1 12z",
    flask: "M9 3h6M10 3v6l-5 9q-1 3 2 3h10q3 0 2-3l-5-9V3M7.5 15h9",
    gem: "M7 4h10l4.5 5.5L12 21 2.5 9.5zM2.5 9.5h19M9 9.5l3 11 3-11",
    heart: "M12 20C5 15 3 12 3 8.5a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 3.5-2 6.5-9 11.5z",
    key: `${ring(7, 12, 4)}M11 12h11v4M18 12v3`,
    sword: "M21 3v4L11 17l-4-4L17 3zM5 11l8 8M8 16l-5 5",
    alert: "M12 3.5 22 20H2zM12 10v4M12 17v.2",
};

export type Icon = keyof typeof PATHS;

export const icon = (name: Icon) =>
    svg(
        "svg",
        { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
        svg("path", { d: PATHS[name] }),
    );
