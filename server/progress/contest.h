/* A match of any shape, from a duel to teams and a free-for-all, as games that Glicko-2 can rate.
 */
#pragma once

#include "server/game/common/result.h"
#include "server/progress/glicko.h"

typedef struct {
    const rp_standing *standing;
    rp_glicko before, after;
} rp_contestant;

typedef RP_LIST(rp_contestant) rp_contestants;

/* Sets each one's `after`. Returns false if there is nothing to rate: they are all of one side, or
 * the match was not decided. */
bool rp_contest_rate(rp_contestants *contestants);
