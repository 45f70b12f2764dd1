/* Players coming and going, and the sides that they are given. */
#pragma once

#include "server/game/arena/state.h"

bool rp_arena_admits(const rp_match *match, int64_t account);
int64_t rp_arena_occupant(const rp_match *match, int seat);
rp_verdict rp_arena_check_loadout(const rp_rules *rules, const rp_picks *loadout);
void rp_arena_seat(rp_match *match, int seat, int64_t account, const rp_picks *loadout);
void rp_arena_leave(rp_match *match, int seat);

int32_t rp_arena_seated_count(const rp_arena *arena);

/* Evens out the teams, since some may have left during the wait, and spawns everyone afresh. */
void rp_arena_line_up(rp_arena *arena);
