/* What applying a result, or a grant, changed for its players. */
#pragma once

#include "server/game/common/rewards.h"

typedef struct {
    const char *goods; /* lasts as long as the gains */
    int64_t change, count;
} rp_goods_change;

typedef struct {
    int64_t account;
    const rp_standing *standing;                  /* in the match, if there is one */
    RP_LIST(const rp_achievement *) achievements; /* newly unlocked; the pack's */
    int64_t record_rank;                          /* 0 unless the match's feat is a new record */
    int64_t rating_rank;                          /* 0 unless the match was rated */
    double rating_before, rating, deviation;
    RP_LIST(rp_goods_change) goods;
    bool has_forfeited_goods; /* the match had counted on what was no longer so */
} rp_gain;

typedef struct rp_finished_match rp_finished_match;

/* One item for each account whose progress the match counted towards. */
typedef struct {
    const rp_finished_match *match; /* NULL if no match is the cause, or it could not be read */
    const rp_catalog *catalog;      /* of the pack whose achievements applied */
    rp_gain *items;
    size_t count, capacity;
} rp_gains;

/* The result stays in place until the next addition. */
static inline rp_gain *rp_gains_add(rp_gains *gains, int64_t account)
{
    rp_gain *gain = RP_LIST_ADD(gains);
    *gain = (rp_gain){.account = account};
    return gain;
}

/* Leaves them empty, and fit to be filled again. */
static inline void rp_gains_clear(rp_gains *gains)
{
    RP_EACH (rp_gain, gain, gains) {
        free((void *)gain->achievements.items);
        free(gain->goods.items);
    }
    RP_LIST_FREE(gains);
}
