/* The staged arena, with an inbox and a replicator as a room has them, played by clients at the far
 * end of simulated links. Each client has the library's pacer, mirror and prediction. */
#pragma once

#include "clients/c/delay_line.h"
#include "clients/c/prediction/prediction.h"
#include "server/room/inbox.h"
#include "server/room/replicator.h"
#include "tests/support/arena.h"

#define VENUE_SUITE(name) SUITE(name, .fini = venue_close)

typedef struct guest guest;

struct guest {
    /* These may be set before it plays. */
    int frames_per_second;
    double clock_rate; /* against the server's */
    int64_t clock_error_ns;
    void (*play)(guest *self);                         /* each frame: fills in `intent` */
    void (*watch)(guest *self, const rp_scene *scene); /* each frame, after the input */
    bool is_paused;                                    /* it neither reads nor gives */
    int32_t intent[RP_IN_FIELDS];                      /* a press is cleared once given */
    rp_random whims;

    int32_t body;
    rp_delay_line up, down;
    rp_mirror *mirror;
    rp_pacer pacer;
    rp_prediction *prediction;
    const rp_scene *scene; /* the latest, or NULL */
    int64_t frames, next_frame_ns;

    rp_inbox inbox;
    rp_viewer viewer;

    /* Zero it to count afresh. */
    struct guest_counts {
        int corrections, messages, acknowledged, lost, refused;
        int ticks_served, ticks_missed; /* by their own input, and not */
        int presses_given, presses_applied;
        int rewind_changes, rewind_sum;
    } counts;
};

extern int32_t rewind_cap_ms;

/* As begin_seeded. */
void venue_open(const char *changes, uint64_t seed);
void venue_close(void);

rp_line_quality steady_link(int32_t round_trip_ms);
/* Datagrams, with that jitter and loss in each direction. Inputs are repeated until acknowledged,
 * and every update is a snapshot, since any may be the first to arrive. */
rp_line_quality bad_link(int32_t round_trip_ms, int32_t jitter_ms, int32_t loss_percent);

/* Plays a body from player_at(), over that link in each direction. */
guest *venue_admit(int32_t body, rp_line_quality quality);
void venue_set_link(guest *client, rp_line_quality quality);

void venue_run(double seconds);
/* The server stands still for so long, and drops those ticks. */
void venue_stall(double seconds);

/* Where the server had a body after a tick. Between two, it is on the line between them. */
rp_vec true_position(int32_t body, double tick);
double figure_distance(const rp_figure *figure, rp_vec place);
