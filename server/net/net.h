/* Listeners and connections. Whatever the transport, the layer above sees whole messages. */
#pragma once

#include "base/address.h"
#include "base/cli.h"
#include "proto/datagram.h"
#include "proto/refusal.h"
#include "server/net/proxies.h"

#include <uv.h>

typedef struct rp_net rp_net;
typedef struct rp_connection rp_connection;

/* The main listener serves whatever has no address of its own. */
typedef enum { RP_LISTENER_HTTP, RP_LISTENER_METRICS, RP_SIDE_LISTENERS } rp_side_listener;

typedef struct {
    rp_keypair key;
    rp_address side_addresses[RP_SIDE_LISTENERS]; /* with no host, if there is no such listener */
    bool is_private;          /* nobody elsewhere can reach HTTP, so it may serve metrics */
    rp_option_values hosts;   /* what a Host header may name, besides addresses and localhost */
    rp_option_values origins; /* other sites whose pages may connect */
    int64_t timeout_ms;       /* of silence; also the time allowed to log in */
    int64_t connections_max;
    int64_t connections_per_address_max;
    int64_t backlog_mib_max; /* of all connections together */
    int64_t guests_per_address_hour_max;
    int64_t passwords_per_address_minute_max;
    rp_proxies proxies;
    bool allows_plain_passwords;
    bool refuses_udp;
    int64_t udp_buffer_kib;
    int64_t rewind_ms; /* the most lag that a client is compensated for */
} rp_net_config;

typedef enum { RP_EXPECT_LATER, RP_EXPECT_NEXT } rp_imminence;

/* None of these is called from within a call to an rp_connection function, except `expect` and
 * `received` from rp_connection_collect. */
typedef struct {
    void *context;
    /* Returns the session that the next four are given. */
    void *(*opened)(void *context, rp_connection *connection);
    /* A hint that an input is coming, and the time to prefetch what it will need. */
    void (*expect)(void *session, rp_imminence when);
    void (*received)(void *session, rp_bytes message);
    /* Whether it has neither a seat nor a replay. */
    bool (*is_resting)(const void *session);
    void (*closed)(void *session);
    /* NULL while all is well. */
    const char *(*trouble)(void *context);
    /* Brings the metrics up to date, for a scrape. */
    void (*measure)(const void *measured);
    const void *measured;
} rp_net_handler;

typedef struct {
    size_t connections; /* not counting those on the admin socket, or for metrics */
    size_t lanes;
    uint64_t bytes_in, bytes_out;
    uint64_t datagrams_refused; /* forged, repeated, or of no lane */
} rp_net_stats;

/* Borrows both, and reads them only once the loop runs. */
rp_net *rp_net_new(uv_loop_t *loop, const rp_net_config *config, const rp_net_handler *handler);

/* On TCP and UDP alike. A port of 0 is replaced by the one that was given. */
bool rp_net_listen(rp_net *net, rp_address *address, rp_error *error);
/* Likewise, on TCP alone. Does nothing for an address with no host. */
bool rp_net_listen_aside(rp_net *net, rp_side_listener which, rp_address *address, rp_error *error);
/* The caller holds the folder's lock, so a socket that is already there is stale. */
bool rp_net_listen_for_admin(rp_net *net, const char *folder, rp_error *error);

/* Stops listening and says goodbye to everyone. Free it when the loop has ended. */
void rp_net_stop(rp_net *net);
void rp_net_free(rp_net *net);

rp_net_stats rp_net_stats_of(const rp_net *net);

/* A connection that has too much waiting to be written is closed instead. If all together have too
 * much, the one with the most is closed, which may be another. */
void rp_connection_send(rp_connection *connection, rp_bytes message);
/* Whether the peer has yet to take what it was sent before. */
bool rp_connection_is_congested(const rp_connection *connection);
/* Sends the reason, and nothing after it. */
void rp_connection_close(rp_connection *connection, const rp_refusal *reason);

/* Gives it a fast lane with fresh keys, instead of any that it had. */
bool rp_connection_open_lane(rp_connection *connection, rp_lane_keys *keys, rp_refusal *refusal);
void rp_connection_close_lane(rp_connection *connection);
/* Call before each tick. If it has a lane, the inputs that wait on all lanes are received now. */
void rp_connection_collect(rp_connection *connection);
/* Whether it has a lane that is getting through. Either way, gives the last receipt, if any. */
bool rp_connection_can_post(rp_connection *connection, rp_receipt *receipt);
/* Sends an update on the lane, which has just been found to work. */
void rp_connection_post(rp_connection *connection, uint32_t epoch, rp_bytes update);

/* A round trip that has been measured since the last call, or 0. They are measured only for as long
 * as somebody keeps asking. */
int32_t rp_connection_take_round_trip_ms(rp_connection *connection);
int32_t rp_connection_rewind_cap_ms(const rp_connection *connection);

bool rp_connection_is_admin(const rp_connection *connection);
/* A connection that stays unidentified for the timeout is closed. */
void rp_connection_set_identified(rp_connection *connection, bool is_identified);
/* Counts a new guest against the connection's address. */
bool rp_connection_take_guest(rp_connection *connection);
/* Likewise a request that has a password hashed. */
bool rp_connection_take_password(rp_connection *connection);
/* Likewise a request for a place in a room. */
bool rp_connection_take_ticket(rp_connection *connection);
/* From now on it has only its address's share of the loop, even on loopback. */
void rp_connection_blame(rp_connection *connection);
/* Whether nobody on the way can read what is sent, or the operator has said not to mind. */
bool rp_connection_may_carry_passwords(const rp_connection *connection);
/* The address that the client's limits go by. Not for the admin socket. */
rp_ip rp_connection_address(const rp_connection *connection);
