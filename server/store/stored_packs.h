/* The packs of stored matches, each compiled once. A later release may compile the same files to
 * another hash, so they go by the stored one. */
#pragma once

#include "server/store/saved_rooms.h"

typedef struct {
    uint8_t hash[RP_HASH_BYTES];
    rp_pack *pack; /* held; NULL if it no longer loads */
} rp_stored_pack;

typedef RP_LIST(rp_stored_pack) rp_stored_packs;

/* For a pack that is loaded already. */
void rp_stored_packs_add(rp_stored_packs *packs, rp_pack *pack);
rp_pack *rp_stored_packs_find(rp_stored_packs *packs, rp_database *database, rp_saved_room *room);
void rp_stored_packs_free(rp_stored_packs *packs);
