/* Turns an arena's updates and a player's inputs into what to draw: the player's own body at once,
 * and all else a little in the past. It touches no socket and reads no clock but the pacer's. */
#pragma once

#include "clients/c/mirror.h"
#include "clients/c/pacer.h"

typedef struct rp_prediction rp_prediction;

/* Keeps nothing of its arguments. Returns NULL unless the pack has an arena's rule set of that id,
 * and the mirror an arena's schema. */
rp_prediction *rp_prediction_new(const rp_value *pack, const char *rules, const rp_mirror *mirror);
void rp_prediction_free(rp_prediction *prediction);

/* Forgets the match so far, for a new mirror of it. Fails if that is not an arena's. */
bool rp_prediction_restart(rp_prediction *prediction, const rp_mirror *mirror);

/* Call after the pacer and the mirror have each taken an update. Returns whether it corrected the
 * own body. */
bool rp_prediction_update(rp_prediction *prediction, const rp_mirror *mirror,
                          const rp_pacer *pacer);

/* As of the pacer's clocks and inputs; NULL before the first update. It lasts until the next call
 * of any of these. */
const rp_scene *rp_prediction_scene(rp_prediction *prediction, const rp_pacer *pacer);
