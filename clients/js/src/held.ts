/** A seat in a live match, whose secret takes it again: after a lost connection, or in a new page. */
import { mayPass } from "./errors.ts";
import type { Line } from "./line.ts";
import type { Seating } from "./requests.ts";
import { type Claim, type Ending, Seat } from "./seat.ts";
import { fromBase64, type Slot, toBase64 } from "./storage.ts";

interface Remembered {
    account: number;
    url: string;
    room: number;
    secret: string;
}

const WHOLE_ROSTER_SEATS_MAX = 16;

function resumption({ room, secret }: Remembered): Claim {
    return ["resume", { room, secret: fromBase64(secret) }];
}

/** The seat that this account had when the page was last open. */
export function recallSeat(
    stored: Slot,
    account: number,
): { url: string; claim: Claim } | undefined {
    try {
        const seat: Remembered = JSON.parse(stored.read() ?? "");
        if (seat.account === account) return { url: seat.url, claim: resumption(seat) };
    } catch {}
    return undefined;
}

export class HeldSeat extends Seat {
    #remembered?: Remembered;

    constructor(
        line: Line,
        /** The line is the room's own, not the lobby's. */
        private ownsLine: boolean,
        private stored: Slot,
        private account: number,
    ) {
        super(line);
    }

    protected sit({ room, secret, max_players }: Seating): void {
        this.#remembered = {
            account: this.account,
            url: this.line.url,
            room,
            secret: toBase64(secret),
        };
        this.stored.write(JSON.stringify(this.#remembered));
        // If this is refused, whole rosters go on coming.
        if (max_players > WHOLE_ROSTER_SEATS_MAX)
            this.line.link?.request("roster_changes").catch(() => {});
    }

    protected claimAgain(): Claim {
        return resumption(this.#remembered as Remembered);
    }

    protected override vacate({ error }: Ending): void {
        // The seat may outlive this page: held by the server, or taken by a tab that shares the store.
        if (!error || !(mayPass(error) || error.code === "replaced"))
            this.stored.forget(JSON.stringify(this.#remembered));
        if (this.ownsLine) this.line.close();
    }
}
