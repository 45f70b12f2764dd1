/* Has rooms.db pruned and swept: every few seconds, and in quick steps while there is more. */
#pragma once

#include "server/replays/pruning.h"
#include "server/room/alarm.h"
#include "server/store/store.h"

typedef struct {
    rp_job job;
    rp_store *store;
    rp_retention_limits limits;
    rp_alarm *alarm; /* NULL once stopped */
    bool has_pruned; /* in the last step */
    int64_t swept_to, changes_at_sweep;
} rp_retention;

void rp_retention_start(rp_retention *retention, uv_loop_t *loop, rp_store *store,
                        rp_retention_limits limits);
/* Call it before the store closes, and keep the memory until that has. */
void rp_retention_stop(rp_retention *retention);
