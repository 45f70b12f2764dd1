/* Who is playing, whose time is running, and when the match is over. */
#pragma once

#include "server/game/puzzle/turns.h"

bool rp_puzzle_admits(const rp_match *match, int64_t account);
int64_t rp_puzzle_occupant(const rp_match *match, int seat);
void rp_puzzle_seat(rp_match *match, int seat, int64_t account, const rp_picks *loadout);
void rp_puzzle_leave(rp_match *match, int seat);
rp_verdict rp_puzzle_choose(rp_match *match, int seat, const rp_choice *choice);
void rp_puzzle_time_out(rp_match *match);
void rp_puzzle_result(const rp_match *match, rp_result *result);
