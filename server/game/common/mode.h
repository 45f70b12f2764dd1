/* A mode is one table of functions. Rooms, replication and the network know nothing else of it.
 *
 * The functions are pure: the same rules, seed and calls give the same events and state. */
#pragma once

#include "proto/view.h"
#include "server/game/common/archive.h"
#include "server/game/common/result.h"

enum { RP_SEATS_MAX = 256 };

typedef struct rp_mode rp_mode;

/* The first member of each mode's rule set. */
typedef struct {
    rp_entry entry;
    const rp_mode *mode;
    const rp_catalog *catalog;
    int32_t players_min, players_max;
} rp_rules;

typedef enum { RP_STAGE_WAITING, RP_STAGE_PLAYING, RP_STAGE_OVER, RP_STAGES } rp_stage;

extern const char *const rp_stage_names[RP_STAGES + 1];

/* The first member of each mode's state. */
typedef struct {
    const rp_rules *rules;
    rp_events *events; /* the caller's; the match only appends */
    int32_t tick;      /* steps taken */
    rp_stage stage;
} rp_match;

struct rp_mode {
    const char *name;
    /* Rises with every change to what the same inputs lead to, or to the saved state. */
    int32_t version;
    const rp_schema *schema;

    rp_match *(*create)(const rp_rules *rules, const rp_seed *seed, rp_events *events);
    void (*destroy)(rp_match *match);

    /* Whether this account could take a free seat now. */
    bool (*admits)(const rp_match *match, int64_t account);
    void (*seat)(rp_match *match, int seat, int64_t account);
    void (*leave)(rp_match *match, int seat);

    /* The seat's intent for the next step. Its fields are within the schema's ranges. */
    void (*input)(rp_match *match, int seat, const rp_input *input);
    void (*step)(rp_match *match);

    /* What anyone may know, added to an empty view; and what one seat alone may know. */
    void (*view)(const rp_match *match, rp_view *view);
    void (*own)(const rp_match *match, int seat, rp_own *own);

    /* Saves, or loads into a match that was just created. */
    void (*archive)(rp_match *match, rp_archive *archive);

    /* Before the match is over, this is the result of stopping it now. */
    void (*result)(const rp_match *match, rp_result *result);
};

/* Appends an event of the present tick. Fields left out are 0. */
#define RP_EMIT(match, event_kind, ...)                                                            \
    rp_match_emit(match, (rp_event){.kind = (event_kind), .fields = {__VA_ARGS__}})
void rp_match_emit(rp_match *match, rp_event event);

void rp_match_save(rp_match *match, rp_buffer *out);
/* Returns NULL if the bytes are not a state of this mode's version that fits these rules. */
rp_match *rp_match_load(const rp_rules *rules, rp_bytes saved, rp_events *events);
/* Of the saved state, so that padding and pointers play no part. */
uint64_t rp_match_hash(rp_match *match);

void rp_archive_tally(rp_archive *archive, rp_tally *tally);
