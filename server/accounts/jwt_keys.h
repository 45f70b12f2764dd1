/* The Ed25519 public keys of a game's backend, from the files that people have them in. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <sodium.h>

/* A JWT may be checked against every one, on the loop. */
enum { RP_JWT_KEYS_MAX = 8 };

typedef struct {
    uint8_t items[RP_JWT_KEYS_MAX][crypto_sign_PUBLICKEYBYTES];
    size_t count;
} rp_jwt_keys;

/* Adds the keys in a text: PEM blocks, a JWK or a set of them, or one bare key in hex or base64. */
bool rp_jwt_keys_read(rp_jwt_keys *keys, const char *text, rp_error *error);
bool rp_jwt_keys_load(rp_jwt_keys *keys, const char *path, rp_error *error);
