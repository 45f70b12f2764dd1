#include "base/memory.h"
#include "tests/e2e/console/staff.h"

#include <unistd.h>

E2E_SUITE(admin);

Test(admin, status_and_rooms_show_what_is_being_played)
{
    server *host = server_start();
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms"), "[]");
    peer_player(host, TCP, "pair");
    peer_await(peer_player(host, WS, "pair"), "update");

    ASSERT_MATCHES(ADMIN_JSON(host, "status"),
                   "{'version': '%s', 'health': 'ok', 'address': '%s', 'key': '%s', "
                   "'pack': 'small', 'players': 2, 'rooms': 1}",
                   RP_VERSION, host->at, host->key);
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms"),
                   "[{'mode': 'arena', 'rules': 'pair', 'stage': 'playing', 'players': 2}]");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(ADMIN(host, "status")), host->at);
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(ADMIN(host, "rooms")), "pair   playing");
}

Test(admin, sql_prints_a_table_or_json_with_every_type)
{
    server *host = server_start();
    cr_assert_str_eq(ASSERT_SUCCEEDS(ADMIN(
                         host, "sql", "SELECT 'é' AS name, 5 AS n UNION SELECT 'long one', 100")),
                     "name        n\n"
                     "--------  ---\n"
                     "long one  100\n"
                     "é           5\n"
                     "(2 rows)\n");
    ASSERT_MATCHES(
        SQL(host, "SELECT -1 AS i, 0.5 AS f, '' AS t, NULL AS n, x'00ff' AS b, "
                  "1e999 AS big, 2 AS i"),
        "[{'i': -1, 'f': 0.5, 't': '', 'n': null, 'b': '00ff', 'big': 'Inf', 'i:2': 2}]");
}

Test(admin, sql_cannot_write_or_attach)
{
    server *host = server_start();
    peer_guest(host, TCP);
    for (const char *const *sql =
             WORDS("DELETE FROM accounts", "UPDATE accounts SET name = 'x' RETURNING id",
                   "WITH one AS (SELECT 1) INSERT INTO runs SELECT 9, '', '' FROM one",
                   "DROP TABLE accounts", "CREATE TEMP TABLE notes (x)", "PRAGMA user_version = 9",
                   "BEGIN IMMEDIATE", "VACUUM INTO 'copy.db'", "ATTACH 'copy.db' AS copy",
                   "ATTACH 'data/secrets.db' AS secrets");
         *sql; sql++)
        ASSERT_FAILS(ADMIN(host, "sql", *sql), 1, "read-only");
    ASSERT_FAILS(ADMIN(host, "sql", "SELECT 1; DELETE FROM accounts"), 1, "one statement");

    ASSERT_MATCHES(SQL(host, "SELECT name FROM accounts"), "[{'name': 'Guest 1'}]");
    cr_assert_neq(access("copy.db", F_OK), 0);
}

Test(admin, sql_cannot_reach_secrets_or_files)
{
    server *host = server_start();
    const char *token = text_at(peer_guest(host, TCP)->login, "token");
    ASSERT_FAILS(ADMIN(host, "sql", "SELECT * FROM tokens"), 1, "no such table");
    ASSERT_FAILS(ADMIN(host, "sql", "SELECT * FROM secrets.tokens"), 1, "no such table");
    ASSERT_FAILS(ADMIN(host, "sql", "SELECT readfile('data/server.key')"), 1, "readfile");
    ASSERT_FAILS(ADMIN(host, "sql", "SELECT load_extension('./nothing')"), 1, "not authorized");

    size_t i;
    json_t *table;
    json_t *tables = SQL(host, "SELECT name FROM sqlite_schema WHERE type = 'table'");
    cr_assert_gt(json_array_size(tables), 0);
    json_array_foreach (tables, i, table)
        cr_assert_null(
            strstr(value_dump(SQL(host, "SELECT * FROM %s", text_at(table, "name"))), token));
}

Test(admin, hostile_text_is_printed_as_text)
{
    server *host = server_start();
    const char *sql = "SELECT char(27) || '[2J' || char(10, 155, 8238) AS \"a\033b\"";
    const char *table = ASSERT_SUCCEEDS(ADMIN(host, "sql", sql));
    ASSERT_CONTAINS(table, "a\\x1bb\n");
    ASSERT_CONTAINS(table, "\\x1b[2J\\n\\u009b\\u202e\n");
    cr_assert_str_eq(ASSERT_SUCCEEDS(ADMIN(host, "--json", "sql", sql)),
                     "[{\"a\\u001Bb\": \"\\u001B[2J\\n\\u009B\\u202E\"}]\n");

    ASSERT_FAILS(ADMIN(host, "sql", "SELECT * FROM \"\033[2J\n%s\""), 1, "\\x1b[2J\\n%s");
    ASSERT_MATCHES(SQL(host, "SELECT CAST(x'ff1b' AS TEXT) AS broken"), "[{'broken': 'ff1b'}]");
    ASSERT_FAILS(ADMIN(host, "sql", formatted("SELECT * FROM %s", repeated("é", 400))), 1,
                 "no such table");
    ASSERT_FAILS(ADMIN(host, formatted("a%s", repeated("é", 40))), 2, "there is no command");
}

Test(admin, a_huge_result_is_refused)
{
    ASSERT_FAILS(
        ADMIN(server_start(), "sql", formatted(ENDLESS "SELECT '%s' FROM n", repeated("x", 4000))),
        1, "ask for fewer rows");
}

/* Starts one more than may run at once. Returns one that is running, once another is refused. */
static process *start_endless_queries(const server *host)
{
    const char *sql = ENDLESS "SELECT max(i) FROM n";
    process *consoles[3];
    for (size_t i = 0; i < RP_COUNT(consoles); i++)
        consoles[i] =
            process_start((launch){WORDS(ADMIN_PROGRAM, "--data", host->data, "sql", sql)});
    size_t turn = 0;
    WAIT_UNTIL(process_has_ended(consoles[++turn % RP_COUNT(consoles)]));
    ASSERT_FAILS(process_finish(consoles[turn % RP_COUNT(consoles)]), 1, "running already");
    return consoles[(turn + 1) % RP_COUNT(consoles)];
}

Test(admin, endless_queries_are_stopped_and_the_server_answers_meanwhile)
{
    server *host = server_start();
    ASSERT_FAILS(process_finish(start_endless_queries(host)), 1, "the query was stopped after 5 s");
    WAIT_UNTIL(ADMIN(host, "sql", "SELECT 1")->status == 0);
}

Test(admin, the_server_stops_cleanly_in_the_middle_of_a_query)
{
    server *host = server_start();
    process *console = start_endless_queries(host);
    server_stop(host, SIGTERM);
    ASSERT_FAILS(process_finish(console), 1, "the server is stopping");
}

Test(admin, reads_commands_from_standard_input_and_goes_on_after_a_bad_one)
{
    process *console = process_finish(
        process_start((launch){WORDS(ADMIN_PROGRAM, "--data", server_start()->data, "--json"),
                               .input = "sql SELECT 1 AS n\n\ndance\nsql \"SELECT 2 AS n\"\n"
                                        " Select 3 AS n;\nplayer Guest 1\nquit\nstatus\n"}));
    cr_assert_str_eq(console->out, "[{\"n\": 1}]\n[{\"n\": 2}]\n[{\"n\": 3}]\n");
    ASSERT_CONTAINS(console->err, "takes ACCOUNT; put quotes round a name that has spaces");
    ASSERT_CONTAINS(console->err, "there is no command 'dance'");
    cr_assert_eq(console->status, 1);
}
