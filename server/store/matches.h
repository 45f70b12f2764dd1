/* The results of finished matches. Written out, one is a MessagePack value that needs no rules to
 * be read, so it can wait in a file across a crash or an upgrade, or go to another process. */
#pragma once

#include "server/content/pack.h"
#include "server/store/gains.h"
#include "server/store/store.h"

/* Rises when a reader that ignores the keys it does not know would go wrong. */
enum { RP_FINISHED_MATCH_FORMAT = 1 };

struct rp_finished_match {
    int64_t id;
    const char *mode;
    int32_t mode_version;
    const char *rules;
    const uint8_t *pack_hash;     /* RP_HASH_BYTES */
    int64_t started_at, ended_at; /* seconds since 1970 */
    bool is_ranked, is_recorded;
    const rp_result *result;
};

void rp_finished_match_write(rp_buffer *out, const rp_finished_match *match);
/* The match lives in `pool`, and borrows nothing from `encoded`. NULL if it cannot be read. */
const rp_finished_match *rp_finished_match_read(rp_bytes encoded, rp_pool *pool, rp_error *error);

/* Adds the match to `matches` and `match_players`. Returns false, and adds nothing, if it is there
 * already. */
bool rp_finished_match_insert(rp_database *database, const rp_finished_match *match);

typedef void rp_result_delivered(void *context, bool is_stored);

/* Where rooms send their results: to riposte.db, or to the hub that has it. */
typedef struct {
    /* Copies the result, and tries until it is stored or the server stops. */
    void (*deliver)(void *context, rp_pack *pack, rp_bytes result, rp_result_delivered *delivered,
                    void *sender);
    size_t (*backlog)(const void *context);
    void *context;
} rp_result_sink;
