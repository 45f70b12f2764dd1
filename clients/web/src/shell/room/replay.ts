/** Watching a recording: the stage, and the controls for pause, speed and seek. */
import type { Replay } from "@riposte/client";
import { iconButton, menu, relabel } from "../../kit/controls.ts";
import { CONTROL_KEYS, keepKeys } from "../../kit/dialog.ts";
import { fill, h } from "../../kit/dom.ts";
import { until } from "../../kit/lifetime.ts";
import { complain } from "../../kit/toasts.ts";
import { clock } from "../words.ts";
import { mountStage } from "./mounting.ts";
import { listenForShortcuts } from "./shortcuts.ts";
import type { RoomView } from "./view.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** The share of the replay that a skip passes over. */
const SKIP = 0.1;

class Projector {
    /** Where a seek that is under way will end. */
    target?: number;
    #mounted?: AbortController;

    constructor(
        private view: RoomView,
        private floor: HTMLElement,
    ) {
        const { room, signal } = view;
        let { pack } = room;
        const followPack = () => {
            if (pack !== room.pack) this.#mount();
            pack = room.pack;
        };
        until(signal, room.on("update", followPack), () => this.#mounted?.abort());
        this.#mount();
    }

    get replay(): Replay {
        return this.view.room.replay as Replay;
    }

    /** Of the seeks that are asked for while one is under way, only the last is made. */
    async seek(tick: number): Promise<void> {
        const { first_tick, last_tick } = this.replay;
        const isSeeking = this.target !== undefined;
        this.target = Math.min(Math.max(tick, first_tick), last_tick);
        if (isSeeking) return;
        try {
            for (let reached: number | undefined; reached !== this.target; ) {
                reached = this.target;
                await this.view.room.playback({ tick: reached });
            }
        } finally {
            this.target = undefined;
        }
        this.#mount();
    }

    skip(way: 1 | -1): Promise<void> {
        const { first_tick, last_tick } = this.replay;
        const from = this.target ?? this.view.room.state.tick;
        return this.seek(from + way * Math.ceil((last_tick - first_tick) * SKIP));
    }

    async togglePause(): Promise<void> {
        const { paused, result, first_tick } = this.replay;
        if (result) await this.seek(first_tick);
        await this.view.room.playback({ paused: !paused });
    }

    #mount(): void {
        if (this.view.signal.aborted) return;
        this.#mounted?.abort();
        this.#mounted = new AbortController();
        const { signal } = this.#mounted;
        const speed = () => this.replay.speed;
        void mountStage(this.floor, { ...this.view, role: "replay", speed, signal });
    }
}

/** Mounts the stage on the floor, and gives the controls. */
export function replayControls(view: RoomView, floor: HTMLElement): HTMLElement {
    const { room, signal } = view;
    const projector = new Projector(view, floor);
    const { first_tick, last_tick, ms, speed } = projector.replay;

    const pause = iconButton("Pause", "pause", () => projector.togglePause());
    const time = h("span", "note");
    const slider = h("input", {
        type: "range",
        min: first_tick,
        max: last_tick,
        "aria-label": "Position",
    });
    let isDragged = false;
    const drawTime = () => {
        const share = (slider.valueAsNumber - first_tick) / Math.max(last_tick - first_tick, 1);
        const text = `${clock((share * ms) / 1000)} / ${clock(ms / 1000)}`;
        if (time.textContent !== text) fill(time, text);
    };
    const drawPosition = () => {
        if (!isDragged) slider.valueAsNumber = projector.target ?? room.state.tick;
        drawTime();
    };
    const drawPause = () => {
        const { paused, result } = projector.replay;
        if (result) relabel(pause, "Watch again", "again");
        else relabel(pause, paused ? "Play" : "Pause", paused ? "play" : "pause");
    };
    slider.addEventListener("input", () => {
        isDragged = true;
        drawTime();
    });
    // A drag that ends where it began is no change.
    slider.addEventListener("pointerup", () => setTimeout(() => (isDragged = false)));
    slider.addEventListener("change", () => {
        isDragged = false;
        projector.seek(slider.valueAsNumber).catch(complain);
    });
    until(signal, room.on("update", drawPosition), room.on("playback", drawPause));
    drawPosition();
    drawPause();

    listenForShortcuts(
        {
            k: () => pause.click(),
            j: () => projector.skip(-1).catch(complain),
            l: () => projector.skip(1).catch(complain),
            ",": () => projector.seek(room.state.tick - 1).catch(complain),
            ".": () => room.playback({ step: true }).catch(complain),
        },
        signal,
    );
    const speeds = SPEEDS.map((value) => ({ value, label: `${value}×` }));
    const controls = h(
        "footer",
        "transport",
        iconButton("Skip back", "back", () => projector.skip(-1)),
        pause,
        iconButton("Skip ahead", "onward", () => projector.skip(1)),
        slider,
        time,
        menu("Speed", speeds, speed, (speed) => room.playback({ speed }).catch(complain)),
    );
    return keepKeys(controls, CONTROL_KEYS);
}
