/* The floor: what it costs only to move and seal the standard workload's packets. It has no
 * handshake, replay check, acknowledgement or resend, and its keys are known to all. It is a
 * measuring stick, not a protocol. */
#pragma once

#include "base/clock.h"

#include <arpa/inet.h>
#include <errno.h>
#include <sodium.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    PLAYERS_MAX = 8000,
    LIFETIME_SECONDS = 120, /* so that neither program outlives a run that was cut short */
    INPUT_BYTES = 16,
    UPDATE_BYTES = 120,
    TAG_BYTES = crypto_aead_chacha20poly1305_ietf_ABYTES,
};

typedef struct {
    uint32_t player, sequence;
} heading;

typedef struct {
    heading heading;
    uint8_t sealed[INPUT_BYTES + TAG_BYTES];
} input_packet;

typedef struct {
    heading heading;
    uint8_t sealed[UPDATE_BYTES + TAG_BYTES];
} update_packet;

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_KEYBYTES];
} key;

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

static inline void insist(bool condition, const char *step)
{
    if (condition) return;
    fprintf(stderr, "floor: %s: %s\n", step, strerror(errno));
    exit(EXIT_FAILURE);
}

static inline int socket_type_of(const char *transport)
{
    return strcmp(transport, "udp") == 0 ? SOCK_DGRAM : SOCK_STREAM;
}

static inline struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

static inline key key_of(uint32_t player)
{
    key known = {0};
    memcpy(known.bytes, &player, sizeof player);
    return known;
}

static inline nonce nonce_of(heading of, bool is_update)
{
    nonce made = {.bytes[sizeof of] = is_update};
    memcpy(made.bytes, &of, sizeof of);
    return made;
}

static inline void seal_zeros(uint8_t *sealed, size_t size, heading of, bool is_update)
{
    static const uint8_t zeros[UPDATE_BYTES];
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, zeros, size, NULL, 0, NULL,
                                              nonce_of(of, is_update).bytes,
                                              key_of(of.player).bytes);
}
