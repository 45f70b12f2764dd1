/* How a match came out, in terms that every mode shares. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { RP_OUTCOME_NONE, RP_OUTCOME_WIN, RP_OUTCOME_LOSS, RP_OUTCOME_DRAW } rp_outcome;

typedef struct {
    int64_t score, kills, deaths, damage_dealt, damage_taken;
    int64_t longest_combo, criticals, reflections;
} rp_tally;

typedef struct {
    int64_t account;
    int32_t side;
    rp_outcome outcome;
    bool left_early;
    rp_tally tally;
} rp_standing;

enum { RP_FEAT_VERSION_SIZE = 33 };

/* A solved map, to be kept for each winner unless they have done better: fewer moves, and then
 * fewer undos. Its text is borrowed from the match. */
typedef struct {
    const char *version; /* of the map; NULL if there is nothing to keep */
    const char *difficulty;
    int32_t moves, undos;
    rp_bytes solution;
} rp_feat;

/* What a match did with one of a character's goods. It was played with a copy, so it stands in
 * full only if the account still has all that the match counted on. */
typedef struct {
    int64_t account;
    const char *goods; /* borrowed from the pack */
    int32_t change;
    int32_t needed;   /* the account must have at least this many... */
    int32_t below;    /* ...and, unless this is 0, fewer than this */
    int32_t ceiling;  /* the most that it may come to have */
    int32_t at_stake; /* what was gained after the match first counted on any of its goods */
} rp_dealing;

/* Release with rp_result_free. */
typedef struct {
    const char *ending;             /* a word that says why it ended; static */
    const char *map;                /* or the like; borrowed from the pack, or NULL */
    int32_t ticks;                  /* of play; in a turn mode, its turns */
    bool is_practice;               /* it counts towards nothing */
    RP_LIST(rp_standing) standings; /* empty if play never began */
    rp_feat feat;
    RP_LIST(rp_dealing) dealings;
    const char *next; /* the rule set that its winners go on to; borrowed, or NULL */
} rp_result;

static inline void rp_result_free(rp_result *result)
{
    free(result->standings.items);
    free(result->dealings.items);
}

static inline const char *rp_outcome_name(rp_outcome outcome)
{
    static const char *const names[] = {"none", "win", "loss", "draw"};
    return names[outcome];
}
