/* Slows the guessing of passwords. Failures count against the address, the name, and the two
 * together. A name that has had too many is never locked, or anyone could shut its owner out:
 * each address then gets one try at a time, and a long wait if that is wrong.
 *
 * It goes by names and not accounts, so that one that nobody has behaves like any other. */
#pragma once

#include "base/address.h"
#include "base/rate.h"

#include <sodium.h>

enum { RP_THROTTLE_RECORDS_MAX = 100000 };

typedef struct {
    rp_rate per_address;
    struct rp_failure_record *records; /* the least recently charged first */
    uint8_t hash_key[crypto_shorthash_KEYBYTES];
} rp_throttle;

void rp_throttle_init(rp_throttle *throttle, int32_t failures_per_address_hour);
void rp_throttle_free(rp_throttle *throttle);

/* How long until the address may try the name; 0 if it may now. */
int64_t rp_throttle_wait_ms(const rp_throttle *throttle, const char *name_key, rp_ip address,
                            int64_t now_ms);
void rp_throttle_count_failure(rp_throttle *throttle, const char *name_key, rp_ip address,
                               int64_t now_ms);
