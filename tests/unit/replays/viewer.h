/* A client's mirror at the end of a playback, with no socket in between. */
#pragma once

#include "clients/c/mirror.h"
#include "server/replays/playback.h"

typedef struct {
    rp_playbacks playbacks;
    rp_playback *playback;
    rp_decoder decoder;
    bool is_congested;

    rp_mirror *mirror;
    rp_events events;
    int updates, snapshots;
    bool has_ended;
} viewer;

/* Returns once the first snapshot has come. It begins paused, at the highest speed. */
void viewer_open(viewer *v, int64_t match);
void viewer_close(viewer *v);

/* Both return once the update has come, or the end. */
void viewer_seek(viewer *v, int32_t tick);
void viewer_step(viewer *v);
void viewer_unpause(viewer *v);
