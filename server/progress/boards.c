#include "server/progress/boards.h"

#include "server/progress/player.h"

#include <stdio.h>

enum { COLUMN_SORT_KEY, COLUMN_PLAYER, COLUMN_FIGURES = COLUMN_PLAYER + RP_PLAYER_COLUMNS };

/* Where a row stands in its board's order. Zeroed, it is before them all. */
typedef struct {
    int64_t sort_key;
    char set_at[sizeof "YYYY-MM-DD HH:MM:SS"];
    int64_t account;
} place;

static void read_place(sqlite3_stmt *row, place *at)
{
    at->sort_key = sqlite3_column_int64(row, 0);
    snprintf(at->set_at, sizeof at->set_at, "%s", rp_column_text(row, 1));
    at->account = sqlite3_column_int64(row, 2);
}

static bool find_place(rp_database *database, rp_board board, int64_t account, place *at)
{
    const rp_argument arguments[] = {RP_SQL_TEXT(board.name), RP_SQL_INT(account), {0}};
    sqlite3_stmt *row = rp_database_run(database, board.table->find_place, arguments);
    if (row) read_place(row, at);
    return row != NULL;
}

static sqlite3_stmt *list(rp_database *database, const char *query, rp_board board, const place *at,
                          size_t limit)
{
    const rp_argument arguments[] = {RP_SQL_TEXT(board.name), RP_SQL_INT(at->sort_key),
                                     RP_SQL_TEXT(at->set_at), RP_SQL_INT(at->account),
                                     RP_SQL_INT(limit),       {0}};
    return rp_database_run(database, query, arguments);
}

static int64_t count_better(rp_database *database, rp_board board, int64_t sort_key)
{
    sqlite3_stmt *row =
        RP_SQL(database,
               "SELECT sum(players) FROM rank_tiers AS tier CROSS JOIN rank_counts USING (shift) "
               "WHERE board = ?1 AND bucket >= ?2 >> parent_shift << parent_shift >> tier.shift "
               "AND bucket < ?2 >> tier.shift",
               RP_SQL_TEXT(board.name), RP_SQL_INT(sort_key));
    return row ? sqlite3_column_int64(row, 0) : 0;
}

int64_t rp_board_size(rp_database *database, rp_board board)
{
    static const int64_t worse_than_any = INT64_C(1) << 62;
    return count_better(database, board, worse_than_any);
}

int64_t rp_board_rank(rp_database *database, rp_board board, int64_t sort_key)
{
    return count_better(database, board, sort_key) + 1;
}

int64_t rp_board_rank_of(rp_database *database, rp_board board, int64_t account)
{
    place at;
    return find_place(database, board, account, &at) ? rp_board_rank(database, board, at.sort_key)
                                                     : 0;
}

static void write_entry(rp_board board, sqlite3_stmt *row, int64_t rank, rp_buffer *out)
{
    rp_map entry = rp_map_begin(out);
    rp_map_int(&entry, "rank", rank);
    rp_player_write(row, COLUMN_PLAYER, &entry);
    board.table->write_figures(row, COLUMN_FIGURES, &entry);
    rp_map_end(&entry);
}

/* Returns whether more follow. The first run of equal keys may have begun above the page, so its
 * rank and the next one's are looked up; after that, each follows from the run before it. */
static bool write_entries(rp_database *database, rp_board board, const place *from, size_t limit,
                          rp_array *entries)
{
    int runs = 0;
    int64_t run_key = -1;
    int64_t run_length = 0;
    int64_t rank = 0;
    sqlite3_stmt *row = list(database, board.table->list_from, board, from, limit + 1);
    for (; row && entries->count < limit; row = rp_database_next(database, row)) {
        int64_t key = sqlite3_column_int64(row, COLUMN_SORT_KEY);
        if (key != run_key) {
            rank = ++runs <= 2 ? rp_board_rank(database, board, key) : rank + run_length;
            run_key = key;
            run_length = 0;
        }
        run_length++;
        write_entry(board, row, rank, rp_array_item(entries));
    }
    return row != NULL;
}

static bool find_start(rp_database *database, rp_board board, rp_board_page page, place *start)
{
    *start = (place){0};
    if (page.start == RP_PAGE_TOP) return true;
    if (!find_place(database, board, page.account, start)) return false;
    if (page.start == RP_PAGE_AFTER) {
        start->account++;
        return true;
    }
    for (sqlite3_stmt *row = list(database, board.table->list_above, board, start, page.limit / 2);
         row; row = rp_database_next(database, row))
        read_place(row, start);
    return true;
}

void rp_board_write(rp_database *database, rp_board board, rp_board_page page, int64_t asker,
                    rp_map *reply)
{
    rp_map_int(reply, "players", rp_board_size(database, board));

    place at;
    rp_array entries = rp_array_begin(rp_map_key(reply, "entries"));
    bool has_more = find_start(database, board, page, &at) &&
                    write_entries(database, board, &at, page.limit, &entries);
    rp_array_end(&entries);
    rp_map_bool(reply, "more", has_more);

    if (!find_place(database, board, asker, &at)) return;
    int64_t rank = rp_board_rank(database, board, at.sort_key);
    sqlite3_stmt *own = list(database, board.table->list_from, board, &at, 1);
    if (own) write_entry(board, own, rank, rp_map_key(reply, "own"));
}
