/* Achievements and costumes, and what it takes to earn one. */
#pragma once

#include "server/game/common/mode.h"
#include "server/game/common/stats.h"

enum { RP_ACHIEVEMENTS_MAX = 512, RP_COSTUMES_MAX = 512 };

typedef enum { RP_EARNED_OVER_TIME, RP_EARNED_IN_ONE_MATCH, RP_EARNED_BY_GRANT } rp_earning;

typedef struct {
    rp_stat stat;
    int32_t amount;
} rp_bound;

typedef RP_SLICE(rp_bound) rp_bounds;
typedef RP_SLICE(const rp_entry *) rp_entry_set;

typedef struct {
    rp_entry entry;
    const char *description;
    rp_earning earned;
    rp_bounds at_least, at_most;
    /* What counts. An empty list allows anything. */
    RP_SLICE(const rp_mode *) modes;
    rp_entry_set rules, levels;
    RP_SLICE(const char *) difficulties;
} rp_achievement;

typedef struct {
    rp_entry entry;
    const rp_achievement *achievement; /* NULL if anyone may wear it */
} rp_costume;

/* The first in the pack, given NULL, and otherwise the next; NULL after the last. */
const rp_achievement *rp_achievement_after(const rp_catalog *catalog, const rp_achievement *last);
const rp_costume *rp_costume_after(const rp_catalog *catalog, const rp_costume *last);

bool rp_achievement_counts_mode(const rp_achievement *achievement, const char *mode);

/* Whether it is earned over time, by these stats, which are those of the modes that it counts. */
bool rp_achievement_is_reached(const rp_achievement *achievement, const rp_stats *stats);

/* Whether it is earned in one match, by this player in this one. */
bool rp_achievement_is_won(const rp_achievement *achievement, const char *mode, const char *rules,
                           const rp_result *result, const rp_standing *standing);
