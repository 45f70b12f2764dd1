/* Riposte's client library.
 *
 * Call rp_client_poll from your frame loop until it returns NULL; it never blocks. A client belongs
 * to one thread at a time, and clients share nothing. Running out of memory aborts. */
#ifndef RIPOSTE_H
#define RIPOSTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

typedef struct rp_client rp_client;
typedef struct rp_mirror rp_mirror;
typedef struct rp_value rp_value;

/* One key of a request, with text, a map, a binary, true, or else a number. A list of them ends
 * with a NULL key:
 *
 *     (rp_pair[]){{"level", .text = "cellar"}, {"hunters", .number = 2}, {0}} */
typedef struct rp_pair {
    const char *key;
    const char *text;
    const struct rp_pair *map;
    const void *data;
    size_t size;
    bool is_true;
    int64_t number;
} rp_pair;

/* Connecting */

rp_client *rp_client_new(void);
void rp_client_free(rp_client *client);

/* The only key that the server may have, as 64 hex digits. Returns false if it is not that. */
bool rp_client_expect_key(rp_client *client, const char *key);

/* With no key given, a server's key is remembered from first use in this file, which by default is
 * ~/.local/state/riposte/known_servers. With NULL it is remembered only as long as the client. */
void rp_client_remember_keys_in(rp_client *client, const char *path);

/* Connects to "HOST:PORT" with the encrypted native stream, or to "ws://HOST:PORT", and logs in
 * with `token`, or as a new guest if that is NULL. Leads to RP_NOTICE_READY or RP_NOTICE_CLOSED.
 * Blocks only to look up a host name. */
void rp_client_connect(rp_client *client, const char *address, const char *token);
/* The same with any of the keys of `login`, such as "name" and "password". */
void rp_client_connect_with(rp_client *client, const char *address, const rp_pair *login);

/* Once logged in, a client that loses its connection gets it back by itself, and its seat too. This
 * is how long it tries: five minutes by default, and with 0 not at all. */
void rp_client_set_patience(rp_client *client, int64_t milliseconds);

/* On the native stream an arena is played over UDP whenever that gets through. This turns that off
 * or on again, for the seats that are taken from now on. */
void rp_client_use_udp(rp_client *client, bool is_used);

/* To try a game on a bad network: adds `latency_ms` to the round trip, and in each direction makes
 * each packet up to `jitter_ms` earlier or later, and loses some. On a stream a loss is a stall. */
void rp_client_impair(rp_client *client, int latency_ms, int jitter_ms, int loss_percent);

/* The server's key as hex once the native stream is open, or "". */
const char *rp_client_server_key(const rp_client *client);

/* Notices */

typedef enum {
    RP_NOTICE_READY,  /* logged in; `value` has "account", "name", and the "token" for next time */
    RP_NOTICE_REPLY,  /* `value` answers `request` */
    RP_NOTICE_ERROR,  /* `request`, or if that is 0 an input, was refused; the connection goes on */
    RP_NOTICE_PACK,   /* `data` is the pack, checked against its hash; see rp_value_decode */
    RP_NOTICE_SEATED, /* `value` has "room", "mode", "rules", "seat" and "schema" */
    RP_NOTICE_ROSTER, /* `value` has "players" */
    RP_NOTICE_UPDATE, /* the mirror has moved on; its events follow */
    RP_NOTICE_EVENT,
    RP_NOTICE_MISSED, /* the client was too slow for some events; `value` has "events" */
    RP_NOTICE_DESYNC, /* the mirror was wrong; it stands still until the snapshot that repairs it */
    RP_NOTICE_RESULT, /* the match is over and the seat is gone; `value` has the standings */
    RP_NOTICE_LEFT,   /* the seat is gone; `code` is set if that was not asked for */
    RP_NOTICE_CLOSED, /* for good, until rp_client_connect is called again */
    RP_NOTICE_MESSAGE,  /* anything else that the server sent unasked; `value` has its "type" */
    RP_NOTICE_RELOADED, /* new rooms get another pack; a match under way keeps its own */
    /* The connection is lost, and is being tried again. Unanswered requests stay so. */
    RP_NOTICE_INTERRUPTED,
    /* It is back. With a seat, `value` is as for RP_NOTICE_SEATED and the mirror is a new one. */
    RP_NOTICE_RESUMED,
} rp_notice_kind;

/* Later releases may add kinds, and members at the end. */
typedef struct {
    rp_notice_kind kind;
    int64_t request;
    const rp_value *value;
    const char *code, *message; /* why, for programs and for people; "" if nothing is wrong */
    const void *data;
    size_t size;
    struct {
        int kind;
        const char *name;
        int32_t tick;
        const int32_t *fields;
    } event;
} rp_notice;

/* The next notice, which lasts until the next call; or NULL if there is none for now. */
const rp_notice *rp_client_poll(rp_client *client);

/* For programs that sleep in poll() or an event loop. Ask again after each call into the client,
 * and sleep no longer than its timeout, which is at most a second. `serial` changes whenever `fd`
 * is a new socket. */
typedef struct {
    int fd; /* -1 if this one is not in use */
    bool wants_write;
    uint32_t serial;
} rp_socket;

enum { RP_CLIENT_SOCKETS = 3 }; /* to the lobby, to a room that is elsewhere, and for UDP */
rp_socket rp_client_socket(const rp_client *client, int index);
int rp_client_timeout_ms(const rp_client *client);
/* For when only that socket is ready. It may leave the others unread, and so costs less. */
const rp_notice *rp_client_poll_socket(rp_client *client, int index);

/* Requests. Each returns the id that its notice will carry, or 0 if it cannot be made now. */

/* Any request of the protocol that has no function of its own. `pairs` may be NULL. */
int64_t rp_client_request(rp_client *client, const char *type, const rp_pair *pairs);

/* Of the room, or while there is none, of the server. The hash is hex, and names a cached copy. */
const char *rp_client_pack_hash(const rp_client *client);
int64_t rp_client_fetch_pack(rp_client *client);

int64_t rp_client_ping(rp_client *client);
/* `rules` may be NULL. `after` is 0, or the last room of the page before. */
int64_t rp_client_list(rp_client *client, const char *rules, int64_t after);

/* These lead to RP_NOTICE_SEATED or RP_NOTICE_ERROR, following the ticket wherever it points. */
int64_t rp_client_create(rp_client *client, const char *rules);
int64_t rp_client_join(rp_client *client, const char *rules); /* any open room, or a new one */
int64_t rp_client_join_room(rp_client *client, int64_t room);
/* The same with any of the protocol's keys, such as "setup" and "loadout". */
int64_t rp_client_create_with(rp_client *client, const rp_pair *pairs);
int64_t rp_client_join_with(rp_client *client, const rp_pair *pairs);
/* After a "queue" request the library takes the seat by itself. The RP_NOTICE_MESSAGE of the type
 * "matched" has the id that RP_NOTICE_SEATED or RP_NOTICE_ERROR will carry. */

/* Both lead to RP_NOTICE_LEFT, or to RP_NOTICE_RESULT if the match ends first. Leaving a solo turn
 * match suspends it, to be joined again by its room; abandoning ends it. */
int64_t rp_client_leave(rp_client *client);
int64_t rp_client_abandon(rp_client *client);

/* Playing */

/* Gives the player's intent, with the fields in the schema's order and any left out as 0. Call it
 * every frame, and at least 30 times a second: the library numbers the ticks, batches them, and
 * keeps a press until it has been sent. */
void rp_client_input(rp_client *client, const int32_t *fields, size_t count);

/* In a turn mode: makes a choice in the state that the mirror shows, or asks what it would lead to.
 * Leads to RP_NOTICE_REPLY or RP_NOTICE_ERROR. `with` has the choice's fields, and may be NULL. */
int64_t rp_client_choose(rp_client *client, const char *choice, const rp_pair *with);
int64_t rp_client_preview(rp_client *client, const char *choice, const rp_pair *with);

/* NULL while there is no seat. It lasts until the poll after RP_NOTICE_RESULT, _LEFT or _CLOSED,
 * and is replaced at RP_NOTICE_RESUMED. */
const rp_mirror *rp_client_mirror(const rp_client *client);

/* Kinds and fields are found by name once per seat. These return -1 for an unknown name. */
int rp_mirror_entity_kind(const rp_mirror *mirror, const char *name);
int rp_mirror_entity_field(const rp_mirror *mirror, int kind, const char *name);
int rp_mirror_event_kind(const rp_mirror *mirror, const char *name);
int rp_mirror_event_field(const rp_mirror *mirror, int kind, const char *name);
int rp_mirror_own_field(const rp_mirror *mirror, const char *name);
int rp_mirror_input_field(const rp_mirror *mirror, const char *name);

/* `fields` lasts until the next poll, and is NULL if there is no such entity. */
typedef struct {
    int32_t id;
    int kind;
    const int32_t *fields;
} rp_mirrored;

int32_t rp_mirror_tick(const rp_mirror *mirror);
size_t rp_mirror_count(const rp_mirror *mirror);
rp_mirrored rp_mirror_at(const rp_mirror *mirror, size_t index);
rp_mirrored rp_mirror_find(const rp_mirror *mirror, int32_t id);
/* What this seat alone is told. */
const int32_t *rp_mirror_own(const rp_mirror *mirror);

/* Drawing an arena: your own body responds at once, and all else moves smoothly. */

/* Turns this on for the seat that you have. `pack` is the room's, and is not kept. With NULL the
 * library fetches it, unless it did so for an earlier seat, and you get RP_NOTICE_PACK as well.
 * Returns false if the seat is not in an arena, or the pack is not one that it could have. */
bool rp_client_predict(rp_client *client, const rp_value *pack);

typedef struct {
    int32_t id;
    int kind;
    const int32_t *fields; /* as in the mirror, but at the time shown */
    double x, y, z;        /* in metres: a body's feet, or a projectile's or a pickup's centre */
    double facing;         /* in radians, from +X towards +Z */
} rp_figure;

enum { RP_BEGAN_SWING = 1, RP_BEGAN_DODGE = 2, RP_BEGAN_JUMP = 4, RP_BEGAN_SWITCH = 8 };

/* Later releases may add members at the end. */
typedef struct {
    const rp_figure *figures; /* every entity, in order of id */
    size_t count;
    double seen_tick; /* the time at which they are shown, other than... */
    const rp_figure *self;
    double own_tick;    /* ...your own body, which is ahead of the match */
    const int32_t *own; /* as rp_mirror_own, but at that time */
    unsigned began;     /* what it has begun since the last scene */
} rp_scene;

/* What to draw now; call it after rp_client_input. It lasts until the next scene or poll, and is
 * NULL until there are a pack and an update. */
const rp_scene *rp_client_scene(rp_client *client);
/* NULL if there is no such entity. */
const rp_figure *rp_scene_find(const rp_scene *scene, int32_t id);

/* For those who interpolate by themselves: the time that inputs claim you are looking at. */
double rp_client_seen_tick(rp_client *client);

/* Totals over the client's life. */
typedef enum {
    RP_COUNTER_PAYLOAD_BYTES,       /* MessagePack received, before framing and encryption */
    RP_COUNTER_CHECKSUMS,           /* times that the mirror was checked and found right */
    RP_COUNTER_INPUTS_ACKNOWLEDGED, /* and choices */
    RP_COUNTER_INPUTS_LOST,         /* acknowledged by the server, and later no longer */
    RP_COUNTER_CORRECTIONS,         /* updates that changed what was predicted of your own body */
    RP_COUNTER_UDP_UPDATES,         /* updates that came over UDP */
} rp_counter;

uint64_t rp_client_counter(const rp_client *client, rp_counter counter);

/* Values: replies and packs. NULL, or a value of another type, reads as empty or 0. */

typedef enum {
    RP_VALUE_NIL,
    RP_VALUE_BOOL,
    RP_VALUE_INT,
    RP_VALUE_FLOAT,
    RP_VALUE_TEXT,
    RP_VALUE_BINARY,
    RP_VALUE_ARRAY,
    RP_VALUE_MAP
} rp_value_type;

/* Copies and decodes MessagePack. Returns NULL if it is malformed. */
rp_value *rp_value_decode(const void *data, size_t size);
void rp_value_free(rp_value *value);

rp_value_type rp_value_type_of(const rp_value *value);
const rp_value *rp_value_get(const rp_value *map, const char *key);
/* These walk an array, or a map's values and keys. */
size_t rp_value_count(const rp_value *value);
const rp_value *rp_value_at(const rp_value *value, size_t index);
const rp_value *rp_value_key_at(const rp_value *map, size_t index);

bool rp_value_bool(const rp_value *value);
int64_t rp_value_int(const rp_value *value);
double rp_value_float(const rp_value *value);
bool rp_value_is_text(const rp_value *value, const char *text);
/* Copies text or binary as snprintf does, and returns its whole size. */
size_t rp_value_copy(const rp_value *value, char *out, size_t out_size);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
