/* How far back a client may claim to be looking. The claim is the client's word, and so in the end
 * is its round trip, since it can dawdle over an answer. Only the operator's cap is beyond it. */
#pragma once

#include "proto/view.h"

enum {
    RP_REWIND_CAP_MS_DEFAULT = 350,
    RP_REWIND_CAP_MS_MAX = 1000,
    RP_REWIND_INTERPOLATION_MS = 100, /* by which a client shows others after it hears of them */
    RP_REWIND_TOLERANCE_MS = 100,     /* for its input buffer, its frames and our error */
};

/* One connection's, smoothed as TCP does (RFC 6298). Zeroed, it has not been measured. */
typedef struct {
    bool is_measured;
    int32_t mean_us, deviation_us;
} rp_round_trip;

void rp_round_trip_note(rp_round_trip *trip, int64_t sample_us);

/* In ticks. A cap of 0 turns compensation off. Until a round trip is measured, the cap alone
 * holds. */
int32_t rp_rewind_allowance(int32_t cap_ms, const rp_round_trip *trip);

/* Brings the input's `seen_tick` within the allowance. Journal the input after this, so that a
 * replay needs neither the cap nor the round trip. */
void rp_rewind_bound(rp_input *input, int32_t allowance_ticks);
