/* Matches that have just ended, kept so that their players can meet again. */
#pragma once

#include "server/room/room.h"

#include <uthash.h>

typedef struct {
    int64_t account;
    rp_picks loadout;
} rp_past_player;

typedef struct {
    int64_t id, ended_at_ms;
    char rules[RP_NAME_BYTES_MAX + 1];
    uint8_t pack[RP_HASH_BYTES]; /* that the picks are indexes into */
    rp_picks setup;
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

/* Those picks, or none if the pack is another now. */
const rp_picks *rp_past_picks(const rp_past_match *past, const rp_pack *pack,
                              const rp_picks *picks);

/* Makes a new room the one where they meet. It is never ranked, or two friends could feed each
 * other points. */
void rp_rematch_prepare(rp_past_match *past, rp_room *room);
