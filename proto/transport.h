/* What the native stream and WebSocket have in common. Neither touches a socket: the caller feeds
 * in what it received, and writes out what they produce. */
#pragma once

#include "proto/refusal.h"

typedef enum {
    RP_READ_MORE,    /* all input is used up */
    RP_READ_OPENED,  /* the handshake is complete */
    RP_READ_MESSAGE, /* `message` holds one, until the next read */
    RP_READ_CLOSED,  /* the peer said goodbye */
    RP_READ_FAILED,  /* `fault` says why; nothing more can be read */
} rp_read_status;

typedef struct {
    rp_bytes input;    /* shrinks as it is read */
    rp_buffer *output; /* receives what the transport itself must answer */
    rp_bytes message;
    rp_refusal *fault;
} rp_read;

#define RP_READ_FAIL(read, ...) (RP_REFUSAL_SET((read)->fault, __VA_ARGS__), RP_READ_FAILED)

/* A message being put together from frames. */
typedef struct {
    rp_buffer bytes;
    bool delivered;
} rp_assembly;

/* Forgets the last message. Memory is kept only for the small ones that most traffic is. */
static inline void rp_assembly_resume(rp_assembly *assembly)
{
    enum { KEPT_BYTES_MAX = 4096 };
    if (!assembly->delivered) return;
    assembly->delivered = false;
    assembly->bytes.size = 0;
    if (assembly->bytes.capacity > KEPT_BYTES_MAX) rp_buffer_free(&assembly->bytes);
}

static inline rp_read_status rp_assembly_deliver(rp_assembly *assembly, rp_read *read)
{
    assembly->delivered = true;
    read->message = rp_buffer_bytes(&assembly->bytes);
    return RP_READ_MESSAGE;
}
