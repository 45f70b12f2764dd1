/** Plays a room's updates one after another, and gives up on them when they have gone stale. */
import type { Mode, Room, State, Update } from "@riposte/client";
import { until } from "../kit/lifetime.ts";
import { isCalm } from "./surface.ts";
import { Timeline } from "./timeline.ts";

export interface Screen<M extends Mode> {
    /** Writes what leads up to the update's state. */
    script(update: Update<M>, timeline: Timeline): void;
    /** Shows a state as it is. After a jump, nothing that was under way is to go on. */
    show(state: State<M>, isJump: boolean): void;
    /** How many times faster than usual to play. */
    speed(): number;
    /** `elapsed` is in milliseconds of the animation's time. */
    draw(elapsed: number): void;
}

/** With more updates than this waiting, catching up would take longer than anyone will watch. */
const BACKLOG_MAX = 12;
const HURRY_PER_UPDATE = 0.6;
/** While figures only breathe, half the frames will do, and far fewer when they stand still. */
const [IDLE_FRAME_MS, CALM_FRAME_MS] = [30, 120];
/** A device that takes longer than this over a frame is given a rest between idle ones. */
const SLOW_FRAME_MS = 45;
const REST_MS_MAX = 600;
/** A longer gap between frames is a stall, and should not swallow what was to be seen. */
const FRAME_MS_MAX = 250;

export class Playback<M extends Mode> {
    readonly #timeline = new Timeline();
    #backlog: Update<M>[] = [];
    #playing?: Update<M>;
    #waiters: (() => void)[] = [];
    #drawnAt = performance.now();
    #calledAt = this.#drawnAt;
    #rest = 0;
    #frame = 0;

    constructor(
        private room: Room<M>,
        private screen: Screen<M>,
    ) {}

    get isBusy(): boolean {
        return !!this.#playing;
    }

    start(signal: AbortSignal): void {
        const skipIfHidden = () => document.hidden && this.skip();
        document.addEventListener("visibilitychange", skipIfHidden, { signal });
        this.skip();
        this.#frame = requestAnimationFrame(this.#onFrame);
        until(
            signal,
            this.room.on("update", (update) => this.#take(update)),
            () => cancelAnimationFrame(this.#frame),
            () => this.#drop(),
        );
    }

    /** Goes straight to the room's latest state. */
    skip(): void {
        this.#drop();
        this.screen.show(this.room.state, true);
    }

    settled(): Promise<void> {
        return new Promise((resolve) => (this.isBusy ? this.#waiters.push(resolve) : resolve()));
    }

    #drop(): void {
        this.#timeline.clear();
        this.#backlog = [];
        this.#playing = undefined;
        this.#playNext();
    }

    #take(update: Update<M>): void {
        const isOpening = update.events.some(({ kind }) => kind === "start");
        const isUnexplained = update.snapshot && !isOpening;
        if (document.hidden || isUnexplained || this.#backlog.length >= BACKLOG_MAX) this.skip();
        else if (this.#backlog.push(update) && !this.#playing) this.#playNext();
    }

    #playNext(): void {
        const finished = this.#playing;
        this.#playing = this.#backlog.shift();
        if (finished) this.screen.show(finished.state, false);
        if (this.#playing) this.screen.script(this.#playing, this.#timeline);
        else for (const resolve of this.#waiters.splice(0)) resolve();
    }

    #onFrame = (now: number): void => {
        this.#frame = requestAnimationFrame(this.#onFrame);
        const gap = Math.max(now - this.#drawnAt, 0);
        const cost = now - this.#calledAt;
        this.#calledAt = now;
        if (cost > SLOW_FRAME_MS) this.#rest = Math.min(this.#rest + cost, REST_MS_MAX);
        const pause = this.#rest + (isCalm() ? CALM_FRAME_MS : IDLE_FRAME_MS);
        if (!this.#playing && gap < pause) return;
        this.#drawnAt = now;
        this.#rest *= 0.7;
        const speed = this.#playing
            ? this.screen.speed() * (1 + this.#backlog.length * HURRY_PER_UPDATE)
            : 1;
        const elapsed = Math.min(gap, FRAME_MS_MAX) * speed;
        this.#timeline.advance(elapsed);
        if (this.#playing && this.#timeline.isIdle) this.#playNext();
        this.screen.draw(elapsed);
    };
}
