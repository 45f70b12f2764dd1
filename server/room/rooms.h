/* All the rooms of this process: making them, keeping their time, saving and restoring them. */
#pragma once

#include "server/room/room.h"
#include "server/room/secret.h"
#include "server/room/ticker.h"
#include "server/store/matches.h"
#include "server/store/saved_rooms.h"

enum { RP_ROOMS_MAX = 16384 };

/* Fill the first part and zero the rest, then call rp_rooms_open. */
typedef struct rp_rooms {
    uv_loop_t *loop;
    rp_result_sink results;
    rp_pack *const *pack;     /* the one that new rooms get */
    rp_secret_keeper secrets; /* only its key */
    int64_t grace_ms;
    bool keeps_replays;

    void (*on_finished)(void *context, const rp_room *room);
    void *finished_context;

    rp_store *saves;        /* NULL once closed */
    RP_LIST(rp_room *) all; /* in order of id */
    RP_LIST(rp_room *) real_time;
    /* Both stand still while there is no real-time room. */
    rp_ticker ticker;
    uv_timer_t checkpoint_timer;
    int64_t checkpoint_rounds, planned_round;
    struct rp_waking *wakings;
    int64_t last_reservation;
    uint64_t matches_finished;
    rp_buffer scratch;
} rp_rooms;

/* Brings back the matches that were being played, and the results that were on their way. */
bool rp_rooms_open(rp_rooms *rooms, const char *folder, rp_error *error);
/* Saves every match where it stands. Returns whether all is stored. */
bool rp_rooms_close(rp_rooms *rooms);

/* Why matches cannot be stored just now, or NULL. */
const char *rp_rooms_trouble(const rp_rooms *rooms);

/* `rules` are the present pack's. The room lasts while it has a reservation or a match under way.
 */
rp_room *rp_rooms_create(rp_rooms *rooms, int64_t id, const rp_rules *rules, const rp_picks *setup,
                         rp_refusal *refusal);
/* Lists a room that has its match, and starts keeping its time. */
void rp_rooms_add(rp_room *room);

rp_room *rp_rooms_find(const rp_rooms *rooms, int64_t id);
rp_room *rp_rooms_find_by_code(const rp_rooms *rooms, rp_bytes typed);
/* Whether it is public and would take this account now. */
bool rp_room_wants_stranger(const rp_room *room, int64_t account);
/* The oldest public room of these rules and set-up that admits the account, or NULL. */
rp_room *rp_rooms_find_open(const rp_rooms *rooms, const rp_rules *rules, const rp_picks *setup,
                            int64_t account);

/* These close the room. It stays in memory at least until the loop has run again. */
void rp_rooms_finish(rp_room *room);
void rp_rooms_suspend(rp_room *room);
