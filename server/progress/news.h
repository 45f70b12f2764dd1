/* What a player is told that they have gained. */
#pragma once

#include "server/store/gains.h"

/* Empties `out`, and writes the `progress` message for one of the gains. */
rp_bytes rp_gain_message(rp_buffer *out, const rp_gains *gains, const rp_gain *gain);
