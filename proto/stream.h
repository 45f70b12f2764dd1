/* The native stream. Each side begins with the magic and a version; all that follows is frames of
 * a 16-bit big-endian length and one Noise message. A full frame means that the message goes on in
 * the next. */
#pragma once

#include "proto/noise.h"
#include "proto/transport.h"

/* No HTTP request or TLS record begins with this byte. */
enum { RP_STREAM_FIRST_BYTE = 0x89 };

typedef enum { RP_STREAM_GREETING, RP_STREAM_HANDSHAKE, RP_STREAM_OPEN } rp_stream_stage;

typedef struct {
    rp_stream_stage stage;
    const rp_keypair *server; /* NULL on a client */
    rp_key server_key;        /* on a client, once open: check it before writing */
    rp_handshake *handshake;
    rp_cipher sending, receiving;
    rp_buffer partial; /* a frame that has come only in part */
    rp_assembly assembly;
} rp_stream;

void rp_stream_connect(rp_stream *stream, rp_buffer *output);
/* Borrows `server`. */
void rp_stream_accept(rp_stream *stream, const rp_keypair *server);
void rp_stream_free(rp_stream *stream);

rp_read_status rp_stream_read(rp_stream *stream, rp_read *read);
void rp_stream_write(rp_stream *stream, rp_bytes message, rp_buffer *output);
