/* A room: one match, its seats, and what each of them is sent. It knows its mode only as a table of
 * functions, and its players only as outlets. */
#pragma once

#include "proto/write.h"
#include "server/content/pack.h"
#include "server/room/alarm.h"
#include "server/room/inbox.h"
#include "server/room/replicator.h"
#include "server/room/ticket.h"

typedef struct {
    bool (*is_congested)(void *player);
    void (*send)(void *player, rp_bytes message);
    /* The match is over, and the seat is gone. */
    void (*dismiss)(void *player);
} rp_outlet;

typedef struct rp_room rp_room;

typedef struct {
    rp_room *room;
    int number;
    rp_account account;
    const rp_outlet *outlet;
    void *player;
    bool knows_roster, knows_deadline, knows_state;
    rp_viewer viewer;
    rp_inbox inbox;
} rp_seat;

typedef struct {
    int64_t id, account;
    int64_t expires_at_ms;
} rp_reservation;

struct rp_room {
    int64_t id; /* also the match's */
    struct rp_rooms *host;
    rp_pack *pack; /* held, so that a reload leaves the match alone */
    const rp_rules *rules;
    rp_match *match;
    rp_replicator replicator;
    rp_seat **seats; /* one for each that the rules allow; NULL while free */
    int seated;
    RP_LIST(rp_reservation) reservations;
    int64_t last_reservation;
    int64_t created_at, started_at; /* seconds since 1970; 0 until play begins */
    rp_buffer message;

    /* A turn room is not ticked. Its alarm rings after each change, and at its deadline. */
    rp_alarm *alarm;
    int32_t deadline_serial;
    int64_t deadline_ms; /* 0 if there is none */
};

rp_room *rp_room_new(int64_t id, rp_pack *pack, const rp_rules *rules, const rp_picks *setup,
                     const rp_seed *seed);
/* Dismisses whoever is still seated. */
void rp_room_free(rp_room *room);

bool rp_room_admits(const rp_room *room, int64_t account, rp_refusal *refusal);

/* Holds a seat for an account that the room admits, in place of any that it held before. */
int64_t rp_room_reserve(rp_room *room, int64_t account, int64_t expires_at_ms);
void rp_room_expire_reservations(rp_room *room, int64_t now_ms);

/* Spends the ticket's reservation. The seat lasts until rp_seat_leave, or until it is dismissed. */
rp_seat *rp_room_seat(rp_room *room, const rp_ticket *ticket, const rp_outlet *outlet, void *player,
                      rp_refusal *refusal);
void rp_seat_leave(rp_seat *seat);
bool rp_seat_input(rp_seat *seat, const rp_object *message, rp_refusal *refusal);
/* These two take the whole request. */
bool rp_seat_choose(rp_seat *seat, const rp_request *request, rp_refusal *refusal);
bool rp_seat_preview(const rp_seat *seat, const rp_request *request, rp_preview *preview,
                     rp_refusal *refusal);
void rp_seat_resync(rp_seat *seat);

void rp_room_step(rp_room *room);
/* Steps a turn room if its deadline has passed, and works out the next. */
void rp_room_keep_time(rp_room *room, int64_t now_ms);

/* Updates each seat that is behind, unless it has yet to take the update before. Returns whether
 * all now have the present state. */
bool rp_room_broadcast(rp_room *room, int64_t now_ms);
/* Sends everyone the last update and the result. */
void rp_room_announce_result(rp_room *room, const rp_result *result);

/* Adds the keys by which the lobby lists it. */
void rp_room_describe(const rp_room *room, rp_map *map);
