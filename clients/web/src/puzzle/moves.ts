/** Sends the player's choices one at a time, since each must name the position that it is for. */
import { type PuzzleRoom, RiposteError } from "@riposte/client";
import type { Direction } from "./token.ts";

export interface Move {
    choice: "move" | "light" | "wait" | "undo" | "redo" | "restart" | "consent" | "refuse";
    direction?: Direction;
}

/** Far more than fingers get ahead by. Further presses are ignored. */
const WAITING_MAX = 64;

export class Moves {
    #waiting: Move[] = [];
    #isSending = false;

    constructor(
        private room: PuzzleRoom,
        private signal: AbortSignal,
        private onRefusal: (move: Move, error: RiposteError) => void,
    ) {}

    get isIdle(): boolean {
        return !this.#isSending;
    }

    add(move: Move): void {
        if (this.#waiting.length < WAITING_MAX) this.#waiting.push(move);
        if (!this.#isSending) void this.#send();
    }

    async #send(): Promise<void> {
        const { room, signal } = this;
        this.#isSending = true;
        for (
            let move = this.#waiting.shift();
            move && !room.ending && !signal.aborted;
            move = this.#waiting.shift()
        ) {
            const { choice, direction } = move;
            try {
                await room.choose(choice, direction && { direction });
            } catch (thrown) {
                if (!(thrown instanceof RiposteError)) throw thrown;
                // A bump against a wall leaves the position as the player knew it. After anything
                // else, what was meant to follow may no longer make sense.
                if (thrown.code !== "illegal_choice") this.#waiting = [];
                if (!room.ending) this.onRefusal(move, thrown);
            }
        }
        this.#isSending = false;
    }
}
