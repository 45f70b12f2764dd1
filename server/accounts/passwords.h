/* Passwords: which will do, and their hashes. */
#pragma once

#include "proto/refusal.h"

#include <sodium.h>

enum { RP_PASSWORD_CHARACTERS_MIN = 8, RP_PASSWORD_BYTES_MAX = 256 };

/* In NFKC, so that it is the same from every keyboard. */
typedef struct {
    char text[RP_PASSWORD_BYTES_MAX + 1];
} rp_password;

typedef struct {
    char text[crypto_pwhash_STRBYTES]; /* "" for none */
} rp_password_hash;

bool rp_password_read(rp_bytes typed, rp_password *password, rp_refusal *refusal);

/* Whether the account of that name may choose it. */
bool rp_password_check_strength(const rp_password *password, const char *name, rp_refusal *refusal);

/* These two are slow on purpose, and take `mib` of memory. They fail if that cannot be had. */
bool rp_password_make_hash(const rp_password *password, int64_t mib, rp_password_hash *hash);
/* Against no hash it takes as long, so that the time does not tell which accounts exist. */
bool rp_password_verify(const rp_password *password, int64_t mib, const rp_password_hash *hash,
                        bool *is_right);

/* Whether it was made at another cost. */
bool rp_password_hash_is_stale(const rp_password_hash *hash, int64_t mib);
