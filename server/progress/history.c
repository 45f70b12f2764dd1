#include "server/progress/history.h"

#include "server/progress/glicko.h"
#include "server/progress/player.h"

#include <inttypes.h>

/* An endless room can have had any number of players. */
enum { PLAYERS_IN_PAGE_MAX = 16, PLAYERS_IN_MATCH_MAX = 1024 };

/* Each column from `first` on that is not NULL, under its own name. A real is a rating. */
static void write_columns(sqlite3_stmt *row, int first, rp_map *map)
{
    for (int column = first; column < sqlite3_column_count(row); column++) {
        const char *name = sqlite3_column_name(row, column);
        int type = sqlite3_column_type(row, column);
        if (type == SQLITE_TEXT)
            rp_map_text(map, name, rp_column_text(row, column));
        else if (type == SQLITE_FLOAT)
            rp_map_int(map, name, rp_glicko_points(sqlite3_column_double(row, column)));
        else if (type == SQLITE_INTEGER)
            rp_map_int(map, name, sqlite3_column_int64(row, column));
    }
}

/* The best scorers, and `subject` too wherever they stand. */
static void write_players(rp_database *database, int64_t match, int64_t subject, int limit,
                          rp_buffer *out)
{
    rp_array players = rp_array_begin(out);
    RP_EACH_ROW (row, database,
                 "SELECT account_id, name, costume, left_early, side, outcome, score, kills, "
                 "deaths, damage_dealt, damage_taken, longest_combo, criticals, reflections, "
                 "rating_before, rating_after "
                 "FROM (SELECT * FROM match_players WHERE match_id = ? "
                 "ORDER BY account_id = ? DESC, score DESC, account_id LIMIT ?) "
                 "LEFT JOIN accounts ON id = account_id ORDER BY score DESC, account_id",
                 RP_SQL_INT(match), RP_SQL_INT(subject), RP_SQL_INT(limit)) {
        rp_map player = rp_map_begin(rp_array_item(&players));
        rp_player_write(row, 0, &player);
        rp_map_bool(&player, "left_early", sqlite3_column_int(row, RP_PLAYER_COLUMNS));
        write_columns(row, RP_PLAYER_COLUMNS + 1, &player);
        rp_map_end(&player);
    }
    rp_array_end(&players);
}

static bool write_match(rp_database *database, int64_t id, int64_t subject, int players_max,
                        rp_buffer *out)
{
    sqlite3_stmt *row =
        RP_SQL(database,
               "SELECT is_practice, is_ranked, is_recorded, id, mode, rules, map, ticks, ending, "
               "winning_side, difficulty, moves, undos, players AS player_count, "
               "CAST(strftime('%s', started_at) AS INTEGER) AS started_at, "
               "CAST(strftime('%s', ended_at) AS INTEGER) AS ended_at FROM matches WHERE id = ?",
               RP_SQL_INT(id));
    if (!row) return false;
    rp_map match = rp_map_begin(out);
    rp_map_bool(&match, "practice", sqlite3_column_int(row, 0));
    rp_map_bool(&match, "ranked", sqlite3_column_int(row, 1));
    write_columns(row, 3, &match);
    rp_map_bool(&match, "recorded", sqlite3_column_int(row, 2));
    write_players(database, id, subject, players_max, rp_map_key(&match, "players"));
    rp_map_end(&match);
    return true;
}

bool rp_history_write(rp_database *database, rp_history_page page, rp_map *reply,
                      rp_refusal *refusal)
{
    if (!rp_player_exists(database, page.account))
        return RP_REFUSE(refusal, RP_NOT_FOUND, "there is no account %" PRId64, page.account);
    const char *ended_at = "the end of time"; /* letters sort after digits */
    if (page.before) {
        sqlite3_stmt *last =
            RP_SQL(database, "SELECT ended_at FROM matches WHERE id = ?", RP_SQL_INT(page.before));
        if (!last)
            return RP_REFUSE(refusal, RP_NOT_FOUND, "there is no finished match %" PRId64,
                             page.before);
        ended_at = rp_column_text(last, 0);
    }

    rp_array matches = rp_array_begin(rp_map_key(reply, "matches"));
    sqlite3_stmt *row =
        RP_SQL(database,
               "SELECT match_id FROM match_players "
               "WHERE account_id = ? AND (ended_at, match_id) < (?, ?) "
               "ORDER BY ended_at DESC, match_id DESC",
               RP_SQL_INT(page.account), RP_SQL_TEXT(ended_at), RP_SQL_INT(page.before));
    for (; row && matches.count < page.limit; row = rp_database_next(database, row))
        write_match(database, sqlite3_column_int64(row, 0), page.account, PLAYERS_IN_PAGE_MAX,
                    rp_array_item(&matches));
    rp_array_end(&matches);
    rp_map_bool(reply, "more", row != NULL);
    return true;
}

bool rp_history_write_match(rp_database *database, int64_t match, int64_t asker, rp_map *reply,
                            rp_refusal *refusal)
{
    return write_match(database, match, asker, PLAYERS_IN_MATCH_MAX, rp_map_key(reply, "match")) ||
           RP_REFUSE(refusal, RP_NOT_FOUND, "there is no finished match %" PRId64, match);
}
