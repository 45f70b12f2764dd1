/* The results of finished matches. */
#pragma once

#include "proto/protocol.h"
#include "server/game/common/mode.h"
#include "server/store/store.h"

typedef struct {
    int64_t id;
    const rp_rules *rules;
    const uint8_t *pack_hash;     /* RP_HASH_BYTES */
    int64_t started_at, ended_at; /* seconds since 1970 */
    const rp_result *result;
} rp_finished_match;

/* Copies what it needs. Storing the same match again changes nothing. */
void rp_store_match(rp_store *store, const rp_finished_match *match);
