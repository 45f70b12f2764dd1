/* Boxes that triggers open and shut. A match whose map has any gets a world of its own. */
#pragma once

#include "server/game/arena/bodies.h"

void rp_doors_init(rp_arena *arena);
void rp_doors_free(rp_doors *doors);
void rp_doors_archive(rp_arena *arena, rp_archive *archive);

void rp_doors_open(rp_arena *arena, int32_t doors);
/* Each waits until nobody stands in it, since a body inside a box could never move again. */
void rp_doors_close(rp_arena *arena, int32_t doors);

static inline bool rp_doors_are_all_open(const rp_arena *arena)
{
    return arena->doors.open == (1 << arena->rules->map->doors.count) - 1;
}
