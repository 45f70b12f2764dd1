/* A number of ticks that is kept in hand against a delay that varies. Each sample says how many
 * would have been enough that time. The margin aims at a whole number that covers nearly all the
 * recent ones, and glides there, so that a clock built on it never jerks. */
#pragma once

#include <stdint.h>

enum { RP_MARGIN_SAMPLES = 128 };

typedef struct {
    double ticks;
    double aim;
    double samples[RP_MARGIN_SAMPLES];
    int64_t sample_count;
} rp_margin;

/* It rises at once, but falls only so far as leaves `slack` to spare, or it would dither. */
void rp_margin_note(rp_margin *margin, double needed, double slack);

void rp_margin_glide(rp_margin *margin, double elapsed_ticks);
