/* A pack: a game's content, checked and compiled into the tables that the rules read. */
#pragma once

#include "base/files.h"
#include "proto/protocol.h"
#include "server/content/tree.h"
#include "server/game/common/mode.h"

enum { RP_PACK_FORMAT = 1 };

typedef struct {
    rp_entry entry;
    int32_t format;
    rp_catalog catalog;
    /* Both hashes are SHA-256 of compiled content, so comments and layout do not change them. */
    uint8_t hash[RP_HASH_BYTES];
    uint8_t public_hash[RP_HASH_BYTES];
    rp_buffer public_part; /* MessagePack, for clients */
    rp_bytes sources;      /* see sources.h */
    bool is_stored;        /* rooms.db has them, or is about to */
    rp_pool tables;
    int holders;
} rp_pack;

/* Returns NULL if there is any fault, having added all that can be found. */
rp_pack *rp_pack_compile(const rp_files *files, rp_faults *faults);
/* `amendments`, unless it is NULL, is a map of sections whose entries are added, or replace those
 * with their ids. */
rp_pack *rp_pack_compile_amended(const rp_files *files, rp_node *amendments, rp_faults *faults);

/* A new pack has one holder, and goes with its last. Hold and release on one thread only. */
rp_pack *rp_pack_hold(rp_pack *pack);
void rp_pack_release(rp_pack *pack);

const rp_rules *rp_pack_rules(const rp_pack *pack, rp_bytes id);
