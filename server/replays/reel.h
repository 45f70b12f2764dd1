/* One viewer's way through a stored recording: a chapter at a time, with deleted accounts masked.
 */
#pragma once

#include "proto/read.h"
#include "proto/write.h"
#include "server/store/recordings.h"

typedef struct {
    int64_t match;
    rp_recording_span span;
    rp_buffer summary;
    rp_buffer result; /* the message that its players got */
    size_t player_count;

    rp_chapter chapter;
    rp_legend legend; /* the chapter's */

    RP_LIST(int64_t) masked; /* an account's place here gives its stand-in */
    rp_decoder decoder;
} rp_reel;

void rp_reel_init(rp_reel *reel, int64_t match);
void rp_reel_free(rp_reel *reel);

/* These three run on the store's thread. RP_NOT_FOUND from the last two means that retention has
 * been there since the first. */
bool rp_reel_open(rp_reel *reel, rp_database *database, int64_t account, rp_refusal *refusal);
bool rp_reel_wind_to(rp_reel *reel, rp_database *database, int32_t tick, rp_refusal *refusal);
bool rp_reel_wind_on(rp_reel *reel, rp_database *database, rp_refusal *refusal);

/* Adds the keys of a room, and the replay's length. */
void rp_reel_describe(rp_reel *reel, rp_map *map);

bool rp_reel_refuse_as_damaged(const rp_reel *reel, rp_refusal *refusal);
