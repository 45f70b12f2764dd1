/* The orders that lead to reservations. Each has the `id` to use if it opens a room, and the
 * `ticket_key` with which the lobby will sign. A place is a `reservation` and a `loadout`. */
#pragma once

#include "server/room/desk.h"

/* For an `account`'s `request`, which is a `create` or a `join`. The answer is the `room` and a
 * place, and for a new rematch the accounts `invited`. It has no room if there is none to join and
 * the order says `only_join`. */
rp_clerk rp_clerk_place;

/* Opens a room of these `rules` for `players`, each an `account`, a `seat` and a `loadout`. The
 * answer is the `room` and `places`, in their order. */
rp_clerk rp_clerk_ranked;
