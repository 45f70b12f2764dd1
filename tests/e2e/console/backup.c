/* Backing up a server that is in use, and starting another from the copy. */
#include "tests/e2e/console/staff.h"
#include "tests/e2e/support/database.h"

#include <sys/stat.h>
#include <unistd.h>

E2E_SUITE(console_backup);

static const char *back_up(const server *host)
{
    return text_at(json_array_get(ADMIN_JSON(host, "backup"), 0), "folder");
}

static server *restore(const char *folder)
{
    return SERVER_START("--data", folder, "--pack", formatted("%s/pack", folder),
                        "--password-memory", "1");
}

Test(console_backup, a_restored_server_has_the_key_the_logins_the_pack_and_the_matches)
{
    server *host = staffed_start();
    peer *pat = named_player(host, "Pat");
    walk(sit_down(host, "solo").client, STEPS_TO_EXIT);
    player walker = sit_down(host, "solo");
    walk(walker.client, 2);
    uint32_t state = state_of(walker.client);
    WAIT_UNTIL(sql_number(host, "SELECT count(*) FROM matches") == 1);
    write_file("game/pack.yaml", "half: [edited");

    ASSERT_SUCCEEDS(ADMIN(host, "backup", "safe/copy/"));
    walk(walker.client, 1);
    server_kill(host);
    struct stat about;
    cr_assert(stat("safe/copy", &about) == 0 && (about.st_mode & 0777) == 0700);

    server *again = restore("safe/copy");
    cr_assert_str_eq(again->key, host->key);
    ASSERT_DONE(by_token_of(again, pat)->login);
    ASSERT_DONE(by_password(again, "Pat", PASSWORD)->login);
    resume(&walker, again);
    cr_assert_eq(state_of(walker.client), state);
    walk(walker.client, 2);
    WAIT_UNTIL(sql_number(again, "SELECT count(*) FROM matches WHERE ending = 'solved'") == 2);
}

Test(console_backup, a_result_on_its_way_from_one_file_to_the_other_counts_once)
{
    server *host = staffed_start();
    player walker = sit_down(host, "solo");
    sqlite3 *lock = database_lock("data/riposte.db");
    walk(walker.client, STEPS_TO_EXIT);
    peer_await(walker.client, "result");
    const char *folder = back_up(host);
    database_unlock(lock);
    cr_assert_eq(
        database_number(formatted("%s/riposte.db", folder), "SELECT count(*) FROM matches"), 0);

    server *again = restore(folder);
    WAIT_UNTIL(sql_number(again, "SELECT count(*) FROM matches") == 1);
    ASSERT_MATCHES(SQL(again, "SELECT matches, wins FROM stats"), "[{'matches': 1, 'wins': 1}]");
}

Test(console_backup, copies_made_amid_many_results_each_show_one_instant)
{
    server *host = staffed_start();
    process *bots = BOTS_START(host, "--mode", "puzzle", "--rules", "solo", "--bots", "16",
                               "--seconds", "600", "--hurry");
    WAIT_UNTIL(server_figure(host, "matches_finished") >= 10);
    const char *folders[3];
    for (size_t i = 0; i < RP_COUNT(folders); i++) folders[i] = back_up(host);
    cr_assert(!process_has_ended(bots));
    process_kill(bots);

    for (size_t i = 0; i < RP_COUNT(folders); i++) {
        sqlite3 *copy;
        sqlite3_stmt *row;
        sqlite3_open(formatted("%s/riposte.db", folders[i]), &copy);
        sqlite3_exec(copy, formatted("ATTACH '%s/rooms.db' AS r", folders[i]), NULL, NULL, NULL);
        sqlite3_prepare_v2(
            copy,
            "SELECT count(*), total(NOT is_pending AND matches.id IS NULL), "
            "(SELECT count(*) FROM matches JOIN rooms USING (id) WHERE state = 'live') "
            "FROM rooms LEFT JOIN matches USING (id) WHERE result IS NOT NULL",
            -1, &row, NULL);
        cr_assert_eq(sqlite3_step(row), SQLITE_ROW, "%s", sqlite3_errmsg(copy));
        cr_expect_geq(sqlite3_column_int(row, 0), 1, "no match had ended");
        cr_expect_eq(sqlite3_column_int(row, 1), 0, "a result is lost");
        cr_expect_eq(sqlite3_column_int(row, 2), 0, "a match that has ended is still live");
        sqlite3_finalize(row);
        sqlite3_close(copy);
    }
}

Test(console_backup, a_remote_command_names_no_path_and_nothing_is_overwritten)
{
    server *host = staffed_start();
    peer *owner = staff(host, "Olga", "owner");
    ASSERT_FAILS(REMOTE(host, "Olga", "backup", "elsewhere"), 1, "only the admin socket");
    cr_assert_neq(access("elsewhere", F_OK), 0);
    ASSERT_CONTAINS(dump_at(COMMAND(owner, "backup"), "rows"), "/data/backups/20");

    write_file("precious/notes", "mine");
    ASSERT_FAILS(ADMIN(host, "backup", "precious"), 1, "exists already");
    ASSERT_FAILS(ADMIN(host, "backup", "precious/notes/copy"), 1, "precious/notes");
    cr_assert_str_eq(read_file("precious/notes"), "mine");
}

Test(console_backup, a_backup_that_fails_leaves_nothing_that_could_pass_for_one)
{
    server *host = staffed_start();
    cr_assert_eq(unlink("data/server.key"), 0);
    ASSERT_FAILS(ADMIN(host, "backup"), 1, "server.key");
    cr_assert_eq(rmdir("data/backups"), 0);
}
