#include "server/room/secret.h"

#include <sodium.h>

enum { FORMAT_VERSION = 1, ID_BYTES = 8 };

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

rp_secret rp_secret_make(const rp_key *key, int64_t room, int64_t account)
{
    uint8_t ids[2 * ID_BYTES];
    put_id(ids, room);
    put_id(ids + ID_BYTES, account);
    rp_secret secret;
    put_id(secret.bytes, account);
    crypto_generichash(secret.bytes + ID_BYTES, sizeof secret.bytes - ID_BYTES, ids, sizeof ids,
                       key->bytes, sizeof key->bytes);
    return secret;
}

int64_t rp_secret_check(const rp_key *key, int64_t room, rp_bytes secret)
{
    if (secret.size != RP_SECRET_BYTES) return 0;
    uint64_t account = 0;
    for (int i = 0; i < ID_BYTES; i++) account |= (uint64_t)secret.data[i] << 8 * i;
    rp_secret expected = rp_secret_make(key, room, (int64_t)account);
    return sodium_memcmp(expected.bytes, secret.data, secret.size) == 0 ? (int64_t)account : 0;
}
