/* Turns a match into each client's updates. A client's baseline is what it is known to have: the
 * last update on its stream, or a later one on its lane that it has confirmed. So one that is
 * skipped, or loses an update, later gets a single delta that catches it up. */
#pragma once

#include "proto/datagram.h"
#include "server/room/interest.h"
#include "server/room/roster.h"

enum {
    RP_EVENTS_KEPT_MAX = 4096,    /* for clients that are behind */
    RP_UPDATES_PER_CHECKSUM = 30, /* in real time; every update of a turn match has one */
};

typedef struct rp_snapshot rp_snapshot;

/* What a client has once it has applied an update. */
typedef struct {
    rp_snapshot *snapshot; /* NULL: nothing */
    rp_own own;
    int64_t event_count; /* since its first update */
} rp_holding;

typedef struct {
    rp_holding baseline;
    RP_LIST(rp_holding) unconfirmed; /* the oldest first */
    uint32_t epoch;
    int updates_until_checksum;
    bool needs_stream; /* its next update must not overtake what has just gone there */

    int64_t next_event;  /* the first of the room's that it may yet need */
    int64_t events_sent; /* of which the baseline may lack some */
    bool has_lost_count; /* it cannot tell how many of those were dropped before they arrived */

    rp_interest *interest; /* NULL if it sees the whole room */
    int followed_seat;     /* by a spectator who does not */
    int shift;             /* see shifts.h */
    rp_roster_reader roster;
} rp_viewer;

/* Where, among what has been written for this capture, are the events and body for a baseline. */
typedef struct {
    uint64_t capture;
    int64_t next_event;
    size_t start, size;
} rp_shared_part;

typedef struct {
    const rp_schema *schema;
    rp_events events;    /* the match appends to this */
    int64_t first_event; /* the number of events.items[0] */
    rp_snapshot *current;
    rp_snapshot *spare_wholes, *spare_parts; /* apart, since they differ so in size */
    uint64_t captures;
    int captured_for; /* the seat whose view `current` is */

    rp_buffer shared, unshared;
    rp_shared_part shared_from_nothing;
    rp_survey survey;
    rp_roster roster;
} rp_replicator;

/* Every viewer must have been released. */
void rp_replicator_free(rp_replicator *replicator);

/* For the next capture and its updates. */
void rp_replicator_prefetch(const rp_replicator *replicator);

/* Takes the snapshot that updates are made of from now on: that seat's, or RP_NO_SEAT's. */
void rp_replicator_capture(rp_replicator *replicator, const rp_match *match, int seat);

/* Drops the events before `oldest_needed`, and any beyond RP_EVENTS_KEPT_MAX. */
void rp_replicator_trim(rp_replicator *replicator, int64_t oldest_needed);

/* A viewer who will get the events from now on. Give it an interest, if any, at once. */
rp_viewer rp_viewer_new(const rp_replicator *replicator);
void rp_viewer_free(rp_viewer *viewer);

/* Gives up the baseline, so that the next update is a full snapshot. */
void rp_viewer_release(rp_viewer *viewer);

/* Makes that update the baseline, if it is one of the unconfirmed. */
void rp_viewer_confirm(rp_viewer *viewer, rp_receipt receipt);

/* Moves the viewer past events that are no longer kept, and returns how many. Call this first. */
int64_t rp_viewer_skip_lost_events(const rp_replicator *replicator, rp_viewer *viewer);

/* Replaces `out` with the viewer's next update. If this returns true it is for the lane, with the
 * viewer's epoch; otherwise the caller must send it on the stream. */
bool rp_viewer_update(rp_replicator *replicator, rp_viewer *viewer, const rp_own *own,
                      int32_t newest_input_tick, rp_buffer *out);
