/* The one UDP socket. Nearly all that a datagram costs is the kernel's, for each call and each
 * wake-up. So they are read and written in batches, and while rooms are ticking they wake nobody,
 * but wait in the socket until they are wanted. */
#pragma once

#include "server/net/lane.h"

#include <uv.h>

typedef struct rp_udp rp_udp;

enum { RP_UDP_BATCH = 64 };

typedef struct {
    rp_udp_route route;
    rp_packet packet;
} rp_udp_letter;

/* Is given up to a batch at a time. */
typedef void rp_udp_receiver(void *context, rp_udp_letter *letters, size_t count);

/* Returns NULL, with the cause in errno, if it cannot be bound. */
rp_udp *rp_udp_open(uv_loop_t *loop, const struct sockaddr *address, socklen_t address_size,
                    int buffer_bytes, rp_udp_receiver *receive, void *context);
/* It frees itself when the loop has run again. */
void rp_udp_close(rp_udp *udp);

/* How many small datagrams the buffer that the kernel granted will hold. */
size_t rp_udp_capacity(const rp_udp *udp);

/* Reads what has come, unless it has done so in this turn of the loop. It expects to be called
 * again within a tick, and reads sooner only if so many senders would overflow the buffer. */
void rp_udp_collect(rp_udp *udp, size_t senders);

/* A packet for the caller to fill. It goes before the loop next sleeps, unless it is left empty. */
rp_packet *rp_udp_add(rp_udp *udp, const rp_udp_route *route);
