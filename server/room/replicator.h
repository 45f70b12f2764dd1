/* Turns a match into each client's updates. A client's baseline is whatever it was last sent, so
 * one that is skipped later gets a single delta that catches it up. */
#pragma once

#include "server/game/common/mode.h"

enum {
    RP_EVENTS_KEPT_MAX = 4096,    /* for clients that are behind */
    RP_UPDATES_PER_CHECKSUM = 30, /* in real time; every update of a turn match has one */
};

typedef struct rp_snapshot rp_snapshot;

/* What one client is known to have. */
typedef struct {
    rp_snapshot *baseline; /* NULL: nothing */
    rp_own own;
    int64_t next_event;
    int updates_until_checksum;
} rp_viewer;

typedef struct {
    const rp_schema *schema;
    rp_events events;    /* the match appends to this */
    int64_t first_event; /* the number of events.items[0] */
    rp_snapshot *current, *spare;
    int captured_for; /* the seat whose view `current` is */

    /* The events and body last written, for the next viewer who has the same baseline. */
    rp_buffer shared;
    const rp_snapshot *shared_baseline;
    int64_t shared_next_event;
} rp_replicator;

/* Every viewer must have been released. */
void rp_replicator_free(rp_replicator *replicator);

/* Takes the snapshot that updates are made of from now on: that seat's, or RP_NO_SEAT's. */
void rp_replicator_capture(rp_replicator *replicator, const rp_match *match, int seat);

/* Drops the events before `oldest_needed`, and any beyond RP_EVENTS_KEPT_MAX. */
void rp_replicator_trim(rp_replicator *replicator, int64_t oldest_needed);

/* A viewer who will get the events from now on. */
rp_viewer rp_viewer_new(const rp_replicator *replicator);

/* Gives up the baseline, so that the next update is a full snapshot. */
void rp_viewer_release(rp_replicator *replicator, rp_viewer *viewer);

/* Moves the viewer past events that are no longer kept, and returns how many. Call this first. */
int64_t rp_viewer_skip_lost_events(const rp_replicator *replicator, rp_viewer *viewer);

/* Replaces `out` with the viewer's next update, which the caller must send. */
void rp_viewer_update(rp_replicator *replicator, rp_viewer *viewer, const rp_own *own,
                      int32_t newest_input_tick, rp_buffer *out);
