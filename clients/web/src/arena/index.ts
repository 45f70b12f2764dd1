/** The arena's screen. docs/browser-arena.md describes it. */
import "./arena.css";
import type { ArenaRoom } from "@riposte/client";
import { h } from "../kit/dom.ts";
import { sleep, until } from "../kit/lifetime.ts";
import type { Mount } from "../stage.ts";
import { Game } from "./game.ts";
import { findGpu } from "./screen.ts";

/** Long enough to see the last blow land, and its victim fall. */
const LAST_BLOW_MS = 1200;

function apology(): HTMLElement {
    return h(
        "div",
        { class: "arena-apology panel", role: "alert" },
        h("h2", "", "The arena needs WebGL 2"),
        h(
            "p",
            "muted",
            "This browser lacks it, or has it turned off. Turn on graphics acceleration in its " +
                "settings and reload, or try another browser. Battles and puzzles work without it.",
        ),
    );
}

export const mount: Mount<ArenaRoom> = (context) => {
    const { root, signal } = context;
    const gpu = findGpu();
    if (gpu === "none") {
        const message = root.appendChild(apology());
        until(signal, () => message.remove());
        return { settled: async () => {} };
    }
    new Game(context, gpu);
    return { settled: () => sleep(LAST_BLOW_MS, signal) };
};
