/* Each account's best solution of each puzzle. */
#pragma once

#include "proto/requests.h"
#include "server/progress/boards.h"
#include "server/store/matches.h"

/* What a record is of. Its text is borrowed. */
typedef struct {
    const char *level, *version, *difficulty;
    int32_t hunters;
} rp_challenge;

/* The match has a feat. */
rp_challenge rp_challenge_of(const rp_finished_match *match);

/* Whether the account has solved the level in any way, under this id or in this version. */
bool rp_records_has_level(rp_database *database, int64_t account, const rp_challenge *challenge);

/* Keeps the match's feat unless the account has done as well. Returns the new record's rank, or 0.
 */
int64_t rp_records_submit(rp_database *database, int64_t account, const rp_finished_match *match);

/* Adds `solved`, which outlasts an edit of the level, and `best`, which does not. */
void rp_records_write_best(rp_database *database, int64_t account, const rp_challenge *challenge,
                           rp_map *map);

/* As rp_board_write, and adds the asker's own `solution` if they have one. */
void rp_records_write_board(rp_database *database, const rp_challenge *challenge,
                            rp_board_page page, int64_t asker, rp_map *reply);
