/* Characters as they are stored. All of this runs on the store's thread, the one writer, so nothing
 * can come between a check and the change that follows it. */
#pragma once

#include "proto/write.h"
#include "server/game/common/character.h"
#include "server/store/database.h"
#include "server/store/gains.h"

/* First gives it whatever the pack starts characters with that it has never had. NULL if there is
 * no such account. Release it with free(). */
rp_character *rp_character_load(rp_database *database, const rp_catalog *catalog, int64_t account);
/* Adds the keys by which its player is told of it. */
void rp_character_describe(rp_database *database, int64_t account, const rp_character *character,
                           rp_map *map);

int64_t rp_possession_count(rp_database *database, int64_t account, const char *goods);
/* Notes the change in the gain. The count must not go below 0. */
void rp_possession_change(rp_database *database, const char *goods, int64_t change, rp_gain *gain);
void rp_possession_equip(rp_database *database, int64_t account, const rp_goods *goods,
                         bool is_equipped);

/* Applies what a match did with the goods of the gain's account, or as much as still stands. */
void rp_dealings_settle(rp_database *database, const rp_finished_match *match, rp_gain *gain);
