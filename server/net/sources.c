#include "server/net/sources.h"

#include "base/memory.h"

#include <assert.h>
#include <sodium.h>

enum { SOURCES_MAX = 200000 };

void rp_sources_init(rp_sources *sources)
{
    sources->by_key = NULL;
    randombytes_buf(sources->hash_key, sizeof sources->hash_key);
}

rp_source *rp_sources_get(rp_sources *sources, rp_ip ip)
{
    rp_ip key = rp_ip_holder(ip);
    /* Keyed, because clients choose their addresses and could otherwise make them all collide. */
    uint8_t digest[crypto_shorthash_BYTES];
    crypto_shorthash(digest, key.bytes, sizeof key, sources->hash_key);
    unsigned hash;
    memcpy(&hash, digest, sizeof hash);

    rp_source *source;
    HASH_FIND_BYHASHVALUE(hh, sources->by_key, key.bytes, sizeof key, hash, source);
    if (source || HASH_COUNT(sources->by_key) >= SOURCES_MAX) return source;
    source = rp_alloc(sizeof *source);
    source->key = key;
    HASH_ADD_BYHASHVALUE(hh, sources->by_key, key, sizeof source->key, hash, source);
    return source;
}

void rp_sources_forget(rp_sources *sources, int64_t now_ms)
{
    for (rp_source *source = sources->by_key, *next; source; source = next) {
        next = source->hh.next;
        int64_t rested_at_ms = RP_MAX(source->guests_rested_at_ms, source->passwords_rested_at_ms);
        rested_at_ms = RP_MAX(rested_at_ms, source->tickets_rested_at_ms);
        if (source->connections > 0 || rested_at_ms > now_ms) continue;
        assert((source == sources->by_key) == !source->hh.prev); /* as HASH_DEL takes it to be */
        HASH_DEL(sources->by_key, source);
        free(source);
    }
}
