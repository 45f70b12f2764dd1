#include "server/progress/ratings.h"

#include "server/progress/contest.h"

#include <time.h>

/* For the deviation of someone who is not playing. */
enum { SECONDS_PER_PERIOD = 24 * 3600 };

#define RATING_COLUMNS "rating, deviation, volatility, strftime('%s', set_at), matches"

static rp_rating read_rating(sqlite3_stmt *row, int first, int64_t now)
{
    rp_glicko then = {sqlite3_column_double(row, first), sqlite3_column_double(row, first + 1),
                      sqlite3_column_double(row, first + 2)};
    int64_t idle_seconds = RP_MAX(now - sqlite3_column_int64(row, first + 3), 0);
    return (rp_rating){
        .glicko = rp_glicko_rest(then, (double)idle_seconds / SECONDS_PER_PERIOD),
        .matches = sqlite3_column_int64(row, first + 4),
    };
}

static rp_rating load(rp_database *database, const char *rules, int64_t account, int64_t now)
{
    sqlite3_stmt *row = RP_SQL(
        database, "SELECT " RATING_COLUMNS " FROM ratings WHERE account_id = ? AND rules = ?",
        RP_SQL_INT(account), RP_SQL_TEXT(rules));
    rp_rating rating = row ? read_rating(row, 0, now) : (rp_rating){.glicko = RP_GLICKO_UNRATED};
    rating.account = account;
    return rating;
}

/* Showing them */

static void write_figures(sqlite3_stmt *row, int first, rp_map *map)
{
    rp_rating rating = read_rating(row, first, time(NULL));
    rp_map_int(map, "rating", rp_glicko_points(rating.glicko.rating));
    rp_map_int(map, "deviation", rp_glicko_points(rating.glicko.deviation));
    rp_map_int(map, "matches", rating.matches);
}

rp_board rp_ratings_board(const char *rules)
{
    static const rp_board_table table = {RP_BOARD_QUERIES("ratings", RATING_COLUMNS),
                                         write_figures};
    return (rp_board){&table, rules};
}

void rp_ratings_write(rp_database *database, const rp_catalog *catalog, int64_t account,
                      rp_buffer *out)
{
    rp_array ratings = rp_array_begin(out);
    RP_EACH_ROW (row, database,
                 "SELECT rules, sort_key, " RATING_COLUMNS
                 " FROM ratings WHERE account_id = ? ORDER BY rules",
                 RP_SQL_INT(account)) {
        const rp_entry *rules = rp_catalog_find(catalog, "rules", rp_column_bytes(row, 0));
        if (!rules) continue;
        rp_board board = rp_ratings_board(rules->id);
        rp_map map = rp_map_begin(rp_array_item(&ratings));
        rp_map_text(&map, "rules", rules->id);
        write_figures(row, 2, &map);
        rp_map_int(&map, "rank", rp_board_rank(database, board, sqlite3_column_int64(row, 1)));
        rp_map_int(&map, "players", rp_board_size(database, board));
        rp_map_end(&map);
    }
    rp_array_end(&ratings);
}

/* Changing them */

static void save(rp_database *database, const rp_finished_match *match,
                 const rp_contestant *contestant)
{
    rp_argument account = RP_SQL_INT(contestant->standing->account);
    rp_glicko after = contestant->after;
    RP_SQL(
        database,
        "INSERT INTO ratings (account_id, rules, rating, deviation, volatility, matches, set_at) "
        "VALUES (?1, ?2, ?3, ?4, ?5, 1, datetime(?6, 'unixepoch')) "
        "ON CONFLICT DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5, "
        "matches = matches + 1, set_at = max(set_at, excluded.set_at)",
        account, RP_SQL_TEXT(match->rules), RP_SQL_REAL(after.rating), RP_SQL_REAL(after.deviation),
        RP_SQL_REAL(after.volatility), RP_SQL_INT(match->ended_at));
    RP_SQL(database,
           "UPDATE match_players SET rating_before = ?, rating_after = ? "
           "WHERE match_id = ? AND account_id = ?",
           RP_SQL_REAL(contestant->before.rating), RP_SQL_REAL(after.rating), RP_SQL_INT(match->id),
           account);
}

static void note(rp_database *database, const char *rules, const rp_contestant *contestant,
                 rp_gain *gain)
{
    gain->rating_rank = rp_board_rank_of(database, rp_ratings_board(rules), gain->account);
    gain->rating_before = contestant->before.rating;
    gain->rating = contestant->after.rating;
    gain->deviation = contestant->after.deviation;
}

void rp_ratings_apply(rp_database *database, const rp_finished_match *match, rp_gains *gains)
{
    rp_contestants contestants = {0};
    RP_EACH (const rp_gain, gain, gains) {
        rp_glicko before = load(database, match->rules, gain->account, match->ended_at).glicko;
        *RP_LIST_ADD(&contestants) = (rp_contestant){gain->standing, before};
    }
    if (rp_contest_rate(&contestants)) {
        RP_EACH (const rp_contestant, contestant, &contestants) save(database, match, contestant);
        /* Only now are the ranks settled. */
        for (size_t i = 0; i < contestants.count; i++)
            note(database, match->rules, &contestants.items[i], &gains->items[i]);
    }
    free(contestants.items);
}

/* Reading them from the loop */

typedef struct {
    rp_job job;
    char *rules;
    rp_ratings_done *done;
    void *context;
    size_t count;
    rp_rating ratings[];
} reading;

static void read_all(rp_job *job, rp_databases *databases)
{
    reading *request = (reading *)job;
    int64_t now = time(NULL);
    for (rp_rating *each = request->ratings; each < request->ratings + request->count; each++)
        *each = load(&databases->main, request->rules, each->account, now);
}

static void free_reading(reading *request)
{
    free(request->rules);
    free(request);
}

static void finish_reading(rp_job *job, bool is_stored)
{
    reading *request = (reading *)job;
    request->done(request->context, is_stored ? request->ratings : NULL, request->count);
    free_reading(request);
}

bool rp_store_read_ratings(rp_store *store, const char *rules, const int64_t *accounts,
                           size_t count, rp_ratings_done *done, void *context)
{
    reading *request = rp_alloc(sizeof *request + count * sizeof *request->ratings);
    *request = (reading){
        {.run = read_all, .done = finish_reading}, rp_strdup(rules), done, context, count};
    for (size_t i = 0; i < count; i++) request->ratings[i].account = accounts[i];
    if (rp_store_submit(store, &request->job)) return true;
    free_reading(request);
    return false;
}
