/* One seat's inputs, on their way to the ticks that they are for. Each tick takes exactly one, so
 * sending more gains nothing, and takes nothing from any other seat. A zeroed inbox is empty. */
#pragma once

#include "base/prefetch.h"
#include "proto/input.h"
#include "server/room/rewind.h"

enum { RP_INBOX_TICKS = 64 }; /* how far ahead an input may be */

typedef struct {
    rp_input standing;   /* the latest that was due, with the presses not yet applied */
    int32_t standing_at; /* the first tick that it served */
    int32_t newest_tick; /* of any input accepted; 0 before the first */
    rp_round_trip round_trip;
    int32_t rewind_ticks_max;
    /* The soonest is kept at the front, so that the same few cache lines serve every tick. */
    size_t early_count;
    rp_input early[RP_INBOX_TICKS];
} rp_inbox;

static inline void rp_inbox_prefetch(const rp_inbox *inbox)
{
    enum { USUALLY_EARLY = 5 };
    rp_prefetch(inbox, offsetof(rp_inbox, early) + USUALLY_EARLY * sizeof(rp_input));
}

/* Settles how far back its inputs may look. `round_trip_ms` is a new measurement, or 0. */
void rp_inbox_note_lag(rp_inbox *inbox, int32_t round_trip_ms, int32_t rewind_cap_ms);

/* Whether the measured round trip fails to explain looking so far back. The operator's cap has no
 * part in this, since an honest player on a bad link may be beyond it. */
bool rp_inbox_is_overclaim(const rp_inbox *inbox, int64_t ticks_behind);

/* `now` is the last tick that has run. An input no newer than an earlier one is a repeat, and is
 * ignored. Returns false only for one that is too far ahead. */
bool rp_inbox_put(rp_inbox *inbox, const rp_schema *schema, const rp_input *input, int32_t now);

/* Call once for each tick. Returns false until the first input is due. */
bool rp_inbox_take(rp_inbox *inbox, const rp_schema *schema, int32_t tick, rp_input *input);

/* For a new connection, which numbers its inputs afresh. Until it sends one, the seat is idle. */
void rp_inbox_restart(rp_inbox *inbox);
