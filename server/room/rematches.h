/* Matches that have just ended, kept so that their players can meet again or go on together. */
#pragma once

#include "server/room/room.h"

#include <uthash.h>

typedef struct {
    int64_t account;
    rp_picks loadout;
    bool has_won;
} rp_past_player;

typedef struct {
    int64_t id, ended_at_ms;
    char rules[RP_NAME_BYTES_MAX + 1];
    rp_buffer setup;             /* by name, so that a campaign outlasts a reload */
    uint8_t pack[RP_HASH_BYTES]; /* that the loadouts are indexes into */
    rp_company company;
    rp_code code;
    int ai_players;
    int64_t next_room; /* 0 until someone asks */
    UT_hash_handle hh;
    int player_count;
    rp_past_player players[];
} rp_past_match;

/* A zeroed one is empty. */
typedef struct {
    rp_past_match *by_id; /* oldest first */
} rp_rematches;

void rp_rematches_note(rp_rematches *rematches, const rp_room *finished);
void rp_rematches_free(rp_rematches *rematches);

/* These two return NULL if there is none, and the second takes that. */
rp_past_match *rp_rematches_find(rp_rematches *rematches, int64_t id, int64_t now_ms);
const rp_past_player *rp_past_player_of(const rp_past_match *past, int64_t account);

/* For the present pack's rules of that name. Each is unpicked if it no longer fits them. */
rp_picks rp_past_setup(const rp_past_match *past, const rp_rules *rules);
rp_picks rp_past_loadout(const rp_past_match *past, const rp_pack *pack,
                         const rp_past_player *player);

/* These make a new room private, and have it wait for the others. */
void rp_rematch_prepare(rp_past_match *past, rp_room *room);
void rp_sequel_prepare(const rp_past_match *past, rp_room *room);

/* A room in which others of its company wait with these rules, and which has a place; or NULL. */
rp_room *rp_sequel_find(const rp_past_match *past, const struct rp_rooms *rooms,
                        const rp_rules *rules, const rp_picks *setup, int64_t account);
