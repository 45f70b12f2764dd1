#pragma once

#include "server/game/common/mode.h"

void rp_puzzle_solve(const rp_rules *rules, const rp_picks *setup, const rp_search_limits *limits,
                     rp_solution *solution);
