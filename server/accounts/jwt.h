/* Checking the JSON Web Tokens with which a game's own backend vouches for its players. */
#pragma once

#include "server/accounts/jwt_keys.h"
#include "server/accounts/names.h"

enum { RP_JWT_SKEW_S = 30, RP_JWT_SUBJECT_BYTES_MAX = 255 };

typedef struct {
    rp_jwt_keys keys; /* with none, every JWT is refused */
    const char *issuer, *audience;
    int64_t lifetime_s_max;
} rp_jwt_config;

typedef struct {
    char subject[RP_JWT_SUBJECT_BYTES_MAX + 1];
    bool has_name; /* one that a player could have chosen */
    rp_name name;
} rp_jwt_claims;

/* `now_s` is since 1970. */
bool rp_jwt_verify(const rp_jwt_config *config, rp_bytes jwt, int64_t now_s, rp_jwt_claims *claims,
                   rp_refusal *refusal);
