/* The message that carries a player's intent for a run of ticks:
 *
 *     [1, first tick, behind, [fields of the first tick, fields of the next, ...]]
 *
 * `behind` is an input's tick less the tick that the player was seeing. */
#pragma once

#include "proto/read.h"
#include "proto/view.h"

enum {
    RP_INPUTS_PER_MESSAGE_MAX = 32,
    RP_HOLD_TICKS = 15, /* how long the server stands in for a missing input: 250 ms */
};

typedef struct {
    rp_input items[RP_INPUTS_PER_MESSAGE_MAX];
    size_t count;
} rp_inputs;

/* The inputs are for consecutive ticks, and there is at least one. */
void rp_inputs_write(rp_buffer *out, const rp_input *inputs, size_t count);

/* Checks every field against its range; one bad field refuses them all. */
bool rp_inputs_read(const rp_object *message, const rp_schema *schema, rp_inputs *inputs,
                    rp_refusal *refusal);
