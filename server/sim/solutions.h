/* A puzzle's AI is its solver. A search can take seconds, so many runs share what it finds. */
#pragma once

#include "server/game/common/mode.h"

typedef struct {
    rp_picks setup;
    rp_solution solution;
} rp_solved_setup;

/* For one rule set. Zeroed, it is empty. */
typedef RP_LIST(rp_solved_setup) rp_solutions;

/* For the match's set-up, from its beginning. It lasts until the next call. */
const rp_solution *rp_solutions_find(rp_solutions *solutions, const rp_match *match);
void rp_solutions_free(rp_solutions *solutions);
