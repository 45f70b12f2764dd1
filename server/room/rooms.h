/* All the rooms of this process: making them, keeping their time, and storing their results. */
#pragma once

#include "server/room/room.h"
#include "server/room/ticker.h"
#include "server/store/gains.h"
#include "server/store/store.h"

enum { RP_ROOMS_MAX = 16384 };

typedef struct rp_rooms {
    uv_loop_t *loop;
    rp_store *store;
    RP_LIST(rp_room *) all; /* in order of id */
    RP_LIST(rp_room *) real_time;
    rp_ticker ticker; /* stands still while there is no real-time room */
    uint64_t matches_finished;
    /* Called when a result has been stored. */
    void (*on_gains)(void *context, const rp_gains *gains);
    void *gains_context;
} rp_rooms;

void rp_rooms_init(rp_rooms *rooms, uv_loop_t *loop, rp_store *store);

/* Ends every match where it stands, and stores its result. */
void rp_rooms_close(rp_rooms *rooms);

/* The room lasts while it has a reservation or a match under way. */
rp_room *rp_rooms_create(rp_rooms *rooms, rp_pack *pack, const rp_rules *rules,
                         const rp_picks *setup, rp_refusal *refusal);

rp_room *rp_rooms_find(const rp_rooms *rooms, int64_t id);
/* The oldest room of these rules and set-up that admits the account, or NULL. */
rp_room *rp_rooms_find_open(const rp_rooms *rooms, const rp_rules *rules, const rp_picks *setup,
                            int64_t account);
