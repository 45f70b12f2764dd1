/* Bringing stored matches back: those that were live, at the start, and others when asked for. */
#pragma once

#include "server/room/rooms.h"

/* Before the store has had a job. Fails only if rooms.db cannot be read. */
bool rp_rooms_restore(rp_rooms *rooms, rp_error *error);

/* At most one of the three is set; with none, the account has no such match. */
typedef struct {
    rp_seat *seat;
    rp_bytes result;     /* the match is over; as rp_finished_match_read takes it */
    bool is_unavailable; /* the store or the server cannot do it now */
} rp_woken;

typedef void rp_wake_done(void *context, const rp_woken *woken);

/* Finds the account's seat in a room, bringing the match back if it is suspended. `done` is called
 * exactly once, at once or later. */
void rp_rooms_wake(rp_rooms *rooms, int64_t id, int64_t account, rp_wake_done *done, void *context);
