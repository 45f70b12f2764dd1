#include "server/room/secret.h"
#include "base/clock.h"

#include <sodium.h>
#include <time.h>
#include <uthash.h>

/* Secrets expire only so that revocations can be forgotten. */
#define LIFETIME_MS (INT64_C(30) * 24 * 3600 * 1000)

enum { FORMAT_VERSION = 1, NUMBER_BYTES = 7 };
enum { ACCOUNT = 0, ISSUED_AT = NUMBER_BYTES, ONLY_WATCHES = 2 * NUMBER_BYTES, SIGNATURE };

typedef struct rp_revocation {
    int64_t account, at_ms;
    UT_hash_handle hh;
} revocation;

rp_key rp_secret_key_derive(const rp_key *server_secret)
{
    rp_key key;
    crypto_kdf_derive_from_key(key.bytes, sizeof key.bytes, FORMAT_VERSION, "rpresume",
                               server_secret->bytes);
    return key;
}

/* Revocations */

static revocation *find_revocation(const rp_secret_keeper *keeper, int64_t account)
{
    revocation *found;
    HASH_FIND(hh, keeper->revocations, &account, sizeof account, found);
    return found;
}

static int64_t revoked_at_ms(const rp_secret_keeper *keeper, int64_t account)
{
    const revocation *found = find_revocation(keeper, account);
    return found ? found->at_ms : 0;
}

static void note_revocation(rp_secret_keeper *keeper, int64_t account, int64_t at_ms)
{
    revocation *noted = find_revocation(keeper, account);
    if (!noted) {
        noted = rp_alloc(sizeof *noted);
        noted->account = account;
        HASH_ADD(hh, keeper->revocations, account, sizeof account, noted);
    }
    noted->at_ms = at_ms;
}

int64_t rp_secrets_revoke(rp_secret_keeper *keeper, int64_t account)
{
    int64_t at_ms = RP_MAX(rp_wall_clock_ms(), revoked_at_ms(keeper, account) + 1);
    note_revocation(keeper, account, at_ms);
    return at_ms;
}

void rp_secrets_write_revocation(rp_database *rooms, int64_t account, int64_t at_ms)
{
    RP_SQL(rooms, "INSERT OR REPLACE INTO revocations (account_id, at_ms) VALUES (?, ?)",
           RP_SQL_INT(account), RP_SQL_INT(at_ms));
}

void rp_secrets_read_revocations(rp_secret_keeper *keeper, rp_database *rooms)
{
    RP_EACH_ROW (row, rooms, "SELECT account_id, at_ms FROM revocations WHERE at_ms > ?",
                 RP_SQL_INT(rp_wall_clock_ms() - LIFETIME_MS))
        note_revocation(keeper, sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1));
}

void rp_secret_keeper_free(rp_secret_keeper *keeper)
{
    revocation *each = keeper->revocations;
    HASH_CLEAR(hh, keeper->revocations);
    for (revocation *next; each; each = next) {
        next = each->hh.next;
        free(each);
    }
}

/* Secrets */

static void put_number(uint8_t *out, int64_t number)
{
    for (int i = 0; i < NUMBER_BYTES; i++) out[i] = (uint8_t)(number >> 8 * i);
}

static int64_t take_number(const uint8_t *in)
{
    int64_t number = 0;
    for (int i = 0; i < NUMBER_BYTES; i++) number |= (int64_t)in[i] << 8 * i;
    return number;
}

static rp_secret sign(const rp_secret_keeper *keeper, int64_t room, const rp_claim *claim)
{
    rp_secret secret = {.bytes[ONLY_WATCHES] = claim->only_watches};
    put_number(secret.bytes + ACCOUNT, claim->account);
    put_number(secret.bytes + ISSUED_AT, claim->issued_at_ms);
    uint8_t signed_part[SIGNATURE + NUMBER_BYTES];
    memcpy(signed_part, secret.bytes, SIGNATURE);
    put_number(signed_part + SIGNATURE, room);
    crypto_generichash(secret.bytes + SIGNATURE, sizeof secret.bytes - SIGNATURE, signed_part,
                       sizeof signed_part, keeper->key.bytes, sizeof keeper->key.bytes);
    return secret;
}

rp_secret rp_secret_make(const rp_secret_keeper *keeper, int64_t room, rp_claim claim)
{
    claim.issued_at_ms = RP_MAX(rp_wall_clock_ms(), revoked_at_ms(keeper, claim.account) + 1);
    return sign(keeper, room, &claim);
}

bool rp_secret_read(const rp_secret_keeper *keeper, int64_t room, rp_bytes secret, rp_claim *claim)
{
    if (secret.size != RP_SECRET_BYTES) return false;
    *claim = (rp_claim){take_number(secret.data + ACCOUNT), secret.data[ONLY_WATCHES] != 0,
                        take_number(secret.data + ISSUED_AT)};
    return sodium_memcmp(sign(keeper, room, claim).bytes, secret.data, secret.size) == 0;
}

bool rp_claim_holds(const rp_secret_keeper *keeper, const rp_claim *claim)
{
    return claim->issued_at_ms >
           RP_MAX(revoked_at_ms(keeper, claim->account), rp_wall_clock_ms() - LIFETIME_MS);
}
