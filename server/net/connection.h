/* What the files of this folder share. */
#pragma once

#include "base/files.h"
#include "proto/http.h"
#include "proto/stream.h"
#include "proto/websocket.h"
#include "server/net/net.h"
#include "server/net/sources.h"
#include "server/net/udp.h"

/* Beyond a limit, this many more are let in just long enough to be told why they cannot stay. */
enum { RP_CONNECTIONS_BEING_REFUSED_MAX = 32 };
/* These are apart from the limits, since a full server is the one to watch. */
enum { RP_SCRAPERS_MAX = 16 };

typedef struct rp_listed_lane rp_listed_lane;

typedef struct {
    rp_listed_lane **places; /* by the low bits of an id; at most half are taken */
    size_t size;             /* a power of two, or 0 */
} rp_lane_table;

struct rp_net {
    uv_loop_t *loop;
    const rp_net_config *config;
    const rp_net_handler *handler;
    uv_tcp_t listener, side_listeners[RP_SIDE_LISTENERS];
    uv_pipe_t admin_listener;
    rp_path admin_socket;
    uv_timer_t watch_timer;
    rp_connection *connections;
    rp_connection *waiting; /* to be read, the longest first */
    uv_timer_t turn_timer, accept_timer;
    RP_LIST(uv_stream_t *) held_listeners; /* each has a connection that waits to be accepted */
    int64_t accepts_rested_at_ns;
    int64_t read_began_ns; /* 0 if this read is not metered */
    rp_sources sources;
    rp_udp *udp; /* or NULL */
    rp_lane_table lanes;
    bool has_warned_of_buffer;
    rp_net_stats stats;
    size_t scrapers;
    size_t backlog_bytes; /* of all connections */
    bool is_stopping;
    /* Every read and write passes through these, so an idle connection holds no buffer. A read is
     * small, since all the requests in it are answered before anyone else's. */
    uint8_t input[1024];
    rp_buffer output, notice;
};

typedef enum {
    RP_SPEAKS_NOTHING_YET,
    RP_SPEAKS_HTTP,
    RP_SPEAKS_NATIVE,
    RP_SPEAKS_WEBSOCKET
} rp_speech;

typedef struct {
    int64_t sent_at_ms;
    int64_t timed_at_ms;   /* when the one that awaits its answer was sent, or 0 */
    int32_t round_trip_ms; /* until it is taken, or 0 */
    bool is_timing_wanted;
} rp_keepalives;

struct rp_connection {
    /* All that play by a lane reads comes first. */
    rp_net *net;
    rp_listed_lane *lane; /* or NULL */
    size_t backlog_bytes; /* that the kernel has not yet taken */
    bool is_open;         /* messages can be sent */
    bool is_closing;
    bool is_admin;

    /* Then what play on the stream reads. */
    void *session;
    int64_t received_at_ms, sent_at_ms;
    rp_keepalives keepalives;
    bool is_blamed;
    rp_source *source; /* NULL on the admin socket */
    rp_remote remote;
    rp_speech speech;
    rp_websocket *websocket;
    rp_stream native;
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
    } socket;

    rp_connection *prev, *next;
    rp_connection *waiting_prev, *waiting_next;
    const void *listener; /* that accepted it */
    size_t *tally;        /* the count that it is in, if any */
    rp_http_head *request;
    int64_t deadline_ms; /* to identify itself or to finish closing; 0 if it has none */
};

static inline int64_t rp_connection_now_ms(const rp_connection *connection)
{
    return (int64_t)uv_now(connection->net->loop);
}

static inline bool rp_connection_came_to(const rp_connection *connection, rp_side_listener which)
{
    return connection->listener == &connection->net->side_listeners[which];
}

void rp_connection_accept(rp_net *net, uv_stream_t *listener);

/* Sends a keepalive, or ends the connection, if its time has come. */
void rp_connection_watch(rp_connection *connection);

void rp_connection_expect_input(const rp_connection *connection);
void rp_connection_receive(rp_connection *connection, rp_bytes input);
bool rp_connection_is_limited_by_address(const rp_connection *connection);

/* intake.c */
bool rp_intake_start(rp_connection *connection);
/* Takes it out of the queue, if it is waiting to be read. */
void rp_intake_forget(rp_connection *connection);

/* keepalive.c */
/* How much longer than others it may be quiet: 0 unless it is resting. */
int64_t rp_keepalive_rest_ms(const rp_connection *connection);
void rp_keepalive_send_if_quiet(rp_connection *connection);
/* A keepalive to share a packet with the message that is about to go, or nothing. */
rp_bytes rp_keepalive_for_timing(rp_connection *connection);
/* Takes any message. */
void rp_keepalive_note_answer(rp_connection *connection, rp_bytes message);

/* lanes.c */
rp_udp_receiver rp_lanes_receive;
/* NULL unless it has a lane that is open. */
rp_lane *rp_connection_working_lane(rp_connection *connection);

/* socket.c: bytes out, and the end of a connection. */
void rp_socket_write(rp_connection *connection, rp_bytes bytes);
/* Lets the peer read what was written first. */
void rp_socket_finish(rp_connection *connection);
void rp_socket_drop(rp_connection *connection);
