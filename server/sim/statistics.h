/* What many runs of a scenario add up to. */
#pragma once

#include "server/sim/run.h"

enum { RP_BINS_MAX = 12 };

typedef struct {
    const char *name;
    int64_t count, total;
} rp_sum;

typedef RP_LIST(rp_sum) rp_sums;

/* Set `scenario`, and zero the rest. */
typedef struct {
    const rp_scenario *scenario;
    int64_t first_seed;
    RP_LIST(int32_t) lengths; /* one for each run, in ticks or turns */
    int64_t outcomes[RP_SEATS_MAX][RP_OUTCOME_DRAW + 1];
    rp_sums endings; /* with the same count and total */
    rp_sums damage;  /* by weapon or skill: hits, and what they dealt */
} rp_statistics;

void rp_statistics_add(rp_statistics *statistics, const rp_run *run);
/* Call after the last run: the functions below need the lists in order. */
void rp_statistics_sort(rp_statistics *statistics);
void rp_statistics_free(rp_statistics *statistics);

/* All in percent. */
typedef struct {
    double rate, low, high;
} rp_rate_estimate;

/* With Wilson's 95% interval, which stays sound for few runs and for rates near 0 or 100. */
rp_rate_estimate rp_estimate_rate(int64_t successes, int64_t trials);
rp_rate_estimate rp_statistics_win_rate(const rp_statistics *statistics, int seat);

/* In seconds, or in turns. The bins are equally wide, and each includes its lower end only. */
typedef struct {
    const char *unit;
    double mean, min, p5, median, p95, max;
    double first_bin, bin_width;
    int64_t bins[RP_BINS_MAX];
    size_t bin_count;
} rp_lengths;

rp_lengths rp_statistics_lengths(const rp_statistics *statistics);

/* Adds a failure for each win rate that is outside the scenario's bounds. */
void rp_statistics_judge(const rp_statistics *statistics, rp_faults *failures);
