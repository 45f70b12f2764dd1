/* A room: one match, its seats, and what each of them is sent. It knows its mode only as a table of
 * functions, and its players only as outlets. */
#pragma once

#include "proto/write.h"
#include "server/content/pack.h"
#include "server/room/alarm.h"
#include "server/room/code.h"
#include "server/room/inbox.h"
#include "server/room/journal.h"
#include "server/room/outlet.h"
#include "server/room/replicator.h"
#include "server/room/ticket.h"

enum { RP_SPECTATORS_MAX = 256, RP_MUTED_MAX = 64 };

typedef struct rp_room rp_room;
typedef struct rp_seat rp_seat;
typedef struct rp_recorder rp_recorder;

typedef enum {
    RP_ROLE_PLAYER,
    RP_ROLE_SPECTATOR,
    RP_ROLE_OBSERVER, /* the server's own: unseen, and sent what is not stored yet */
} rp_role;

struct rp_seat {
    rp_room *room;
    rp_role role;
    int number; /* RP_NO_SEAT for one who only watches, or has left the match */
    rp_account account;
    rp_picks loadout;
    rp_character *character; /* until it has entered the match; or NULL */
    bool is_ready;
    RP_LIST(int64_t) muted;
    int64_t held_until_ms; /* while its player is away */
    rp_inbox inbox;

    /* The rest belongs to one connection. */
    const rp_outlet *outlet; /* NULL while its player is away, or is the AI */
    void *player;
    rp_seat *prev, *next;
    bool knows_roster, knows_deadline, knows_state;
    bool is_leaving; /* it goes when the last message held for it has been sent */
    rp_viewer viewer;
    rp_buffer held; /* messages that wait for a save */
};

typedef struct {
    int64_t id, account;
    int64_t expires_at_ms;
    rp_role role;
    int number; /* of the seat, if it matters; or RP_NO_SEAT */
    bool arrives_ready;
} rp_reservation;

/* Players who go through a campaign together, also where a rule set has too few seats for all. */
typedef struct {
    int64_t first_room; /* 0 if this room is the first */
    int32_t size;
} rp_company;

/* What a room knows of itself besides its match. It is stored with the seats. */
typedef struct {
    int64_t created_at, started_at; /* seconds since 1970; 0 until play begins */
    bool has_had_choices;
    bool is_ranked, is_recorded;
    rp_code code; /* of a private room */
    /* Its players have seats in the room, but none in the match until all are ready. */
    bool is_gathering;
    int32_t expected_players;  /* whom a rematch or a ranked match was made for */
    int32_t wanted_ai_players; /* to be added once the expected have come */
    int64_t last_ai_account;
    rp_company company;
} rp_room_facts;

struct rp_room {
    int64_t id; /* also the match's */
    struct rp_rooms *host;
    rp_pack *pack; /* held, so that a reload leaves the match alone */
    const rp_rules *rules;
    rp_room_facts facts;
    rp_journal journal; /* the only way to change the match */
    const rp_match *match;
    rp_replicator replicator;
    rp_recorder *recorder; /* or NULL */
    rp_buffer message;

    rp_seat **seats;   /* one for each that the rules allow; NULL while free */
    rp_seat *audience; /* those with an outlet */
    int seated, away, ai_players, spectators; /* those away and the AI are among the seated */
    RP_LIST(rp_reservation) reservations;
    bool awaits_return; /* it has been restored, and not all of its players are back */
    int64_t expects_until_ms;

    /* A turn room is not ticked. Its alarm rings after each change, and at its deadline. */
    rp_alarm *alarm;
    int32_t deadline_serial;
    int64_t deadline_ms; /* 0 if there is none */

    int64_t last_page;
    uint32_t saves_begun, saves_stored;
    bool has_unsaved_roll, has_dropped_page;
    bool is_closed; /* its host no longer lists it, and it goes when its last save is stored */
    uint32_t last_save;
};

/* room.c */

/* Call rp_room_begin next, or give its journal a match. */
rp_room *rp_room_new(struct rp_rooms *host, int64_t id, rp_pack *pack, const rp_rules *rules);
void rp_room_begin(rp_room *room, const rp_picks *setup);
/* Dismisses whoever is still there. */
void rp_room_free(rp_room *room);

int64_t rp_room_now_ms(const rp_room *room);
bool rp_room_has_turns(const rp_room *room);
int rp_room_people(const rp_room *room);
/* Whether its clock stands still for want of players. */
bool rp_room_is_paused(const rp_room *room);
/* Whether leaving puts the match away for later. */
bool rp_room_can_be_suspended(const rp_room *room);

/* Has a turn room attended to, once the present callbacks are done. */
void rp_room_wake(const rp_room *room);
void rp_room_note_change(rp_room *room);

void rp_room_step(rp_room *room);
/* Steps a turn room if its deadline has passed, and works out the next. */
void rp_room_keep_time(rp_room *room);
/* For when a wait was not the players' fault. */
void rp_room_restart_deadline(rp_room *room);

/* Adds the keys by which the lobby lists it. A private room's code is among them. */
void rp_room_describe(const rp_room *room, rp_map *map);

/* admission.c */

rp_seat *rp_room_seat_of(const rp_room *room, int64_t account);
bool rp_room_holds_seat_for(const rp_room *room, int64_t account);
/* An account whose seat is being held is admitted, to that seat. */
bool rp_room_admits(const rp_room *room, int64_t account, rp_role role, rp_refusal *refusal);
/* Holds a place for an account that the room admits, instead of any that it held before. The
 * caller may amend the reservation, which stays where it is until the next is made. */
rp_reservation *rp_room_reserve(rp_room *room, int64_t account, rp_role role);
void rp_room_cancel_reservation(rp_room *room, int64_t account);
/* Spends the ticket's reservation. The player may use the seat until it is dismissed or dropped. */
rp_seat *rp_room_seat(rp_room *room, const rp_ticket *ticket, const rp_outlet *outlet, void *player,
                      rp_refusal *refusal);
/* Ends the reservations and holds whose time has come, and returns when the next will. */
int64_t rp_room_expire(rp_room *room);

/* seats.c */

/* Adds a seat that has no connection yet, and tells the match nothing. */
rp_seat *rp_room_add_seat(rp_room *room, int number, const rp_account *account);
/* Brings a new seat into the match, unless the room is gathering. */
void rp_seat_enter_match(rp_seat *seat);
/* `account` is NULL for an observer. */
rp_seat *rp_room_watch(rp_room *room, const rp_account *account, const rp_outlet *outlet,
                       void *player);
void rp_room_note_roster_change(rp_room *room);
/* Takes the seat over from any connection that has it. */
void rp_seat_resume(rp_seat *seat, const rp_outlet *outlet, void *player);
void rp_seat_attach(rp_seat *seat, const rp_outlet *outlet, void *player);

/* Its connection is gone. The seat is held for the grace period. */
void rp_seat_drop(rp_seat *seat);
/* Takes the seat out of the match. One with an outlet stays in memory until rp_seat_see_off. */
void rp_seat_give_up(rp_seat *seat);
/* Dismisses the player once nothing is held for them, which may be now. */
void rp_seat_see_off(rp_seat *seat);
void rp_seat_dismiss(rp_seat *seat);
void rp_seat_free(rp_seat *seat);

/* gathering.c */

bool rp_seat_set_ready(rp_seat *seat, bool is_ready, const rp_picks *loadout, rp_refusal *refusal);
/* Has the AI take up to `count` free seats, and returns how many it took. */
int rp_room_fill(rp_room *room, int count);
/* The player who is there and has the lowest seat, or NULL. */
const rp_seat *rp_room_leader(const rp_room *room);
bool rp_seat_may_fill(const rp_seat *seat, rp_refusal *refusal);
/* Begins the match once everyone is there and ready. Returns false if it has to be called off. */
bool rp_room_gather(rp_room *room);

/* chat.c */

bool rp_seat_say(rp_seat *seat, rp_bytes text, rp_refusal *refusal);
bool rp_seat_mute(rp_seat *seat, int64_t account, bool is_muted, rp_refusal *refusal);

/* play.c */

bool rp_seat_input(rp_seat *seat, const rp_object *message, rp_refusal *refusal);
/* Whether a turn room can take on another request whose answer might have to be held. */
bool rp_seat_may_ask(rp_seat *seat, rp_refusal *refusal);
/* These two take the whole request. */
bool rp_seat_choose(rp_seat *seat, const rp_request *request, rp_refusal *refusal);
bool rp_seat_preview(const rp_seat *seat, const rp_request *request, rp_preview *preview,
                     rp_refusal *refusal);
void rp_seat_resync(rp_seat *seat);

/* holding.c */

/* Sends a message once all that led to it is stored. Only a turn or a result has to be. */
void rp_seat_send(rp_seat *seat, rp_bytes message);
bool rp_seat_is_congested(const rp_seat *seat);
/* Call when a save has been stored. */
void rp_room_release_held(rp_room *room);

/* broadcast.c */

/* Updates each seat that is behind, unless it has yet to take the update before. Returns whether
 * all now have the present state. */
bool rp_room_broadcast(rp_room *room);
/* Sends everyone the last update and the result. */
void rp_room_announce_result(rp_room *room, const rp_result *result);
void rp_result_message_write(rp_buffer *out, int64_t room, const rp_result *result);
/* The message that a seat is no longer its player's. It lasts until the room writes another. */
rp_bytes rp_room_write_loss(rp_room *room, const char *code, const char *why);

/* updates.c */

/* Call for each round of updates, before the first. */
void rp_room_begin_updates(rp_room *room);
void rp_seat_send_update(rp_seat *seat);
