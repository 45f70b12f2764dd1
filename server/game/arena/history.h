/* Where bodies have lately been, so that a sweep can meet them where its attacker saw them.
 *
 * It reaches back only as far as the most lagging player looks, so a match without lag keeps
 * nothing. A zeroed history is empty. */
#pragma once

#include "server/game/arena/content.h"

enum { RP_REWIND_TICKS_MAX = RP_TICK_HZ };

typedef struct {
    int32_t id, life;
    rp_point feet;
} rp_pose;

typedef struct {
    RP_LIST(rp_pose) poses; /* in order of id */
    int32_t stride; /* the farthest, along x or z, that any had come since the frame before */
} rp_frame;

typedef struct {
    rp_frame frames[RP_REWIND_TICKS_MAX + 1]; /* by age in ticks; 0 is the latest */
    int32_t count;
} rp_history;

void rp_history_free(rp_history *history);

/* Ages every frame by a tick, forgets those older than `age_max`, and returns the new frame 0,
 * empty. Fill it, and then measure it. With an `age_max` of 0 nothing is kept, and this is NULL. */
rp_frame *rp_history_advance(rp_history *history, int32_t age_max);
void rp_history_measure(rp_history *history, int32_t age);

/* NULL if that life of that body is not in the frame. */
const rp_pose *rp_frame_find(const rp_frame *frame, int32_t id, int32_t life);

/* The pose of that age, or else the oldest that this life has: a rewind stops at the spawn. NULL if
 * it has none. */
const rp_pose *rp_history_find(const rp_history *history, int32_t id, int32_t life, int32_t age);

/* No pose of that age is farther than this, along x or z, from the same life's latest. */
int32_t rp_history_drift(const rp_history *history, int32_t age);
