/* A match's level, difficulty and number of hunters. */
#pragma once

#include "server/game/puzzle/content.h"

rp_verdict rp_puzzle_check_setup(const rp_rules *rules, const rp_picks *setup);
/* Fills in what a checked set-up leaves open. */
void rp_puzzle_settle_setup(const rp_puzzle_rules *rules, const rp_seed *seed, rp_picks *setup);
void rp_puzzle_list_setups(const rp_rules *rules, rp_setups *setups);
bool rp_puzzle_next_setup(const rp_rules *rules, rp_picks *setup);
