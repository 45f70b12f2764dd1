/* The arena's state as clients may see it. */
#pragma once

#include "server/game/common/mode.h"

void rp_arena_view(const rp_match *match, int seat, rp_view *view);
void rp_arena_own(const rp_match *match, int seat, rp_own *own);
