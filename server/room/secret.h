/* What lets a player take their seat again. It names the account and is signed for one room, so it
 * can be checked before anything is looked up, and outlives the process without being stored. */
#pragma once

#include "proto/noise.h"
#include "proto/requests.h"

typedef struct {
    uint8_t bytes[RP_SECRET_BYTES];
} rp_secret;

rp_key rp_secret_key_derive(const rp_key *server_secret);

typedef struct {
    int64_t account;
    bool only_watches;
} rp_claim;

rp_secret rp_secret_make(const rp_key *key, int64_t room, rp_claim claim);
bool rp_secret_check(const rp_key *key, int64_t room, rp_bytes secret, rp_claim *claim);
