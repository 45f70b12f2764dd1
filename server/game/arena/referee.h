/* When a match starts and ends, and who has won. */
#pragma once

#include "server/game/arena/state.h"

/* Before a step's play: counts down and starts. */
void rp_referee_open(rp_arena *arena);
/* After it: sends waves, brings back the dead, and ends the match. */
void rp_referee_judge(rp_arena *arena);
/* Ends the match on a trigger's word. In versus, the seat's side wins. */
void rp_referee_declare(rp_arena *arena, bool is_won, int seat);

void rp_arena_result(const rp_match *match, rp_result *result);
