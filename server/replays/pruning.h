/* Deleting the oldest of rooms.db, a little at a time. It takes finished matches whole, and from a
 * live one only what lies before its checkpoint. A suspended match and a pending result are out of
 * its reach: they have no `kept_since`. */
#pragma once

#include "server/store/database.h"

typedef struct {
    int64_t bytes, seconds;
} rp_retention_limits;

/* So that a player who was dropped just before a match's end can still be told its result. */
enum { RP_KEPT_SECONDS_MIN = 60 };

/* On the store's thread. Returns whether it changed anything, and so whether to call again soon. */
bool rp_prune(rp_database *database, rp_retention_limits limits, int64_t now);
