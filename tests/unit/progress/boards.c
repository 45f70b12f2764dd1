/* Leaderboards, against what SQLite's own rank() makes of the same rows. */
#include "server/progress/ratings.h"
#include "server/progress/records.h"
#include "tests/support/decode.h"
#include "tests/support/seeds.h"
#include "tests/unit/progress/ledger.h"

#include <inttypes.h>

LEDGER_SUITE(boards);

static const rp_challenge challenge = {"vermin", "v1", "normal", 1};

static const rp_object *ask(bool of_records, rp_board_page page, int64_t asker)
{
    static rp_buffer out;
    rp_map reply = rp_message_begin(&out, "reply", 0);
    if (of_records)
        rp_records_write_board(&ledger.database, &challenge, page, asker, &reply);
    else
        rp_board_write(&ledger.database, rp_ratings_board("brawl"), page, asker, &reply);
    return decode(rp_message_end(&reply));
}

static int64_t int_of(const rp_object *map, const char *key)
{
    return rp_object_int_or(rp_object_get(map, key), 0);
}

/* As ledger_sql gives them. */
static const char *ranks_and_accounts(const rp_object *reply)
{
    const rp_object *entries = rp_object_get(reply, "entries");
    const char *text = "";
    for (size_t i = 0; i < rp_object_count(entries); i++)
        text = format_text("%s%s%" PRId64 " %" PRId64, text, i ? "; " : "",
                           int_of(rp_object_at(entries, i), "rank"),
                           int_of(rp_object_at(entries, i), "account"));
    return text;
}

/* Both crowded, so that there are ties, and spread over every tier of the counts. */
static int some_amount(unsigned *state, int most)
{
    return rand_r(state) % (rand_r(state) % 2 ? 3 : most);
}

static void add_change(rp_buffer *sql, unsigned *state)
{
    int account = 1 + rand_r(state) % 80;
    int kind = rand_r(state) % 5;
    if (kind == 0) {
        rp_buffer_printf(sql,
                         "DELETE FROM ratings WHERE account_id = %d; "
                         "DELETE FROM records WHERE account_id = %d;",
                         account, account);
        return;
    }
    bool is_elsewhere = kind == 1;
    int moves = 1 + some_amount(state, 40000);
    int undos = some_amount(state, 100000);
    int rating = some_amount(state, 9999);
    int day = 1 + rand_r(state) % 3;
    rp_buffer_printf(sql,
                     "INSERT INTO ratings VALUES (%d, '%s', %d.%d, 80, 0.06, 1, '2024-01-0%d') "
                     "ON CONFLICT DO UPDATE SET rating = excluded.rating;"
                     "INSERT INTO records VALUES (%d, 'v1', 'normal', %d, 'vermin', %d, %d, 1, "
                     "'2024-01-0%d', x'52') "
                     "ON CONFLICT DO UPDATE SET moves = excluded.moves, undos = excluded.undos;",
                     account, is_elsewhere ? "teams" : "brawl", rating, undos % 10, day, account,
                     1 + is_elsewhere, moves, undos, day);
}

static const char *from_plain_ranking(bool of_records, const char *query)
{
    const char *order = of_records ? "moves, undos" : "round(rating) DESC";
    return ledger_sql(format_text(
        "WITH plain AS (SELECT account_id, rank() OVER (ORDER BY %s) AS rank, "
        "row_number() OVER (ORDER BY %s, set_at, account_id) AS line FROM %s) %s",
        order, order, of_records ? "records WHERE hunters = 1" : "ratings WHERE rules = 'brawl'",
        query));
}

static bool agrees(bool of_records, rp_board_page page, const char *first_line)
{
    const char *wanted = from_plain_ranking(
        of_records, format_text("SELECT rank, account_id FROM plain WHERE line >= (%s) "
                                "ORDER BY line LIMIT %zu",
                                first_line, page.limit));
    const char *summary = from_plain_ranking(
        of_records,
        format_text("SELECT count(*), coalesce(count(*) >= (%s) + %zu, 0), "
                    "coalesce(max(iif(account_id = %" PRId64 ", rank, 0)), 0) FROM plain",
                    first_line, page.limit, page.account));
    const rp_object *reply = ask(of_records, page, page.account);
    return strcmp(ranks_and_accounts(reply), wanted) == 0 &&
           strcmp(format_text("%" PRId64 " %d %" PRId64, int_of(reply, "players"),
                              rp_object_get(reply, "more")->via.boolean,
                              int_of(rp_object_get(reply, "own"), "rank")),
                  summary) == 0;
}

Test(boards, every_page_and_rank_is_right_after_any_additions_changes_and_deletions)
{
    FOR_SEEDS (5) {
        unsigned state = seed;
        rp_buffer sql = {0};
        rp_buffer_printf(&sql, "BEGIN; DELETE FROM ratings; DELETE FROM records;");
        for (int change = 0; change < 200; change++) add_change(&sql, &state);
        rp_buffer_printf(&sql, "COMMIT");
        ledger_sql((const char *)sql.data);
        rp_buffer_free(&sql);

        for (int round = 0; round < 12; round++) {
            bool of_records = round % 2;
            int64_t account = 1 + rand_r(&state) % 80;
            size_t limit = 1 + (size_t)rand_r(&state) % 70;
            const char *its = format_text("FROM plain WHERE account_id = %" PRId64, account);
            HOLDS(agrees(of_records, (rp_board_page){RP_PAGE_TOP, account, limit}, "1"));
            HOLDS(agrees(of_records, (rp_board_page){RP_PAGE_AFTER, account, limit},
                         format_text("SELECT line + 1 %s", its)));
            HOLDS(agrees(of_records, (rp_board_page){RP_PAGE_AROUND, account, limit},
                         format_text("SELECT max(line - %zu, 1) %s", limit / 2, its)));
        }
    }
    ledger_sql("DELETE FROM ratings; DELETE FROM records");
    EXPECT_TEXT(ledger_sql("SELECT * FROM rank_counts"), "");
}

/* The work that SQLite does, which unlike time is the same on any machine. */
static int steps_around(bool of_records, int64_t account)
{
    int steps = 0;
    ask(of_records, (rp_board_page){RP_PAGE_AROUND, account, 10}, account);
    for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(ledger.database.handle, each));)
        steps += sqlite3_stmt_status(each, SQLITE_STMTSTATUS_VM_STEP, true);
    return steps;
}

Test(boards, a_page_does_not_walk_the_board_even_when_everyone_is_tied)
{
    enum { PLAYERS = 5000 };
    ledger_sql(format_text(
        "WITH ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT %d) "
        "INSERT INTO ratings SELECT id, 'brawl', 1500, 80, 0.06, 1, '2024-01-01' FROM ids;"
        "INSERT INTO records SELECT account_id, 'v1', 'normal', 1, 'vermin', 9, 0, 1, set_at, "
        "x'52' FROM ratings;"
        "INSERT OR IGNORE INTO accounts (id, name, is_guest, created_at, last_login_at) "
        "SELECT account_id, 'P', 1, set_at, set_at FROM ratings",
        PLAYERS));
    cr_assert_lt(steps_around(false, PLAYERS / 2), PLAYERS / 2);
    cr_assert_lt(steps_around(true, PLAYERS / 2), PLAYERS / 2);
}
