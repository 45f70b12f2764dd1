/* One playing of a scenario, by the same code that a room runs. */
#pragma once

#include "server/sim/scenario.h"
#include "server/sim/solutions.h"

typedef struct {
    const rp_scenario *scenario;
    int64_t seed;
    rp_match *match;
    rp_events events;
    rp_result result;
    rp_faults failures; /* of expectations */

    bool keeps_labels;
    rp_labels labels;
    size_t events_labelled, events_judged;
    rp_view view;
    bool is_seated[RP_SEATS_MAX];
} rp_run;

/* Labels cost time, so they are kept only if the scenario needs them or `will_be_shown`. */
void rp_run_play(rp_run *run, const rp_scenario *scenario, int64_t seed, rp_solutions *solutions,
                 bool will_be_shown);
void rp_run_free(rp_run *run);

/* Fills `view` with what the seat sees now; one that has left sees what anyone does. */
void rp_run_look(rp_run *run, int seat);
/* Brings `result` up to date. */
void rp_run_take_result(rp_run *run);
/* NULL if the seat never played. */
const rp_standing *rp_run_standing(const rp_run *run, int seat);
rp_outcome rp_run_outcome(const rp_run *run, int seat);

/* judge.c. Each adds to `failures`. */

void rp_run_judge(rp_run *run, const rp_expectation *expectation, size_t first_event);
/* Whether every entity that the values name has been in the match. */
bool rp_run_knows_labels(rp_run *run, const rp_values *values, const rp_kind *kind);
