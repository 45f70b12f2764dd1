/** Chooses whom the camera follows for someone who has no body of their own. */
import type { ArenaRoom, Pose } from "@riposte/client";

export class Director {
    /** A seat; null for the whole map; undefined for whoever leads when there is someone. */
    #seat?: number | null;

    followed(bodies: Pose[]): Pose | undefined {
        if (this.#seat === null) return undefined;
        const players = bodies.filter(({ seat }) => seat >= 0);
        const followed =
            players.find(({ seat }) => seat === this.#seat) ??
            players.sort((a, b) => b.score - a.score)[0];
        this.#seat = followed?.seat;
        return followed;
    }

    /** Through the players in order of seat, and then the whole map. */
    cycle(step: number, bodies: Pose[]): void {
        const seats = bodies.map(({ seat }) => seat).filter((seat) => seat >= 0);
        const views = [...seats.sort((a, b) => a - b), null];
        this.#seat = views.at((views.indexOf(this.#seat ?? null) + step) % views.length);
    }
}

const directors = new WeakMap<ArenaRoom, Director>();

/** It belongs to the room, since a replay's stage is mounted afresh at each seek. */
export function directorOf(room: ArenaRoom): Director {
    const director = directors.get(room) ?? new Director();
    directors.set(room, director);
    return director;
}
