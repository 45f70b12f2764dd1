/* The puzzle's levels, as things to hold a record of. No other part of progress knows that mode. */
#pragma once

#include "proto/read.h"
#include "server/progress/records.h"

/* Left out, the difficulty is the easiest, and the hunters are the fewest that the level takes. */
bool rp_challenge_read(const rp_entry *level, const rp_object *difficulty, const rp_object *hunters,
                       rp_challenge *challenge, rp_refusal *refusal);
