/* A game's backend, as far as signing JWTs goes. Each number stands for one key pair. */
#pragma once

#include "base/buffer.h"

#include <sodium.h>

typedef struct {
    uint8_t public[crypto_sign_PUBLICKEYBYTES], secret[crypto_sign_SECRETKEYBYTES];
} backend_keys;

typedef struct {
    char text[4097];
} backend_text;

backend_keys backend_keys_of(uint8_t number);
backend_text backend_base64(rp_bytes bytes, int variant);
backend_text backend_pem(uint8_t number);

/* In the JSON, ' stands for ". */
backend_text backend_sign_as(uint8_t number, const char *header, const char *claims);
backend_text backend_sign(uint8_t number, const char *claims);
