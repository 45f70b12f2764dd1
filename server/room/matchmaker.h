/* Sorting those who wait in a ranked queue into even matches. It has no clock and no I/O. */
#pragma once

#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>

enum { RP_WINDOW_AT_FIRST = 100, RP_WINDOW_PER_SECOND = 25 };

/* One player, or friends who must share a team. */
typedef struct {
    void *owner;
    int32_t size;
    double rating;
    int64_t waited_ms;

    /* The matchmaker's. */
    int32_t team;
    bool is_taken;
} rp_entrant;

/* Where each fights for themselves, every team is one player. */
typedef struct {
    int32_t teams, team_size;
} rp_match_shape;

/* `entrants` fill the teams exactly, and each has its `team`, from 0. */
typedef void rp_match_found(void *context, rp_entrant *const *entrants, size_t count);

/* Serves the longest wait first, with the nearest ratings that both sides' windows allow. Reorders
 * the entrants. */
void rp_matchmake(rp_entrant *entrants, size_t count, rp_match_shape shape, rp_match_found *found,
                  void *context);
