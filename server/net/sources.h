/* What each client address has used. An IPv6 /64 counts as one address, since one machine has that
 * many to choose from. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>
#include <uthash.h>

typedef struct {
    uint8_t key[16];
    bool is_loopback;
    int64_t connections;
    int64_t guests_rested_at_ms;
    UT_hash_handle hh;
} rp_source;

typedef struct {
    rp_source *by_key;
    uint8_t hash_key[16];
} rp_sources;

void rp_sources_init(rp_sources *sources);

/* Finds or adds the address. Returns NULL if too many are being remembered. */
rp_source *rp_sources_get(rp_sources *sources, const struct sockaddr *address);

/* Forgets those that have no connection and whose allowance is whole again by `now_ms`. */
void rp_sources_forget(rp_sources *sources, int64_t now_ms);
