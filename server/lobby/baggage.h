/* Fetching the character that a player takes into a room. */
#pragma once

#include "server/lobby/lobby.h"

/* `baggage` is as rp_baggage_write makes it. It is empty if the store could not be read. */
typedef void rp_packed(void *context, rp_bytes baggage);

/* `packed` is called exactly once, at once or later. `after` is a match whose result has to be in
 * it, or 0. */
void rp_lobby_pack_for(rp_lobby *lobby, int64_t account, int64_t after, rp_packed *packed,
                       void *context);
