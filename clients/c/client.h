/* What the files of the library share. */
#pragma once

#include "clients/c/link.h"
#include "clients/c/mirror.h"
#include "clients/c/pacer.h"
#include "clients/c/prediction/prediction.h"
#include "clients/c/retry.h"
#include "proto/requests.h"
#include "proto/write.h"

typedef enum { RP_UNSEATED, RP_ASKING_LOBBY, RP_TAKING_SEAT, RP_SEATED, RP_RESUMING } rp_seating;

typedef struct {
    uint8_t bytes[RP_HASH_BYTES];
    char text[2 * RP_HASH_BYTES + 1];
} rp_pack_hash;

typedef struct rp_datagrams rp_datagrams;

/* All that begins with asking for a seat and ends with losing it. */
typedef struct {
    rp_seating stage;
    int64_t request; /* of the join, and of the `seat` that follows it */
    rp_buffer join;  /* the request, if it can be made again because any room will do */
    int attempts;
    rp_buffer ticket;
    rp_link *link; /* NULL if the room is behind the lobby's link */
    rp_key key;    /* that the lobby vouched for */

    rp_retry retry; /* of its own link */

    int64_t room;
    uint8_t secret[RP_SECRET_BYTES];
    int64_t resume_request;
    rp_buffer leave; /* the request, until it is answered */
    rp_pack_hash pack;
    rp_mirror *mirror;
    rp_datagrams *udp; /* or NULL */
    bool keeps_roster;
    rp_value *roster;
    int64_t asked_at_ns; /* for the seat, whose answer gives the pacer its first round trip */
    rp_pacer pacer;
    char rules[RP_NAME_BYTES_MAX + 1];
    rp_prediction *prediction; /* or NULL */
    bool awaits_pack, has_asked_for_pack;
    int64_t choice_request;
    int32_t acknowledged_tick; /* the furthest that the server has said the match to be */
    int32_t choices_acknowledged;
    rp_update update; /* whose events are being handed out */
    size_t next_event, event_count;
    rp_event event;
} rp_client_seat;

struct rp_client {
    rp_link *lobby;
    uint32_t earlier_sockets;
    char *known_keys; /* or NULL */
    enum { RP_KEY_UNKNOWN, RP_KEY_SEEN, RP_KEY_GIVEN } key_source;
    rp_key key;
    rp_key_text key_text;
    rp_address_text key_address;
    rp_buffer login; /* the request */
    int64_t patience_ms;
    bool avoids_udp;
    uint32_t lanes_opened;
    rp_line_quality impairment;
    rp_retry lobby_retry;
    rp_failure interruption;

    bool has_been_ready, is_ready, is_known_interrupted;
    rp_pack_hash pack, wanted_pack;
    struct {
        rp_pack_hash hash;
        rp_value *value;
    } kept_pack; /* the last that was fetched for a prediction */
    int64_t last_request, login_request, pack_request, leave_request, unwanted_answer;
    int64_t lane_request, roster_request; /* the library's own */
    rp_client_seat seat;
    /* Of a seat that has just ended: kept until the next poll, for the notice that says so. */
    struct {
        rp_link *link;
        rp_mirror *mirror;
    } remains;

    rp_buffer outgoing;
    rp_notice notice;
    rp_failure failure;
    bool is_closing; /* `failure` is yet to be reported */
    uint64_t counters[RP_COUNTER_UDP_UPDATES + 1];
};

/* client.c */
const rp_notice *rp_notify(rp_client *client, rp_notice_kind kind, int64_t request,
                           const rp_object *value);
/* With the code and sentence in client->failure. */
const rp_notice *rp_notify_failure(rp_client *client, rp_notice_kind kind, int64_t request);
/* Returns the link, with the impairment that the user has asked for. */
rp_link *rp_client_adopt_link(const rp_client *client, rp_link *link);
void rp_client_drop_link(rp_client *client, rp_link **link);
void rp_pack_hash_read(rp_pack_hash *hash, const rp_object *binary);

/* recovery.c */
/* Takes the link down, to be tried again, unless client->failure is for good. */
bool rp_recovery_plan(rp_client *client, rp_link *link, rp_retry *retry);
/* Replaces the link when its time has come. */
bool rp_recovery_is_waiting(rp_client *client, rp_link **link, rp_retry *retry);
/* The notice of an interruption, or of its end, if the user has yet to get it. */
const rp_notice *rp_recovery_news(rp_client *client, const rp_object *seat_reply);

/* requests.c */
rp_map rp_request_begin(rp_client *client, rp_request_type type);
void rp_request_add(rp_map *request, const rp_pair *pairs);
/* Returns the request's id. */
int64_t rp_request_send(rp_client *client, rp_link *link, rp_map *request);

/* seat.c. Those that return a notice return NULL if the user need not be told. */
rp_link *rp_seat_link(const rp_client *client);
void rp_seat_end(rp_client *client);
void rp_seat_clear_remains(rp_client *client);
const rp_notice *rp_seat_on_answer(rp_client *client, const rp_object *message, bool is_error);
const rp_notice *rp_seat_on_matched(rp_client *client, const rp_object *message);
void rp_seat_ask_to_resume(rp_client *client);
const rp_notice *rp_seat_on_resumed(rp_client *client, const rp_object *message, bool is_error);
const rp_notice *rp_seat_on_result(rp_client *client, const rp_object *message);
/* Ends the seat, for the reason in client->failure. */
const rp_notice *rp_seat_lose(rp_client *client);
const rp_notice *rp_seat_on_link_news(rp_client *client, rp_link_news news);

/* play.c */
void rp_seat_on_choice_accepted(rp_client *client, const rp_object *reply);
const rp_notice *rp_seat_on_update(rp_client *client, const rp_object *message);
const rp_notice *rp_seat_on_posted_update(rp_client *client, uint32_t epoch,
                                          const rp_object *message);
const rp_notice *rp_seat_next_event(rp_client *client);

/* datagrams.c. The seat may or may not have a lane. */
void rp_datagrams_ask(rp_client *client);
void rp_datagrams_on_reply(rp_client *client, const rp_object *reply);
void rp_datagrams_close(rp_client *client);
void rp_datagrams_impair(rp_client *client);
rp_socket rp_datagrams_socket(const rp_client *client);
int64_t rp_datagrams_due_ns(const rp_client *client);
bool rp_datagrams_need_repeats(const rp_client *client, int64_t now_ms);
/* Returns false if the inputs have to go on the stream. */
bool rp_datagrams_carry(rp_client *client, rp_bytes inputs, int64_t now_ms);
void rp_datagrams_note_streamed_update(rp_client *client);
const rp_notice *rp_datagrams_poll(rp_client *client);

/* roster.c */
void rp_roster_ask_for_changes(rp_client *client, const rp_object *room);
const rp_notice *rp_roster_take(rp_client *client, const rp_object *message, bool is_change);

/* scene.c */
/* Returns false if a prediction was waiting for this pack, and cannot use it. */
bool rp_scene_on_pack(rp_client *client, rp_bytes pack);
void rp_scene_on_new_mirror(rp_client *client);
void rp_scene_on_update(rp_client *client);
