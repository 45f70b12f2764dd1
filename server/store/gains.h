/* What applying a result changed for its players. */
#pragma once

#include "server/game/common/content.h"

typedef struct {
    int64_t account;
    RP_LIST(const rp_entry *) achievements; /* newly unlocked; the pack's */
    bool has_new_record;
    bool is_rated;
    double rating_before, rating;
} rp_gain;

typedef struct rp_finished_match rp_finished_match;

/* One item for each account whose progress the match counted towards. */
typedef struct {
    const rp_finished_match *match; /* NULL if it could not be read */
    const rp_catalog *catalog;      /* of the pack whose achievements applied */
    rp_gain *items;
    size_t count, capacity;
} rp_gains;
