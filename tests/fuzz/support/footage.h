/* What a client would be sent of a match that is played at random. */
#pragma once

#include "server/room/journal.h"

typedef struct {
    rp_journal journal;
    rp_events events;
    int seated;
    int32_t tick; /* of the last update */
    rp_view view;
    rp_own own;
    rp_buffer update;
} fuzz_footage;

void fuzz_footage_begin(fuzz_footage *footage, const rp_rules *rules);
void fuzz_footage_free(fuzz_footage *footage);

/* Plays on, and returns the next update for the first seat, or for a spectator. */
rp_bytes fuzz_footage_next(fuzz_footage *footage, int steps, bool is_for_player);
