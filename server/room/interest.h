/* What one client sees of a room that is too big to be sent whole.
 *
 * Its view holds the entities near its focus, each as it was when it was last refreshed. So it is a
 * view like any other, and deltas and checksums know nothing of all this. */
#pragma once

#include "proto/protocol.h"
#include "server/room/survey.h"

enum { RP_BUDGET_BYTES = 1000 }; /* for an update, on average; that also fits a datagram */

typedef struct {
    int32_t id;
    /* When the client was last right about it, or else when it came into view. */
    int32_t right_at;
    uint32_t right_in; /* the survey's edition */
    int32_t first_sent_at, last_sent_at;
} rp_acquaintance;

typedef struct {
    int32_t
        focus; /* the entity that it looks from, or 0 to stay where it is; the caller's to set */
    rp_location centre;
    float distance; /* on the wire's grid */
    float reach;    /* the same, unless there is more within it than the budget can bear */
    RP_LIST(rp_acquaintance) known; /* in order of id; some have yet to be sent */
    rp_events events;               /* those that concern it; the caller removes them */

    /* An update is planned in units of one changed entity, whose size is learnt from the last. */
    int32_t planned_units;
    float unit_bytes;
    int32_t debt_bytes;
} rp_interest;

/* `distance` is in position units. */
rp_interest *rp_interest_new(int32_t distance);
void rp_interest_free(rp_interest *interest);

/* Fills an empty view with the one to follow `last`, and takes its share of the new events. The
 * budget is for a delta from the baseline; with RP_NO_BASELINE, all that is in view is sent. */
void rp_interest_choose(rp_interest *interest, rp_survey *survey, rp_event_run events,
                        int32_t baseline_tick, const rp_view *last, rp_view *next);

/* Call with the size of each update. */
void rp_interest_spend(rp_interest *interest, size_t bytes);
