/* The checks that a client's message passes before any handler runs. The messages themselves are
 * declared, once each, in requests/. */
#pragma once

#include "base/list.h"
#include "base/rate.h"
#include "proto/read.h"

typedef enum {
#define RP_REQUEST(TYPE, ...) RP_REQUEST_##TYPE,
#include "proto/requests/all.def"
    RP_REQUEST_TYPES
} rp_request_type;

/* A connection is in exactly one of these, and in the last as well if its account has a role. */
typedef enum {
    RP_PHASE_ANONYMOUS = 1 << 0,
    RP_PHASE_LOGGING_IN = 1 << 1,
    RP_PHASE_LOBBY = 1 << 2,
    RP_PHASE_PLAYING = 1 << 3,
    RP_PHASE_VISITING = 1 << 4, /* seated by a ticket alone, with no login */
    RP_PHASE_WATCHING = 1 << 5, /* a replay */
    RP_PHASE_VIEWING = 1 << 6,  /* a replay by a ticket alone, with no login */
    RP_PHASE_ADMIN = 1 << 7,
} rp_phase;

enum {
    RP_REQUEST_VALUES_MAX = 1024,
    RP_NAME_BYTES_MAX = 64,
    RP_TOKEN_BYTES_MAX = 128,
    RP_TICKET_BYTES_MAX = 4096, /* most of it for the largest character */
    RP_ROOMS_PER_PAGE = 100,
    RP_CHAT_BYTES_MAX = 500,
    RP_SECRET_BYTES = 32,
    RP_COMMAND_WORDS_MAX = 256,
};

typedef enum {
    RP_PARAMETER_ID,
    RP_PARAMETER_NUMBER,
    RP_PARAMETER_FLAG,
    RP_PARAMETER_TEXT,
    RP_PARAMETER_TEXTS,
    RP_PARAMETER_BINARY,
    RP_PARAMETER_MAP,
} rp_parameter_type;

typedef struct {
    const char *name;
    rp_parameter_type type;
    size_t size_max; /* bytes, or the items of an array */
    bool required;
} rp_parameter;

typedef struct {
    const char *name;
    unsigned phases;
    size_t bytes_max;
    rp_rate rate;
    rp_parameter parameters[8];
} rp_request_rule;

extern const rp_request_rule rp_request_rules[RP_REQUEST_TYPES];

typedef struct {
    rp_request_type type; /* RP_REQUEST_TYPES until it is known */
    int64_t id;           /* 0 if it has none */
    const rp_object *body;
} rp_request;

/* What one connection has used of each request's rate. */
typedef struct {
    int64_t rested_at_ms[RP_REQUEST_TYPES];
} rp_request_allowance;

/* Decodes a message and checks its phase, rate, size and fields. On refusal, `request` holds as
 * much as could be read, so that the error can carry its id. */
bool rp_request_admit(rp_request *request, rp_decoder *decoder, rp_bytes message, rp_phase phase,
                      rp_request_allowance *allowance, int64_t now_ms, rp_refusal *refusal);

/* NULL if the parameter is absent or nil. */
const rp_object *rp_request_get(const rp_request *request, const char *name);
double rp_request_number_or(const rp_request *request, const char *name, double otherwise);
bool rp_request_flag(const rp_request *request, const char *name);
/* For a flag that is true unless it is given as false. */
bool rp_request_flag_or_true(const rp_request *request, const char *name);
