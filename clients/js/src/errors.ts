export type ServerErrorCode =
    | "malformed"
    | "too_large"
    | "too_deep"
    | "unknown_type"
    | "bad_field"
    | "out_of_phase"
    | "rate_limited"
    | "bad_token"
    | "bad_ticket"
    | "bad_login"
    | "bad_name"
    | "name_taken"
    | "weak_password"
    | "insecure"
    | "logged_out"
    | "forbidden"
    | "locked"
    | "bad_secret"
    | "not_found"
    | "room_full"
    | "room_closed"
    | "already_seated"
    | "already_queued"
    | "cannot_afford"
    | "stale_choice"
    | "out_of_turn"
    | "illegal_choice"
    | "server_full"
    | "unavailable"
    | "timed_out"
    | "shutting_down"
    | "bad_command"
    | "query_failed"
    | "banned"
    | "kicked"
    | "muted";

export type ErrorCode =
    | ServerErrorCode
    | "replaced"
    | "suspended"
    | "deleted"
    | "damaged"
    | "unreachable"
    | "disconnected"
    | "protocol";

/** `code` is for programs, and `message` for people. A newer server may have more codes. */
export class RiposteError extends Error {
    override readonly name = "RiposteError";

    constructor(
        readonly code: ErrorCode,
        message: string,
    ) {
        super(message);
    }
}

const PASSING: ErrorCode[] = [
    "disconnected",
    "unreachable",
    "timed_out",
    "shutting_down",
    "server_full",
    "unavailable",
    "rate_limited",
];

/** Whether the same thing is worth trying again later. */
export function mayPass(error: RiposteError): boolean {
    return PASSING.includes(error.code);
}

/** Whatever else is thrown while a message is read comes of its having the wrong shape. */
export function asRiposteError(thrown: unknown): RiposteError {
    if (thrown instanceof RiposteError) return thrown;
    return new RiposteError("protocol", `the server sent something unreadable: ${thrown}`);
}
