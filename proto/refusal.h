/* Why a message was turned down: a stable code for programs and a sentence for people. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum {
    RP_MALFORMED,
    RP_TOO_LARGE,
    RP_TOO_DEEP,
    RP_UNKNOWN_TYPE,
    RP_BAD_FIELD,
    RP_OUT_OF_PHASE,
    RP_RATE_LIMITED,
    RP_BAD_TOKEN,
    RP_BAD_TICKET,
    RP_BAD_LOGIN,
    RP_BAD_NAME,
    RP_NAME_TAKEN,
    RP_WEAK_PASSWORD,
    RP_INSECURE,
    RP_LOGGED_OUT,
    RP_FORBIDDEN,
    RP_LOCKED,
    RP_BAD_SECRET,
    RP_NOT_FOUND,
    RP_ROOM_FULL,
    RP_ROOM_CLOSED,
    RP_ALREADY_SEATED,
    RP_ALREADY_QUEUED,
    RP_STALE_CHOICE,
    RP_OUT_OF_TURN,
    RP_ILLEGAL_CHOICE,
    RP_SERVER_FULL,
    RP_UNAVAILABLE,
    RP_TIMED_OUT,
    RP_SHUTTING_DOWN,
    RP_BAD_COMMAND,
    RP_QUERY_FAILED,
    RP_BANNED,
    RP_KICKED,
    RP_MUTED,
    RP_CANNOT_AFFORD,
    RP_REFUSAL_CODES
} rp_refusal_code;

typedef struct {
    rp_refusal_code code;
    rp_error why;
} rp_refusal;

/* Fills the refusal and gives false, for `return RP_REFUSE(refusal, ...)`. */
#define RP_REFUSE(refusal, refusal_code, ...)                                                      \
    (RP_REFUSAL_SET(refusal, refusal_code, __VA_ARGS__), false)
#define RP_REFUSAL_SET(refusal, refusal_code, ...)                                                 \
    ((refusal)->code = (refusal_code), rp_error_set(&(refusal)->why, __VA_ARGS__))

const char *rp_refusal_name(rp_refusal_code code);

/* Writes an `error` message. `request_id` is 0 if it answers no request. */
void rp_refusal_write(rp_buffer *out, int64_t request_id, const rp_refusal *refusal);
