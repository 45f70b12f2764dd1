/* Leaderboards. A page, or a rank, costs the same however many players there are and wherever they
 * stand; schema/riposte/004_progress.sql says how. */
#pragma once

#include "proto/write.h"
#include "server/store/database.h"

/* A table whose rows stand on boards. */
typedef struct {
    const char *find_place, *list_above, *list_from;
    /* Adds what is particular to the table, from the row's columns from `first` on. */
    void (*write_figures)(sqlite3_stmt *row, int first, rp_map *entry);
} rp_board_table;

/* Those three queries. The `+` keeps SQLite from walking a whole board to find one account. */
#define RP_BOARD_QUERIES(table, figures)                                                           \
    "SELECT sort_key, set_at, account_id FROM " table " WHERE +board = ? AND account_id = ?",      \
        "SELECT sort_key, set_at, account_id FROM " table                                          \
        " WHERE board = ? AND (sort_key, set_at, account_id) < (?, ?, ?) "                         \
        "ORDER BY sort_key DESC, set_at DESC, account_id DESC LIMIT ?",                            \
        "SELECT sort_key, account_id, name, costume, " figures " FROM " table                      \
        " CROSS JOIN accounts ON id = account_id "                                                 \
        "WHERE board = ? AND (sort_key, set_at, account_id) >= (?, ?, ?) "                         \
        "ORDER BY sort_key, set_at, account_id LIMIT ?"

typedef struct {
    const rp_board_table *table;
    const char *name; /* as in the table's `board` column */
} rp_board;

int64_t rp_board_size(rp_database *database, rp_board board);
/* One more than the number of players with a better key. */
int64_t rp_board_rank(rp_database *database, rp_board board, int64_t sort_key);
/* 0 if the account is not on the board. */
int64_t rp_board_rank_of(rp_database *database, rp_board board, int64_t account);

typedef enum { RP_PAGE_TOP, RP_PAGE_AROUND, RP_PAGE_AFTER } rp_page_start;

typedef struct {
    rp_page_start start;
    int64_t account; /* that it is around or after; the page is empty if that is not on the board */
    size_t limit;
} rp_board_page;

/* Adds `players`, `entries`, `more` and, if the asker is on the board, `own`. */
void rp_board_write(rp_database *database, rp_board board, rp_board_page page, int64_t asker,
                    rp_map *reply);
