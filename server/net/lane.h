/* The server's end of one fast lane: where the client is, and whether it is getting anything. It
 * touches no socket and reads no clock. */
#pragma once

#include "proto/datagram.h"

#include <netinet/in.h>

/* Both ends of a datagram's way. What is unused is zero. */
typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } remote;
    union {
        struct in_addr v4;
        struct in6_addr v6;
    } local; /* if the server listens on all its addresses */
} rp_udp_route;

/* Set `channel`, and zero the rest. */
typedef struct {
    rp_channel channel;
    rp_receipt receipt; /* of the newest update that the client has applied */

    bool is_proved;
    rp_udp_route route, claimed_route;
    bool is_challenging;
    uint32_t token[2];
    int64_t challenged_at_ms, next_challenge_at_ms;
    int64_t proved_at_ms;
    int32_t penalty_ms; /* how long it last had to rest after failing */

    uint32_t heard;        /* the newest of our datagrams that the client has had */
    int64_t answer_due_ms; /* 0 if it has had them all */
    uint32_t timed;        /* the datagram whose round trip is being measured, or 0 */
    int64_t timed_at_ms;
    int32_t round_trip_ms;
    bool is_round_trip_new;
} rp_lane;

/* Returns whether the packet is genuine. If so, `input` is the message in it, which may be empty,
 * and `answer`, unless that is empty, is to go back the same way. */
bool rp_lane_receive(rp_lane *lane, rp_packet *packet, const rp_udp_route *route, int64_t now_ms,
                     rp_bytes *input, rp_packet *answer);

/* Whether updates should go this way. A lane that has fallen silent has to be proved again. */
bool rp_lane_is_open(rp_lane *lane, int64_t now_ms);

/* The packet is for `route`. */
void rp_lane_post(rp_lane *lane, uint32_t epoch, rp_bytes update, int64_t now_ms,
                  rp_packet *packet);

/* One that has been measured since the last call, or 0. */
int32_t rp_lane_take_round_trip_ms(rp_lane *lane);
