/* A client's two clocks, and the inputs that it numbers by them.
 *
 * Its own time runs ahead of the match, so that each input arrives just before its tick. The time
 * that it sees runs behind the updates, so that there is nearly always a later one to move towards.
 * Both are in ticks, and never go back. */
#pragma once

#include "clients/c/margin.h"
#include "proto/input.h"
#include "proto/update.h"

enum {
    RP_PACER_INPUTS = 128,          /* that are remembered */
    RP_EXTRAPOLATION_TICKS_MAX = 4, /* by which the time seen may pass the newest update */
};

typedef struct {
    rp_input input;
    double ahead;   /* the margin that it was made with */
    double sent_at; /* in local time */
} rp_numbered_input;

/* Zeroed, it waits for the first update. */
typedef struct {
    /* These may be set before then. */
    int64_t expected_round_trip_ns;
    bool repeats; /* for a lane that loses messages: each carries all that is unacknowledged */

    bool is_running;
    int64_t origin_ns;
    int32_t origin_tick, newest_tick;
    double local;    /* real time, counted from the first update's tick */
    double woke_at;  /* when it was last called after a long while */
    double shown_at; /* when the clocks last moved */
    double round_trip;
    rp_margin ahead, delay;
    double own_time, seen_time;
    bool was_held; /* its limit stopped the own time, so inputs are late until it has caught up */

    int32_t intent[RP_INPUT_FIELDS_MAX]; /* with the presses that no input has carried yet */
    rp_numbered_input inputs[RP_PACER_INPUTS];
    int32_t last_tick, last_sent_tick, acknowledged_tick;
    double sent_at;
} rp_pacer;

typedef struct {
    int32_t acknowledged, lost;
} rp_acknowledgement;

/* Updates must come in order. One with an earlier tick means that the match has gone back. */
rp_acknowledgement rp_pacer_note_update(rp_pacer *pacer, const rp_update_head *head,
                                        int64_t now_ns);

/* Brings the clocks up to date, as giving does. Note the updates that are waiting first. */
void rp_pacer_advance(rp_pacer *pacer, int64_t now_ns);

/* Makes an input for each tick that its own time has entered. Returns whether `out` now holds a
 * message to send. */
bool rp_pacer_give(rp_pacer *pacer, const rp_schema *schema, const int32_t *fields, size_t count,
                   int64_t now_ns, rp_buffer *out);

/* Whether it has sent an input that is too far ahead if the server has stalled. Only a very long
 * round trip makes it run that risk. */
bool rp_pacer_may_be_refused(const rp_pacer *pacer);

/* NULL if none was made for that tick, or it is forgotten. */
const rp_input *rp_pacer_input(const rp_pacer *pacer, int32_t tick);
