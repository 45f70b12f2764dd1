/* Queries over the live server, and their limits. */
#include "tests/e2e/console/staff.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

E2E_SUITE(console_sql);

Test(console_sql, live_tables_join_with_history)
{
    server *host = staffed_start();
    player walker = enter(host, "{'type': 'create', 'rules': 'solo', 'private': true}");
    walk(walker.client, 2);
    sit_down(host, "pair");
    ASSERT_MATCHES(
        SQL(host, "SELECT a.name, is_guest, r.node, rules, type, x, e.health "
                  "FROM Live_Players AS p JOIN accounts AS a ON a.id = p.account_id "
                  "JOIN live_rooms AS r ON r.id = p.room_id "
                  "JOIN live_entities AS e USING (room_id, account_id) "
                  "WHERE type IS NOT NULL ORDER BY a.id"),
        "[{'name': 'Guest 1', 'is_guest': 1, 'node': '%s', 'rules': 'solo', "
        "'type': 'hunter', 'x': 3.0}, {'rules': 'pair', 'type': 'walker', 'health': 30}]",
        host->at);
    ASSERT_MATCHES(SQL(host, "SELECT value FROM live_entities, json_each(fields) "
                             "WHERE kind = 'match' AND key = 'moves'"),
                   "[{'value': 2}]");
    cr_assert_null(
        strstr(value_dump(SQL(host, "SELECT * FROM live_rooms")), text_at(walker.seat, "code")));
    ASSERT_FAILS(ADMIN(host, "sql", "DELETE FROM live_rooms"), 1, "read-only");
}

Test(console_sql, live_tables_are_whole_when_they_take_many_pages)
{
    write_game();
    write_file("game/crowd.yaml",
               "rules: {crowd: {mode: arena, sides: free_for_all, map: plain, "
               "body: walker, bodies_block: false, friendly_fire: {npcs: false}, "
               "npcs: [{body: statue, count: 250}]}}\n"
               "bodies: {statue: {health: 1, speed: 0.1, weapons: [stick]}}\n");
    server *host = staffed_restart();
    /* A room's NPCs come with its first ticks. */
    for (int i = 0; i < 3; i++)
        peer_await_tick(enter(host, "{'type': 'create', 'rules': 'crowd'}").client, 4);
    ASSERT_MATCHES(SQL(host, "SELECT count(*) AS n FROM live_entities WHERE type = 'statue' "
                             "GROUP BY room_id"),
                   "[{'n': 250}, {'n': 250}, {'n': 250}]");
}

Test(console_sql, tables_and_schema_list_what_can_be_read)
{
    server *host = staffed_start();
    const char *each = "SELECT 0";
    size_t i;
    json_t *table;
    json_array_foreach (ADMIN_JSON(host, "tables"), i, table)
        each = formatted("%s + (SELECT count(*) FROM (SELECT * FROM %s))", each,
                         text_at(table, "name"));
    for (const char *const *name = WORDS("accounts", "live_rooms", "win_rates"); *name; name++)
        ASSERT_CONTAINS(each, formatted("FROM %s)", *name));
    cr_assert_gt(sql_number(host, each), 0);
    ASSERT_MATCHES(ADMIN_JSON(host, "schema", "roles"),
                   "[{'table': 'roles', 'column': 'account_id', 'type': 'integer'}, "
                   "{'column': 'role', 'type': 'text'}]");
    ASSERT_FAILS(ADMIN(host, "schema", "tokens"), 1, "there is no table 'tokens'");
    ASSERT_FAILS(ADMIN(host, "sql", "SELECT * FROM pragma_database_list"), 1, "read-only");
}

Test(console_sql, csv_has_no_formula_and_no_escape)
{
    cr_assert_str_eq(
        ASSERT_SUCCEEDS(ADMIN(staffed_start(), "--csv", "sql",
                              "SELECT '=1+1' AS \"@a\", -5 AS n, '-5' AS t, NULL AS z, '' AS e, "
                              "' +x' AS s, 'a,\"b\"' AS q, 'a;=b' AS m, char(9, 61, 27, 10) AS c")),
        "'@a,n,t,z,e,s,q,m,c\n"
        "'=1+1,-5,'-5,,\"\",' +x,\"a,\"\"b\"\"\",\"a;'=b\",\\x09=\\x1b\\n\n");
}

Test(console_sql, a_long_answer_comes_in_pages)
{
    server *host = staffed_start();
    const char *sql =
        formatted(ENDLESS "SELECT i, '%s' AS filler FROM n LIMIT 300", repeated("x", 1000));
    json_t *rows = SQL(host, "%s", sql);
    cr_assert_eq(json_array_size(rows), 300);
    for (size_t i = 0; i < 300; i++)
        REQUIRE(int_at(json_array_get(rows, i), "i") == (long long)i + 1, "row %zu is amiss", i);

    peer *reader = staff(host, "Rita", "read-only");
    json_t *page = COMMAND(reader, "sql", sql);
    const char *id = dump_at(page, "id");
    size_t count = json_array_size(json_object_get(page, "rows"));
    cr_assert_lt(count, 300);
    ASSERT_REFUSED(COMMAND(reader, "more", "777"), "not_found");
    while (json_object_get(page, "more"))
        count += json_array_size(json_object_get(page = COMMAND(reader, "more", id), "rows"));
    cr_assert_eq(count, 300);
    ASSERT_REFUSED(COMMAND(reader, "more", id), "not_found");
    ASSERT_MATCHES(COMMAND(reader, "sql", sql), "{'more': true}");
}

Test(console_sql, a_query_runs_apart_at_low_priority_and_may_be_killed)
{
    server *host = staffed_start();
    process *console = start_endless_query(host);
    pid_t worker = worker_of(host);
    cr_assert_geq(getpriority(PRIO_PROCESS, (id_t)worker), 10);
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms"), "[]");
    kill(worker, SIGKILL);
    ASSERT_FAILS(process_finish(console), 1, "the query was cut short");
    cr_assert_eq(sql_number(host, "SELECT 7"), 7);
}

static long long wal_bytes(void)
{
    struct stat about;
    return stat("data/riposte.db-wal", &about) == 0 ? about.st_size : 0;
}

Test(console_sql, once_the_wal_is_large_a_new_query_waits_until_it_can_start_afresh)
{
    server *host = staffed_start();
    process *endless = start_endless_query(host);
    pid_t worker = worker_of(host);
    tamper("riposte", "INSERT INTO settings VALUES (9, 'ballast', zeroblob(17 << 20))");
    cr_assert_gt(wal_bytes(), 17 << 20);
    cr_assert_eq(sql_number(host, "SELECT 1"), 1);

    peer *reader = staff(host, "Rita", "read-only");
    SEND(reader, "{'type': 'admin', 'id': 900, 'words': ['tables']}");
    ASSERT_SERVED(reader);
    kill(worker, SIGKILL);
    process_finish(endless);
    await_matching(reader, "reply", "{'id': 900}");
    WAIT_UNTIL(sql_number(host, "SELECT 1") && wal_bytes() <= 8 << 20);
}
