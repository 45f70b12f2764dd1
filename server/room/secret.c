#include "server/room/secret.h"

#include <sodium.h>

enum { FORMAT_VERSION = 1, ID_BYTES = 8, CLAIM_BYTES = ID_BYTES + 1 };

rp_key rp_secret_key_derive(const rp_key *server_secret)
{
    rp_key key;
    crypto_kdf_derive_from_key(key.bytes, sizeof key.bytes, FORMAT_VERSION, "rpresume",
                               server_secret->bytes);
    return key;
}

static void put_id(uint8_t *out, int64_t id)
{
    for (int i = 0; i < ID_BYTES; i++) out[i] = (uint8_t)((uint64_t)id >> 8 * i);
}

rp_secret rp_secret_make(const rp_key *key, int64_t room, rp_claim claim)
{
    rp_secret secret;
    put_id(secret.bytes, claim.account);
    secret.bytes[ID_BYTES] = claim.only_watches;
    uint8_t signed_part[CLAIM_BYTES + ID_BYTES];
    memcpy(signed_part, secret.bytes, CLAIM_BYTES);
    put_id(signed_part + CLAIM_BYTES, room);
    crypto_generichash(secret.bytes + CLAIM_BYTES, sizeof secret.bytes - CLAIM_BYTES, signed_part,
                       sizeof signed_part, key->bytes, sizeof key->bytes);
    return secret;
}

bool rp_secret_check(const rp_key *key, int64_t room, rp_bytes secret, rp_claim *claim)
{
    if (secret.size != RP_SECRET_BYTES) return false;
    uint64_t account = 0;
    for (int i = 0; i < ID_BYTES; i++) account |= (uint64_t)secret.data[i] << 8 * i;
    *claim = (rp_claim){(int64_t)account, secret.data[ID_BYTES] != 0};
    rp_secret expected = rp_secret_make(key, room, *claim);
    return sodium_memcmp(expected.bytes, secret.data, secret.size) == 0;
}
