/* A room with a view distance writes every update by itself, which is too much for one tick. So
 * while it is being stepped, each step serves half of its seats, and broadcasts serve only those
 * who see it whole. */
#pragma once

#include "server/room/room.h"

enum { RP_NO_SHIFT = 0 };

static inline int rp_shift_of(int number)
{
    return 1 + number % 2;
}

/* Call after each step. */
void rp_room_serve_shift(rp_room *room);
