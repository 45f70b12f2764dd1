/* The results of finished matches. Written out, one is a MessagePack value that needs no rules to
 * be read, so it can wait in a file across a crash or an upgrade, or go to another process. */
#pragma once

#include "proto/write.h"
#include "server/content/pack.h"
#include "server/store/gains.h"
#include "server/store/store.h"

/* Rises when a reader that ignores the keys it does not know would go wrong. */
enum { RP_FINISHED_MATCH_FORMAT = 1 };

/* What one person did with one thing. */
typedef struct {
    int64_t account;
    const char *kind, *thing; /* "weapon", "skill" or "item", and its id in the pack */
    int64_t uses, hits, damage, kills;
} rp_usage;

/* How one person's client behaved. A sample is an input, which claims to see so far back; it is an
 * overclaim if that is more than their round trip explains. */
typedef struct {
    int64_t account;
    int64_t refusals, samples, rewind_ms_sum, overclaims;
} rp_conduct;

/* Both for one that has samples. */
static inline int64_t rp_conduct_rewind_ms(const rp_conduct *conduct)
{
    return conduct->rewind_ms_sum / conduct->samples;
}

static inline int64_t rp_conduct_overclaimed_percent(const rp_conduct *conduct)
{
    return 100 * conduct->overclaims / conduct->samples;
}

static inline bool rp_conduct_is_notable(const rp_conduct *conduct)
{
    return conduct->refusals > 0 ||
           (conduct->samples > 0 && rp_conduct_overclaimed_percent(conduct) > 0);
}

struct rp_finished_match {
    int64_t id;
    const char *mode;
    int32_t mode_version;
    const char *rules;
    const uint8_t *pack_hash;     /* RP_HASH_BYTES */
    int64_t started_at, ended_at; /* seconds since 1970 */
    bool is_ranked, is_recorded;
    const rp_result *result;
    RP_SLICE(rp_usage) usages;
    RP_SLICE(rp_conduct) conducts;
};

/* Adds the keys that players are told too. */
void rp_standing_describe(rp_map *map, const rp_standing *standing);

void rp_finished_match_write(rp_buffer *out, const rp_finished_match *match);
/* The match lives in `pool`, and borrows nothing from `encoded`. NULL if it cannot be read. */
const rp_finished_match *rp_finished_match_read(rp_bytes encoded, rp_pool *pool, rp_error *error);

/* Adds the match to `matches` and the tables named `match_*`. Returns false, and adds nothing, if
 * it is there already. */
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
