/** Hands out events in step with what is drawn. */
import type { GameEvent } from "../mode.ts";
import type { Arena } from "../modes.ts";
import { TICKS_PER_SECOND } from "../units.ts";
import { NO_LEAD } from "../wire.ts";

type Event = GameEvent<Arena>;

/** A tab that is shown again should not get minutes of sparks in one frame. */
const STALE_TICKS = TICKS_PER_SECOND;

export class Cues {
    #waiting: { event: Event; isOwn: boolean }[] = [];
    /** Those that were predicted, until the server's word on them has come. */
    #foretold: Event[] = [];

    foretell(event: Event): void {
        this.#foretold.push(event);
        this.#waiting.push({ event, isOwn: true });
    }

    /** The own body is drawn from the newest update, so what befalls it does not wait. */
    add(events: Event[], ownBody: number, newestTick: number, speed = 1): void {
        for (const event of events) {
            const { body, attacker, target } = event as Partial<
                Record<"body" | "attacker" | "target", number>
            >;
            const told =
                body === ownBody ? this.#foretold.findIndex(({ kind }) => kind === event.kind) : -1;
            if (told >= 0) this.#foretold.splice(told, 1);
            else this.#waiting.push({ event, isOwn: [body, attacker, target].includes(ownBody) });
        }
        this.#foretold = this.#foretold.filter(({ tick }) => tick > newestTick + NO_LEAD);
        this.#waiting = this.#waiting.filter(
            ({ event }) => event.tick > newestTick - STALE_TICKS * Math.max(speed, 1),
        );
    }

    take(seenTime: number): Event[] {
        const due = this.#waiting.filter(({ event, isOwn }) => isOwn || event.tick <= seenTime);
        this.#waiting = this.#waiting.filter(({ event, isOwn }) => !isOwn && event.tick > seenTime);
        return due.map(({ event }) => event);
    }
}
