/* What a run of bots counts, and how it is shown. */
#pragma once

#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>

enum { RP_GAP_BINS = 20000, RP_GAP_BINS_PER_MS = 10 };

typedef struct {
    int64_t bots, joined, errors, desyncs, resumed, hits, checksums, udp_updates;
    int64_t actions_acknowledged, actions_lost;
    bool is_of_campaign;
    int64_t campaigns_finished;
    RP_LIST(int64_t) matches_finished; /* the rooms' ids; every player reports the same one */

    /* From when all bots have joined. */
    double seconds;
    int64_t updates, turns, payload_bytes;
    uint32_t gaps[RP_GAP_BINS];
} rp_report;

void rp_report_gap(rp_report *report, int64_t gap_ns);
void rp_report_match(rp_report *report, int64_t room);

/* Rewrites one line of the terminal on standard error. */
void rp_report_progress(const rp_report *report, int64_t seconds_planned);
void rp_report_clear_progress(void);

void rp_report_print(const rp_report *report, const char *rules);
void rp_report_print_json(const rp_report *report, const char *rules);
