/* A room with a view distance writes every update by itself, which is too much for one tick. So
 * while it is being stepped, each step serves half of its seats, and broadcasts leave them alone.
 */
#pragma once

#include "server/room/room.h"

/* Call after each step. */
void rp_room_serve_shift(rp_room *room);
