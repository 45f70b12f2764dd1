#pragma once

#include "server/game/common/mode.h"

void rp_puzzle_view(const rp_match *match, int seat, rp_view *view);
void rp_puzzle_own(const rp_match *match, int seat, rp_own *own);
