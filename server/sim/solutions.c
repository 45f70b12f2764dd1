#include "server/sim/solutions.h"

const rp_solution *rp_solutions_find(rp_solutions *solutions, const rp_match *match)
{
    RP_EACH (const rp_solved_setup, known, solutions)
        if (memcmp(&known->setup, &match->setup, sizeof known->setup) == 0) return &known->solution;
    rp_solved_setup *added = RP_LIST_ADD(solutions);
    *added = (rp_solved_setup){.setup = match->setup};
    match->rules->mode->solve(match->rules, &match->setup,
                              &(rp_search_limits){.positions_max = RP_SEARCH_POSITIONS},
                              &added->solution);
    return &added->solution;
}

void rp_solutions_free(rp_solutions *solutions)
{
    RP_EACH (rp_solved_setup, known, solutions) free(known->solution.choices.items);
    RP_LIST_FREE(solutions);
}
