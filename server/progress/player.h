/* A player, as profiles, leaderboards and matches show one. */
#pragma once

#include "proto/write.h"
#include "server/store/database.h"

static inline bool rp_player_exists(rp_database *database, int64_t account)
{
    return RP_SQL(database, "SELECT 1 FROM accounts WHERE id = ?", RP_SQL_INT(account)) != NULL;
}

enum { RP_PLAYER_COLUMNS = 3 };

/* From three columns: the account's id, name and costume. The AI and the deleted have only an id.
 */
static inline void rp_player_write(sqlite3_stmt *row, int first, rp_map *map)
{
    const char *name = rp_column_text(row, first + 1);
    const char *costume = rp_column_text(row, first + 2);
    rp_map_int(map, "account", sqlite3_column_int64(row, first));
    if (name[0]) rp_map_text(map, "name", name);
    if (costume[0]) rp_map_text(map, "costume", costume);
}
