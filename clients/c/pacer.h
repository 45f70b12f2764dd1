/* Turns intent, given at any frame rate, into one input for each tick, numbered so that it reaches
 * the server just before that tick runs. Each update says how early the newest one came. */
#pragma once

#include "proto/input.h"
#include "proto/update.h"

/* Zeroed, it waits for the first update. */
typedef struct {
    int32_t seen_tick;
    int64_t seen_at_ns; /* 0 before the first update */
    int32_t ahead;      /* ticks from the one seen to the one being filled */
    int32_t updates_since_change, least_lead;

    rp_input intent; /* with the presses that no input has carried yet */
    int32_t last_tick;
    rp_inputs unsent;
    int64_t sent_at_ns;

    int32_t first_unacknowledged, acknowledged_tick;
} rp_pacer;

typedef struct {
    int32_t acknowledged, lost;
} rp_acknowledgement;

rp_acknowledgement rp_pacer_note_update(rp_pacer *pacer, const rp_update_head *head,
                                        int64_t now_ns);

/* Returns whether `out` now holds a message to send. */
bool rp_pacer_give(rp_pacer *pacer, const rp_schema *schema, const int32_t *fields, size_t count,
                   int64_t now_ns, rp_buffer *out);
