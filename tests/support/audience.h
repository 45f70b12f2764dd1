/* A busy arena match as a room would send it, with no sockets in between. */
#pragma once

#include "server/room/replicator.h"
#include "tests/support/busy.h"

enum { AUDIENCE_SIZE = 3 };

typedef struct {
    rp_pack *pack;
    busy_match busy;
    rp_replicator replicator;
    rp_viewer viewers[AUDIENCE_SIZE]; /* of the first seats */
    rp_buffer message;
} audience;

void audience_begin(audience *room, uint64_t seed);
/* Another match in the same room. */
void audience_restart(audience *room, uint64_t seed);
void audience_end(audience *room);

/* Drops the events that everyone has, plays on, and takes a snapshot. */
void audience_advance(audience *room, int ticks);

/* The seat's next update, which lasts until the next call. Adds to `missed` the events lost. */
rp_bytes audience_update(audience *room, int seat, int64_t *missed);
