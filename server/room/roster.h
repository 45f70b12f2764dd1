/* The roster as it was last published. Each player's part is written once for all who read it, and
 * those who ask get only the parts that have changed. A zeroed roster is empty. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

struct rp_seat;

typedef struct {
    rp_buffer bytes; /* none while the seat is free */
    int64_t changed_in;
} rp_roster_entry;

typedef struct {
    rp_buffer bytes;
    int64_t edition, since;
} rp_roster_message;

typedef struct {
    int64_t edition;
    bool is_checked; /* against the room; clear it before each round of updates */
    RP_LIST(rp_roster_entry) entries;
    rp_roster_message whole, changes;
} rp_roster;

typedef struct {
    bool takes_changes;
    int64_t edition; /* 0 until it has had one */
} rp_roster_reader;

void rp_roster_free(rp_roster *roster);

/* The message that brings the seat up to date. It lasts until the next call. */
rp_bytes rp_roster_for(struct rp_seat *reader);
