#include "tests/support/backend.h"

#include <stdio.h>

backend_keys backend_keys_of(uint8_t number)
{
    const uint8_t seed[crypto_sign_SEEDBYTES] = {number};
    backend_keys keys;
    crypto_sign_seed_keypair(keys.public, keys.secret, seed);
    return keys;
}

backend_text backend_base64(rp_bytes bytes, int variant)
{
    backend_text out;
    sodium_bin2base64(out.text, sizeof out.text, bytes.data, bytes.size, variant);
    return out;
}

backend_text backend_pem(uint8_t number)
{
    backend_keys keys = backend_keys_of(number);
    backend_text pem;
    snprintf(
        pem.text, sizeof pem.text,
        "-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA%.44s\n-----END PUBLIC KEY-----\n",
        backend_base64((rp_bytes){keys.public, sizeof keys.public}, sodium_base64_VARIANT_ORIGINAL)
            .text);
    return pem;
}

static void append(backend_text *jwt, rp_bytes part)
{
    size_t size = strlen(jwt->text);
    if (size > 0) jwt->text[size++] = '.';
    sodium_bin2base64(jwt->text + size, sizeof jwt->text - size, part.data, part.size,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

static void append_json(backend_text *jwt, const char *single_quoted)
{
    backend_text json;
    snprintf(json.text, sizeof json.text, "%s", single_quoted);
    for (char *quote = json.text; (quote = strchr(quote, '\''));) *quote = '"';
    append(jwt, rp_bytes_of_text(json.text));
}

backend_text backend_sign_as(uint8_t number, const char *header, const char *claims)
{
    backend_text jwt = {0};
    append_json(&jwt, header);
    append_json(&jwt, claims);
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const uint8_t *)jwt.text, strlen(jwt.text),
                         backend_keys_of(number).secret);
    append(&jwt, (rp_bytes){signature, sizeof signature});
    return jwt;
}

backend_text backend_sign(uint8_t number, const char *claims)
{
    return backend_sign_as(number, "{'alg': 'EdDSA', 'typ': 'JWT'}", claims);
}
