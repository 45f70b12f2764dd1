/* Noise_NX_25519_ChaChaPoly_SHA256, revision 34 of the Noise Protocol Framework:
 *
 *     -> e
 *     <- e, ee, s, es
 *
 * The client stays anonymous and learns the server's key, which it must check before it sends. */
#pragma once

#include "base/buffer.h"
#include "proto/protocol.h"

enum {
    RP_NOISE_TAG_BYTES = 16,
    RP_NOISE_MESSAGE_BYTES_MAX = 65535,
};

typedef struct {
    uint8_t bytes[RP_KEY_BYTES];
} rp_key;

typedef struct {
    rp_key secret, public;
} rp_keypair;

typedef struct {
    char text[2 * RP_KEY_BYTES + 1];
} rp_key_text;

rp_keypair rp_keypair_from_secret(rp_key secret);
rp_keypair rp_keypair_generate(void);
rp_key_text rp_key_format(const rp_key *key);
bool rp_key_parse(const char *hex, rp_key *key);

/* One direction of an open channel. */
typedef struct {
    rp_key key;
    uint64_t nonce;
} rp_cipher;

void rp_cipher_seal(rp_cipher *cipher, rp_bytes plain, rp_buffer *out);
bool rp_cipher_open(rp_cipher *cipher, rp_bytes sealed, rp_buffer *out);

typedef struct {
    uint8_t hash[RP_HASH_BYTES];
    rp_key chaining_key;
    rp_cipher cipher;
    rp_keypair ephemeral;
    rp_key remote_ephemeral;
} rp_handshake;

/* `ephemeral` must be fresh for each handshake. */
void rp_handshake_init(rp_handshake *handshake, rp_bytes prologue, const rp_keypair *ephemeral);

void rp_handshake_write_hello(rp_handshake *handshake, rp_bytes payload, rp_buffer *out);
bool rp_handshake_read_hello(rp_handshake *handshake, rp_bytes message, rp_buffer *payload);
bool rp_handshake_write_answer(rp_handshake *handshake, const rp_keypair *server, rp_bytes payload,
                               rp_buffer *out);
bool rp_handshake_read_answer(rp_handshake *handshake, rp_bytes message, rp_key *server_key,
                              rp_buffer *payload);

/* Derives the two directions and wipes the handshake. */
void rp_handshake_finish(rp_handshake *handshake, rp_cipher *to_server, rp_cipher *to_client);
