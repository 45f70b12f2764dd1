#include "server/accounts/throttle.h"

#include "base/memory.h"

#include <assert.h>
#include <uthash.h>

enum { MINUTE_MS = 60 * 1000, HOUR_MS = 60 * MINUTE_MS };

static const rp_rate per_pair = {MINUTE_MS, 5};
static const rp_rate per_name = {5 * MINUTE_MS, 10};
/* Takes the place of `per_pair` while the name is over its own limit. */
static const rp_rate per_pair_under_siege = {5 * MINUTE_MS, 1};

typedef struct rp_failure_record {
    uint64_t key;
    int64_t rested_at_ms;
    UT_hash_handle hh;
} record;

typedef struct {
    uint64_t address, name, pair;
} record_keys;

/* Keyed, so that nobody can aim at another's record, or make them all collide. */
static uint64_t digest(const rp_throttle *throttle, const void *data, size_t size)
{
    uint64_t hash;
    static_assert(sizeof hash == crypto_shorthash_BYTES, "the hash fills it");
    crypto_shorthash((uint8_t *)&hash, data, size, throttle->hash_key);
    return hash;
}

static record_keys keys_of(const rp_throttle *throttle, const char *name_key, rp_ip address)
{
    /* Inverted, or a name could be spelled with the bytes of an address. */
    const uint64_t both[] = {~digest(throttle, &address, sizeof address),
                             digest(throttle, name_key, strlen(name_key))};
    return (record_keys){both[0], both[1], digest(throttle, both, sizeof both)};
}

static record *find(const rp_throttle *throttle, uint64_t key)
{
    record *found;
    HASH_FIND_BYHASHVALUE(hh, throttle->records, &key, sizeof key, (unsigned)key, found);
    return found;
}

static int64_t wait_ms(const rp_throttle *throttle, uint64_t key, rp_rate rate, int64_t now_ms)
{
    const record *found = find(throttle, key);
    int64_t credit_ms = (int64_t)rate.interval_ms * (rate.burst - 1);
    return found ? RP_MAX(found->rested_at_ms - credit_ms - now_ms, 0) : 0;
}

static rp_rate rate_of_pair(const rp_throttle *throttle, record_keys keys, int64_t now_ms)
{
    return wait_ms(throttle, keys.name, per_name, now_ms) > 0 ? per_pair_under_siege : per_pair;
}

static void take_out(rp_throttle *throttle, record *taken)
{
    assert((taken == throttle->records) == !taken->hh.prev); /* as HASH_DEL takes it to be */
    HASH_DEL(throttle->records, taken);
}

static void forget_rested(rp_throttle *throttle, int64_t now_ms)
{
    for (record *oldest; (oldest = throttle->records);) {
        if (oldest->rested_at_ms > now_ms && HASH_COUNT(oldest) < RP_THROTTLE_RECORDS_MAX) return;
        take_out(throttle, oldest);
        free(oldest);
    }
}

/* The debt never passes one whole allowance, so no wait outlasts an attack by more than that. */
static void charge(rp_throttle *throttle, uint64_t key, rp_rate rate, int64_t now_ms)
{
    forget_rested(throttle, now_ms);
    record *charged = find(throttle, key);
    if (charged)
        take_out(throttle, charged);
    else
        charged = rp_alloc(sizeof *charged);
    charged->key = key;
    if (!rp_rate_take(rate, &charged->rested_at_ms, now_ms))
        charged->rested_at_ms = now_ms + (int64_t)rate.interval_ms * rate.burst;
    HASH_ADD_BYHASHVALUE(hh, throttle->records, key, sizeof key, (unsigned)key, charged);
}

void rp_throttle_init(rp_throttle *throttle, int32_t failures_per_address_hour)
{
    *throttle = (rp_throttle){{HOUR_MS / failures_per_address_hour, failures_per_address_hour}};
    crypto_shorthash_keygen(throttle->hash_key);
}

void rp_throttle_free(rp_throttle *throttle)
{
    forget_rested(throttle, INT64_MAX);
}

int64_t rp_throttle_wait_ms(const rp_throttle *throttle, const char *name_key, rp_ip address,
                            int64_t now_ms)
{
    record_keys keys = keys_of(throttle, name_key, address);
    int64_t for_address_ms = wait_ms(throttle, keys.address, throttle->per_address, now_ms);
    int64_t for_pair_ms =
        wait_ms(throttle, keys.pair, rate_of_pair(throttle, keys, now_ms), now_ms);
    return RP_MAX(for_address_ms, for_pair_ms);
}

void rp_throttle_count_failure(rp_throttle *throttle, const char *name_key, rp_ip address,
                               int64_t now_ms)
{
    record_keys keys = keys_of(throttle, name_key, address);
    charge(throttle, keys.pair, rate_of_pair(throttle, keys, now_ms), now_ms);
    charge(throttle, keys.name, per_name, now_ms);
    charge(throttle, keys.address, throttle->per_address, now_ms);
}
