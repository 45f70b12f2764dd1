/* A real room, played from the far end of simulated links: a stream and a fast lane for each
 * client. Both ends of the lane, the mirror and the pacer are the real ones, on a made-up clock. */
#pragma once

#include "clients/c/delay_line.h"
#include "clients/c/lane.h"
#include "clients/c/mirror.h"
#include "clients/c/pacer.h"
#include "server/game/arena/schema.h"
#include "server/net/lane.h"
#include "server/room/rooms.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

#define FAR_ROOM_SUITE(name) SUITE(name, .fini = far_room_close)

typedef struct remote remote;

struct remote {
    /* These may be changed at any time. */
    uint16_t port; /* stands for its address */
    bool is_congested, stands_still;
    void (*watch)(remote *self); /* after each update that it applies */
    rp_detour stream, udp;

    rp_seat *seat; /* NULL once it is dismissed */
    rp_lane lane;

    rp_client_lane own_lane;
    rp_mirror *mirror;
    rp_pacer pacer;
    rp_random whims;
    int32_t intent[RP_IN_FIELDS];
    int64_t frames;
    rp_events heard;
    rp_value *roster; /* the last message about it */
    bool has_result;

    struct remote_counts {
        int by_lane, by_stream, inputs_by_lane, inputs_by_stream;
        int checksums, desyncs, presses;
        int64_t missed, bytes, roster_bytes;
        int64_t longest_wait_ms; /* for an update */
    } counts;
    int64_t updated_at_ms;
};

extern rp_room *room;
/* Every event since the room opened. */
extern rp_events all_events;

/* `changes` are laid over a rule set in which NPCs and players never stop fighting, and only the
 * NPCs can be killed or stopped. */
void far_room_open(const char *changes, unsigned seed);
void far_room_close(void);

/* With that jitter and loss in each direction, and some datagrams repeated. */
rp_line_quality link_of(int32_t round_trip_ms, int32_t jitter_ms, int32_t loss_percent);
/* A player who wanders, and attacks once a second. */
remote *far_room_admit(rp_line_quality quality);
remote *far_room_admit_spectator(rp_line_quality quality);

void far_room_run(double seconds);
/* Lets the last presses land, and sends the last update and the result. */
void far_room_finish(void);

/* The whole room after that tick's step. */
const rp_view *true_view(int32_t tick);
int32_t body_of(const remote *client);
bool is_same_entity(const rp_view *view, const rp_entity *entity, const rp_view *other_view);
bool are_same_events(const rp_events *a, const rp_events *b);
