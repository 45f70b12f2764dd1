/* What each client address has used. An IPv6 /64 counts as one address. */
#pragma once

#include "base/address.h"

#include <uthash.h>

typedef struct {
    rp_ip key;
    int64_t connections;
    int64_t guests_rested_at_ms, passwords_rested_at_ms, tickets_rested_at_ms;
    int64_t work_rested_at_ns;
    UT_hash_handle hh;
} rp_source;

typedef struct {
    rp_source *by_key;
    uint8_t hash_key[16];
} rp_sources;

void rp_sources_init(rp_sources *sources);

/* Finds or adds the address. Returns NULL if too many are being remembered. */
rp_source *rp_sources_get(rp_sources *sources, rp_ip ip);

/* Forgets those that have no connection and whose allowance is whole again by `now_ms`. */
void rp_sources_forget(rp_sources *sources, int64_t now_ms);
