/* What lets a player take their seat again. It names the account and is signed for one room, so it
 * can be checked before anything is looked up, and outlives the process without being stored. */
#pragma once

#include "proto/noise.h"
#include "proto/requests.h"
#include "server/store/database.h"

/* Set `key` from rp_secret_key_derive, and zero the rest. */
typedef struct {
    rp_key key;
    struct rp_revocation *revocations; /* by account */
} rp_secret_keeper;

rp_key rp_secret_key_derive(const rp_key *server_secret);
void rp_secret_keeper_free(rp_secret_keeper *keeper);

typedef struct {
    uint8_t bytes[RP_SECRET_BYTES];
} rp_secret;

typedef struct {
    int64_t account;
    bool only_watches;
    int64_t issued_at_ms; /* since 1970; the keeper sets it */
} rp_claim;

rp_secret rp_secret_make(const rp_secret_keeper *keeper, int64_t room, rp_claim claim);
/* Whether it was ever issued for that room; and then whether it still holds. */
bool rp_secret_read(const rp_secret_keeper *keeper, int64_t room, rp_bytes secret, rp_claim *claim);
bool rp_claim_holds(const rp_secret_keeper *keeper, const rp_claim *claim);

/* Voids all that the account has been issued so far. Returns the time, which the caller stores. */
int64_t rp_secrets_revoke(rp_secret_keeper *keeper, int64_t account);
void rp_secrets_write_revocation(rp_database *rooms, int64_t account, int64_t at_ms);
void rp_secrets_read_revocations(rp_secret_keeper *keeper, rp_database *rooms);
