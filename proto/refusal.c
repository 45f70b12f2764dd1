#include "proto/refusal.h"

#include "proto/write.h"

static const char *const names[RP_REFUSAL_CODES] = {
    [RP_MALFORMED] = "malformed",
    [RP_TOO_LARGE] = "too_large",
    [RP_TOO_DEEP] = "too_deep",
    [RP_UNKNOWN_TYPE] = "unknown_type",
    [RP_BAD_FIELD] = "bad_field",
    [RP_OUT_OF_PHASE] = "out_of_phase",
    [RP_RATE_LIMITED] = "rate_limited",
    [RP_BAD_TOKEN] = "bad_token",
    [RP_BAD_TICKET] = "bad_ticket",
    [RP_BAD_LOGIN] = "bad_login",
    [RP_BAD_NAME] = "bad_name",
    [RP_NAME_TAKEN] = "name_taken",
    [RP_WEAK_PASSWORD] = "weak_password",
    [RP_INSECURE] = "insecure",
    [RP_LOGGED_OUT] = "logged_out",
    [RP_FORBIDDEN] = "forbidden",
    [RP_LOCKED] = "locked",
    [RP_BAD_SECRET] = "bad_secret",
    [RP_NOT_FOUND] = "not_found",
    [RP_ROOM_FULL] = "room_full",
    [RP_ROOM_CLOSED] = "room_closed",
    [RP_ALREADY_SEATED] = "already_seated",
    [RP_ALREADY_QUEUED] = "already_queued",
    [RP_STALE_CHOICE] = "stale_choice",
    [RP_OUT_OF_TURN] = "out_of_turn",
    [RP_ILLEGAL_CHOICE] = "illegal_choice",
    [RP_SERVER_FULL] = "server_full",
    [RP_UNAVAILABLE] = "unavailable",
    [RP_TIMED_OUT] = "timed_out",
    [RP_SHUTTING_DOWN] = "shutting_down",
    [RP_BAD_COMMAND] = "bad_command",
    [RP_QUERY_FAILED] = "query_failed",
    [RP_BANNED] = "banned",
    [RP_KICKED] = "kicked",
    [RP_MUTED] = "muted",
    [RP_CANNOT_AFFORD] = "cannot_afford",
};

const char *rp_refusal_name(rp_refusal_code code)
{
    return names[code];
}

void rp_refusal_write(rp_buffer *out, int64_t request_id, const rp_refusal *refusal)
{
    rp_map message = rp_message_begin(out, "error", request_id);
    rp_map_text(&message, "code", names[refusal->code]);
    rp_map_text(&message, "message", refusal->why.text);
    rp_map_end(&message);
}
