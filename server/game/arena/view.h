/* The arena's state as clients may see it. */
#pragma once

#include "server/game/common/mode.h"

void rp_arena_view(const rp_match *match, int seat, rp_view *view);
void rp_arena_own(const rp_match *match, int seat, rp_own *own);
rp_location rp_arena_locate(const rp_match *match, int kind, const int32_t *fields);
int32_t rp_arena_focus(const rp_match *match, int seat);
