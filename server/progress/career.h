/* One account's stats and achievements: read together, and stored as they change. */
#pragma once

#include "proto/requests.h"
#include "server/store/matches.h"

typedef struct {
    char mode[RP_NAME_BYTES_MAX + 1];
    rp_stats stats;
} rp_mode_stats;

typedef struct {
    rp_database *database;
    const rp_catalog *catalog;
    int64_t account;
    RP_LIST(rp_mode_stats) modes;
    /* By each achievement's index, in seconds since 1970; 0 while it is locked. */
    int64_t unlocked_at[RP_ACHIEVEMENTS_MAX];
} rp_career;

/* NULL if there is no such account. */
rp_career *rp_career_load(rp_database *database, const rp_catalog *catalog, int64_t account);
void rp_career_free(rp_career *career);

/* Over the modes that the achievement counts, or with NULL over all. */
rp_stats rp_career_stats(const rp_career *career, const rp_achievement *achievement);

static inline bool rp_career_has(const rp_career *career, const rp_achievement *achievement)
{
    return career->unlocked_at[achievement->entry.index] != 0;
}

void rp_career_add_stats(rp_career *career, const char *mode, const rp_stats *stats);

/* These add what they unlock to the gain. `match` is the cause, or NULL if there is none. */

/* Does nothing if it is unlocked already. */
void rp_career_unlock(rp_career *career, const rp_achievement *achievement,
                      const rp_finished_match *match, rp_gain *gain);
/* Unlocks all that the stats have reached, and all that the gain's standing won in the match. */
void rp_career_unlock_earned(rp_career *career, const rp_finished_match *match, rp_gain *gain);
