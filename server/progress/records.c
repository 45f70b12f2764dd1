#include "server/progress/records.h"

#include <stdio.h>

#define IS_OF_CHALLENGE "account_id = ? AND version = ? AND difficulty = ? AND hunters = ?"
#define CHALLENGE_ARGUMENTS(account, challenge)                                                    \
    RP_SQL_INT(account), RP_SQL_TEXT((challenge)->version), RP_SQL_TEXT((challenge)->difficulty),  \
        RP_SQL_INT((challenge)->hunters)

#define RECORD_COLUMNS "moves, undos, strftime('%s', set_at), match_id"

typedef struct {
    char text[RP_FEAT_VERSION_SIZE + RP_NAME_BYTES_MAX + 16];
} board_name;

static void write_figures(sqlite3_stmt *row, int first, rp_map *map)
{
    static const char *const keys[] = {"moves", "undos", "set_at", "match"};
    for (size_t i = 0; i < RP_COUNT(keys); i++)
        rp_map_int(map, keys[i], sqlite3_column_int64(row, first + (int)i));
}

static rp_board board_of(const rp_challenge *challenge, board_name *name)
{
    static const rp_board_table table = {RP_BOARD_QUERIES("records", RECORD_COLUMNS),
                                         write_figures};
    snprintf(name->text, sizeof name->text, "%s/%s/%d", challenge->version, challenge->difficulty,
             challenge->hunters);
    return (rp_board){&table, name->text};
}

rp_challenge rp_challenge_of(const rp_finished_match *match)
{
    const rp_result *result = match->result;
    return (rp_challenge){result->map, result->feat.version, result->feat.difficulty,
                          (int32_t)result->standings.count};
}

bool rp_records_has_level(rp_database *database, int64_t account, const rp_challenge *challenge)
{
    return RP_SQL(database,
                  "SELECT 1 FROM records WHERE account_id = ?1 AND level = ?2 UNION ALL "
                  "SELECT 1 FROM records WHERE account_id = ?1 AND version = ?3",
                  RP_SQL_INT(account), RP_SQL_TEXT(challenge->level),
                  RP_SQL_TEXT(challenge->version)) != NULL;
}

int64_t rp_records_submit(rp_database *database, int64_t account, const rp_finished_match *match)
{
    rp_challenge challenge = rp_challenge_of(match);
    const rp_feat *feat = &match->result->feat;
    if (RP_SQL(database,
               "SELECT 1 FROM records WHERE " IS_OF_CHALLENGE " AND (moves, undos) <= (?, ?)",
               CHALLENGE_ARGUMENTS(account, &challenge), RP_SQL_INT(feat->moves),
               RP_SQL_INT(feat->undos)))
        return 0;

    /* Not REPLACE, whose deletion would pass the triggers by. */
    RP_SQL(database, "DELETE FROM records WHERE " IS_OF_CHALLENGE,
           CHALLENGE_ARGUMENTS(account, &challenge));
    RP_SQL(database,
           "INSERT INTO records (account_id, version, difficulty, hunters, level, moves, undos, "
           "match_id, set_at, solution) "
           "VALUES (?, ?, ?, ?, ?, ?, ?, ?, datetime(?, 'unixepoch'), ?)",
           CHALLENGE_ARGUMENTS(account, &challenge), RP_SQL_TEXT(challenge.level),
           RP_SQL_INT(feat->moves), RP_SQL_INT(feat->undos), RP_SQL_INT(match->id),
           RP_SQL_INT(match->ended_at), RP_SQL_BLOB(feat->solution.data, feat->solution.size));
    return rp_board_rank_of(database, board_of(&challenge, &(board_name){{0}}), account);
}

void rp_records_write_best(rp_database *database, int64_t account, const rp_challenge *challenge,
                           rp_map *map)
{
    sqlite3_stmt *row =
        RP_SQL(database, "SELECT " RECORD_COLUMNS " FROM records WHERE " IS_OF_CHALLENGE,
               CHALLENGE_ARGUMENTS(account, challenge));
    if (row) {
        rp_map best = rp_map_begin(rp_map_key(map, "best"));
        write_figures(row, 0, &best);
        rp_map_end(&best);
    } else {
        row = RP_SQL(database,
                     "SELECT 1 FROM records "
                     "WHERE account_id = ? AND level = ? AND difficulty = ? AND hunters = ?",
                     RP_SQL_INT(account), RP_SQL_TEXT(challenge->level),
                     RP_SQL_TEXT(challenge->difficulty), RP_SQL_INT(challenge->hunters));
    }
    rp_map_bool(map, "solved", row != NULL);
}

void rp_records_write_board(rp_database *database, const rp_challenge *challenge,
                            rp_board_page page, int64_t asker, rp_map *reply)
{
    rp_board_write(database, board_of(challenge, &(board_name){{0}}), page, asker, reply);
    sqlite3_stmt *row = RP_SQL(database, "SELECT solution FROM records WHERE " IS_OF_CHALLENGE,
                               CHALLENGE_ARGUMENTS(asker, challenge));
    if (row) rp_write_string(rp_map_key(reply, "solution"), rp_column_bytes(row, 0));
}
