#include "server/net/sources.h"

#include "base/memory.h"

#include <assert.h>
#include <netinet/in.h>
#include <sodium.h>

enum { SOURCES_MAX = 200000, IPV4_IN_IPV6 = 12, IPV4_LOOPBACK_NET = 127 };

void rp_sources_init(rp_sources *sources)
{
    sources->by_key = NULL;
    randombytes_buf(sources->hash_key, sizeof sources->hash_key);
}

static rp_source identify(const struct sockaddr *address)
{
    struct in6_addr ip = {0};
    if (address->sa_family == AF_INET6) {
        ip = ((const struct sockaddr_in6 *)(const void *)address)->sin6_addr;
    } else {
        memset(ip.s6_addr + IPV4_IN_IPV6 - 2, 0xff, 2);
        memcpy(ip.s6_addr + IPV4_IN_IPV6,
               &((const struct sockaddr_in *)(const void *)address)->sin_addr, 4);
    }
    bool is_v4 = IN6_IS_ADDR_V4MAPPED(&ip);
    rp_source source = {.is_loopback = is_v4 ? ip.s6_addr[IPV4_IN_IPV6] == IPV4_LOOPBACK_NET
                                             : IN6_IS_ADDR_LOOPBACK(&ip)};
    memcpy(source.key, ip.s6_addr,
           is_v4 || source.is_loopback ? sizeof source.key : sizeof source.key / 2);
    return source;
}

rp_source *rp_sources_get(rp_sources *sources, const struct sockaddr *address)
{
    rp_source wanted = identify(address);
    /* Keyed, because clients choose their addresses and could otherwise make them all collide. */
    uint8_t digest[crypto_shorthash_BYTES];
    crypto_shorthash(digest, wanted.key, sizeof wanted.key, sources->hash_key);
    unsigned hash;
    memcpy(&hash, digest, sizeof hash);

    rp_source *source;
    HASH_FIND_BYHASHVALUE(hh, sources->by_key, wanted.key, sizeof wanted.key, hash, source);
    if (source || HASH_COUNT(sources->by_key) >= SOURCES_MAX) return source;
    source = rp_alloc(sizeof *source);
    *source = wanted;
    HASH_ADD_BYHASHVALUE(hh, sources->by_key, key, sizeof source->key, hash, source);
    return source;
}

void rp_sources_forget(rp_sources *sources, int64_t now_ms)
{
    for (rp_source *source = sources->by_key, *next; source; source = next) {
        next = source->hh.next;
        if (source->connections > 0 || source->guests_rested_at_ms > now_ms) continue;
        assert((source == sources->by_key) == !source->hh.prev); /* as HASH_DEL takes it to be */
        HASH_DEL(sources->by_key, source);
        free(source);
    }
}
