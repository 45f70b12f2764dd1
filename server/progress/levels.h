/* The puzzle's levels, as things to hold a record of. No other part of progress knows that mode. */
#pragma once

#include "proto/read.h"
#include "server/progress/records.h"

/* Left out, the difficulty is the easiest, and the hunters are the fewest that the level takes. */
bool rp_challenge_read(const rp_entry *level, const rp_object *difficulty, const rp_object *hunters,
                       rp_challenge *challenge, rp_refusal *refusal);

/* One way to play a level. */
typedef struct {
    rp_challenge challenge;
    rp_picks setup;
    size_t par; /* 0 while it is not known */
} rp_level_setup;

typedef struct {
    rp_level_setup *items; /* level by level */
    size_t count;
    bool has_more;
} rp_level_page;

/* Lists, in `pool`, up to `limit` of the rule set's levels: the first, or those after the one that
 * `after` names. It leaves the pars to the caller. */
bool rp_level_page_list(const rp_rules *rules, const rp_object *after, size_t limit, rp_pool *pool,
                        rp_level_page *page, rp_refusal *refusal);

/* Adds `levels`, with what the account has done in each, and `more`. */
void rp_level_page_write(rp_database *database, const rp_level_page *page, int64_t account,
                         rp_map *reply);
