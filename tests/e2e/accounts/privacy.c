#include "tests/e2e/accounts/players.h"

#include <sqlite3.h>

E2E_SUITE(privacy);

#define DELETE "{'type': 'delete_account', 'password': '" PASSWORD "'}"
#define TABLES_OF_ACCOUNTS                                                                         \
    "SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c "                       \
    "WHERE t.type = 'table' AND c.name = 'account_id'"
#define SECRETS_OF_FIRST                                                                           \
    "SELECT (SELECT count(*) FROM tokens WHERE account_id = 1) + "                                 \
    "(SELECT count(*) FROM passwords WHERE account_id = 1)"

/* A table that the server has never heard of, with `count` rows for each of two accounts. */
static void add_diary(int count, const char *entry)
{
    tamper("riposte",
           formatted("CREATE TABLE \"dear \"\"diary\" (account_id, day, entry);"
                     "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT %d) "
                     "INSERT INTO \"dear \"\"diary\" SELECT 1 + i %% 2, i / 2, %s FROM n",
                     2 * count, entry));
}

static void seat_together(peer *const *players, size_t count)
{
    json_t *room = ASK(players[0], "{'type': 'create', 'rules': 'scuffle'}");
    for (size_t i = 0; i < count; i++) {
        json_t *ticket =
            i ? ASK(players[i], "{'type': 'join', 'room': %lld}", int_at(room, "room")) : room;
        ASSERT_DONE(peer_sit(players[i], ticket));
    }
    peer_await(players[count - 1], "update");
}

static void leave(peer *player)
{
    ASSERT_DONE(ASK(player, "{'type': 'leave'}"));
}

static long long rows_of(const server *host, long long account)
{
    long long rows =
        tamper("riposte", formatted("SELECT count(*) FROM accounts WHERE id = %lld", account));
    size_t i;
    json_t *table;
    json_t *tables = SQL(
        host, "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%%account_id%%'");
    json_array_foreach (tables, i, table) {
        char *sql = sqlite3_mprintf("SELECT count(*) FROM \"%w\" WHERE account_id = %lld",
                                    text_at(table, "name"), account);
        rows += tamper("riposte", keep(sql, sqlite3_free));
    }
    return rows;
}

/* Or an export or a deletion would read the whole table while matches wait to be stored. */
Test(privacy, every_table_of_accounts_can_be_searched_by_account)
{
    cheap_server();
    cr_assert_gt(tamper("riposte", "SELECT count(*) FROM (" TABLES_OF_ACCOUNTS ")"), 2);
    cr_assert_eq(
        tamper("riposte",
               "SELECT count(*) FROM (" TABLES_OF_ACCOUNTS " AND NOT (c.pk = 1 OR EXISTS ("
               "SELECT 1 FROM pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS k "
               "WHERE k.seqno = 0 AND k.name = c.name)))"),
        0);
}

Test(privacy, an_export_has_the_accounts_own_rows_of_every_table_and_no_secret)
{
    server *host = cheap_server();
    peer *ada = named_player(host, "Ada");
    named_player(host, "Bo");
    add_diary(4, "CASE i / 2 WHEN 0 THEN 'ë' WHEN 1 THEN 0.5 WHEN 2 THEN x'ff' END");
    json_t *page = ASK(ada, "{'type': 'export_account'}");
    ASSERT_MATCHES(page,
                   "{'tables': {'accounts': [{'id': 1, 'name': 'Ada'}], 'match_players': []}}");
    ASSERT_MATCHES(json_object_get(json_object_get(page, "tables"), "dear \"diary"),
                   "[{'account_id': 1, 'entry': 'ë'}, {'entry': 0.5}, {'entry': {'$binary': "
                   "'ff'}}, {'entry': null}]");
    cr_assert_null(json_object_get(page, "next"));
    cr_assert_null(strstr(value_dump(page), "argon2"));
}

/* Returns the number of pages. */
static int read_whole_diary(int rows, const char *entry)
{
    server *host = cheap_server();
    peer *player = peer_guest(host, TCP);
    add_diary(rows, entry);
    int pages = 0, day = 0;
    for (long long after = 0; after || !pages; pages++) {
        json_t *page = ASK(player, "{'type': 'export_account', 'after': %lld}", after);
        size_t i;
        json_t *row;
        json_array_foreach (json_object_get(json_object_get(page, "tables"), "dear \"diary"), i,
                            row)
            REQUIRE(int_at(row, "day") == day++, "a row is missing or repeated");
        after = json_integer_value(json_object_get(page, "next"));
    }
    cr_assert_eq(day, rows);
    server_stop(host, SIGTERM);
    ASSERT_SUCCEEDS(RUN("/bin/rm", "-r", "data"));
    return pages;
}

Test(privacy, a_long_export_comes_in_pages)
{
    /* The account's own row is the thousandth. */
    cr_assert_eq(read_whole_diary(999, "0"), 1);
    cr_assert_eq(read_whole_diary(1000, "0"), 2);
    cr_assert_eq(read_whole_diary(7, "zeroblob(100000)"), 3);
    /* A page ends with the row that fills it. The rest of this one is under 1 KiB. */
    cr_assert_eq(read_whole_diary(2, "zeroblob(255 * 1024)"), 1);
    cr_assert_eq(read_whole_diary(2, "zeroblob(256 * 1024)"), 2);
}

Test(privacy, deletion_takes_the_password_and_leaves_nothing_but_frees_the_name_and_not_the_id)
{
    server *host = cheap_server();
    peer *ada = named_player(host, "Ada");
    peer *twin = by_password(host, "Ada", PASSWORD);
    peer *guest = peer_guest(host, TCP);
    add_diary(3, "0");
    ASSERT_REFUSED(ASK(ada, "{'type': 'delete_account'}"), "bad_field");
    ASSERT_REFUSED(ASK(ada, "{'type': 'delete_account', 'password': 'a wrong guess'}"),
                   "bad_login");
    cr_assert_eq(rows_of(host, 1), 4);

    ASSERT_DONE(ASK(ada, DELETE));
    ASSERT_REFUSED(peer_last_words(ada), "logged_out");
    ASSERT_REFUSED(peer_last_words(twin), "logged_out");
    cr_assert_eq(rows_of(host, 1), 0);
    cr_assert_eq(rows_of(host, 2), 4);
    cr_assert_eq(tamper("secrets", SECRETS_OF_FIRST), 0);
    ASSERT_REFUSED(by_token_of(host, ada)->login, "bad_token");
    ASSERT_REFUSED(by_password(host, "Ada", PASSWORD)->login, "bad_login");

    ASSERT_DONE(ASK(guest, "{'type': 'delete_account'}"));
    server_kill(host);
    ASSERT_MATCHES(named_player(cheap_server(), "Ada")->login, "{'account': 3}");
}

Test(privacy, the_deleted_stay_in_others_matches_without_a_name)
{
    server *host = cheap_server();
    peer *players[] = {named_player(host, "Ada"), named_player(host, "Bo"), peer_guest(host, TCP)};
    seat_together(players, RP_COUNT(players));
    for (size_t i = 0; i < RP_COUNT(players); i++) leave(players[i]);
    WAIT_UNTIL(tamper("riposte", "SELECT count(*) FROM match_players") == 3);
    const char *figures =
        "SELECT side, outcome, score, damage_taken FROM match_players ORDER BY side";
    json_t *before = SQL(host, "%s", figures);

    for (int i = 0; i < 2; i++) {
        ASSERT_DONE(ASK(players[i], DELETE));
        cr_assert_eq(rows_of(host, i + 1), 0);
    }
    cr_assert(json_equal(SQL(host, "%s", figures), before));
    json_t *match = ASK(players[2], "{'type': 'match', 'match': %lld}",
                        tamper("riposte", "SELECT id FROM matches"));
    ASSERT_MATCHES(match, "{'match': {'players': [{}, {}, {}]}}");
    cr_assert_null(strstr(value_dump(match), "Ada"));
}

Test(privacy, a_result_that_comes_after_a_deletion_brings_nothing_back)
{
    server *host = cheap_server();
    peer *players[] = {named_player(host, "Ada"), peer_guest(host, TCP)};
    seat_together(players, RP_COUNT(players));
    leave(players[0]);
    ASSERT_DONE(ASK(players[0], DELETE));
    leave(players[1]);
    WAIT_UNTIL(tamper("riposte", "SELECT count(*) FROM matches") == 1);
    cr_assert_eq(rows_of(host, 1), 0);
    cr_assert_gt(rows_of(host, 2), 1);
}

Test(privacy, a_deletion_cut_off_between_the_two_files_holds_and_is_finished_at_the_next_start)
{
    server *host = cheap_server();
    peer *ada = named_player(host, "Ada");
    tamper("secrets",
           "CREATE TRIGGER cut BEFORE DELETE ON passwords BEGIN SELECT RAISE(ABORT, 'cut'); END");
    ASSERT_DONE(ASK(ada, DELETE));
    ASSERT_REFUSED(peer_last_words(ada), "logged_out");
    cr_assert_eq(tamper("secrets", SECRETS_OF_FIRST), 2);
    ASSERT_REFUSED(by_token_of(host, ada)->login, "bad_token");
    server_kill(host);
    tamper("secrets", "DROP TRIGGER cut");

    cheap_server();
    WAIT_UNTIL(tamper("riposte", "SELECT count(*) FROM unfinished_deletions") == 0);
    cr_assert_eq(tamper("secrets", SECRETS_OF_FIRST), 0);
}
