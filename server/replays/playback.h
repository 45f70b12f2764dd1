/* Replays that are being watched: each has a clock, and one chapter in memory. */
#pragma once

#include "server/room/rooms.h"

enum { RP_PLAYBACKS_MAX = 256 };

/* Set `rooms`, and zero the rest. */
typedef struct {
    const rp_rooms *rooms;
    int count;
    int64_t rested_at_ns; /* they share a part of the loop's time; see base/rate.h */
} rp_playbacks;

typedef struct rp_playback rp_playback;

/* Takes a `watch` request, and answers it through the outlet. The viewer is dismissed if it is
 * refused then, or if the replay fails later; never from within this call. */
rp_playback *rp_playback_open(rp_playbacks *host, const rp_request *request, int64_t account,
                              rp_outlet outlet, void *viewer, rp_refusal *refusal);
/* Nothing more goes to its outlet. */
void rp_playback_close(rp_playback *playback);

/* Whether `watch` has been answered. The next two need that. */
bool rp_playback_is_open(const rp_playback *playback);
/* Takes a `playback` request, and answers it unless it refuses. */
bool rp_playback_control(rp_playback *playback, const rp_request *request, rp_refusal *refusal);
void rp_playback_resync(rp_playback *playback);
