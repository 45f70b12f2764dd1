#include "base/files.h"
#include "tests/e2e/support/database.h"
#include "tests/e2e/support/peer.h"

#include <sys/stat.h>
#include <unistd.h>

E2E_SUITE(start);
E2E_SUITE(stop);

static mode_t permissions_of(const char *path)
{
    struct stat status;
    REQUIRE(stat(path, &status) == 0, "there is no %s", path);
    return status.st_mode & ACCESSPERMS;
}

static rp_bytes bytes_of(const char *path)
{
    rp_buffer content = {0};
    cr_assert(rp_file_read(path, INT_MAX, &content));
    return (rp_bytes){keep(content.data, free), content.size};
}

Test(start, makes_a_private_data_folder_that_the_console_finds_by_default)
{
    server *host =
        server_launch((launch){WORDS(SERVER_PROGRAM, "serve", "--listen", "127.0.0.1:0")});
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN(ADMIN_PROGRAM, "status")), host->key);
    cr_assert_eq(permissions_of("share/riposte"), 0700);
    cr_assert_eq(permissions_of("share/riposte/server.key"), 0600);
    cr_assert_eq(permissions_of("share/riposte/secrets.db"), 0600);
}

Test(start, works_in_a_folder_whose_path_is_too_long_for_a_socket_address)
{
    ASSERT_SUCCEEDS(ADMIN(SERVER_START("--data", repeated("long", 40)), "status"));
}

Test(start, fails_on_a_busy_port)
{
    ASSERT_FAILS(RUN(SERVE, "--listen", server_start()->at, "--data", "other"), 1,
                 "the port is already in use");
}

Test(start, fails_on_a_locked_folder_and_leaves_its_server_alone)
{
    server *host = server_start();
    ASSERT_FAILS(RUN(SERVE), 1, "the data folder data is locked by another running server");
    ASSERT_MATCHES(SQL(host, "SELECT count(*) AS n FROM runs"), "[{'n': 1}]");
}

Test(start, fails_on_an_unwritable_folder)
{
    cr_assert(chmod(".", 0755) == 0 && mkdir("data", 0) == 0 && chmod("data", 0555) == 0);
    ASSERT_FAILS(process_finish(process_start((launch){WORDS(SERVE), .is_unprivileged = true})), 1,
                 "cannot write to the data folder data: Permission denied");
}

Test(start, fails_on_a_path_that_cannot_be_a_folder)
{
    write_file("data", "mine");
    ASSERT_FAILS(RUN(SERVE), 1, "cannot use data as the data folder");
    ASSERT_FAILS(RUN(SERVE, "--data", "data/inside"), 1, "Not a directory");
    cr_assert_str_eq(read_file("data"), "mine");
}

Test(start, fails_on_a_folder_from_a_newer_release_and_leaves_it_untouched)
{
    server_stop(server_start(), SIGTERM);
    database_change("data/secrets.db", "PRAGMA user_version = 1000");
    rp_bytes main_before = bytes_of("data/riposte.db");
    rp_bytes secrets_before = bytes_of("data/secrets.db");
    ASSERT_FAILS(RUN(SERVE), 1, "secrets.db is from a newer Riposte");
    cr_assert(rp_bytes_equal(bytes_of("data/riposte.db"), main_before));
    cr_assert(rp_bytes_equal(bytes_of("data/secrets.db"), secrets_before));
}

Test(start, fails_on_a_damaged_key_or_database_and_keeps_it)
{
    write_file("data/server.key", "scribbles");
    ASSERT_FAILS(RUN(SERVE), 1, "server.key is damaged");
    cr_assert_str_eq(read_file("data/server.key"), "scribbles");

    write_file("other/riposte.db", repeated("scribbles", 100));
    ASSERT_FAILS(RUN(SERVE, "--data", "other"), 1, "riposte.db: file is not a database");
    cr_assert_str_eq(read_file("other/riposte.db"), repeated("scribbles", 100));
}

Test(start, fails_on_a_broken_pack_with_the_place_of_each_fault)
{
    ASSERT_FAILS(RUN(SERVE, "--pack", "broken"), 1, "cannot open the pack folder broken");

    write_file("broken/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    write_file("broken/more.yaml", "pickups:\n  pill: {health: lots}\n  axe: {weapon: axe}\n");
    process *child = RUN(SERVE, "--pack", "broken");
    cr_assert_eq(child->status, 1);
    cr_assert_str_empty(child->out);
    ASSERT_CONTAINS(child->err, "broken/more.yaml:2:18: ");
    ASSERT_CONTAINS(child->err, "broken/more.yaml:3:17: ");
    ASSERT_CONTAINS(child->err, "riposte: the pack broken has 2 faults\n");
    cr_assert_neq(access("data", F_OK), 0);
}

static void assert_stops_cleanly_on(int signal_number)
{
    server *host = server_start();
    peer *players[] = {peer_player(host, TCP, "pair"), peer_player(host, WS, "pair")};
    peer *idle = peer_guest(host, TCP);
    server_socket(host);
    peer_await(players[1], "update");
    server_stop(host, signal_number);

    for (size_t i = 0; i < RP_COUNT(players); i++)
        ASSERT_REFUSED(peer_last_words(players[i]), "shutting_down");
    ASSERT_REFUSED(peer_last_words(idle), "shutting_down");
    ASSERT_FAILS(ADMIN(host, "status"), 1, "no server is running");

    host = server_start();
    json_t *rooms = ADMIN_JSON(host, "rooms");
    ASSERT_MATCHES(rooms, "[{'rules': 'pair', 'players': 2, 'tick': %d}]",
                   players[1]->mirror->tick);
    ASSERT_MATCHES(SQL(host, "SELECT * FROM matches"), "[]");
    cr_assert_gt(int_at(ASK(peer_guest(host, TCP), "{'type': 'create', 'rules': 'pair'}"), "room"),
                 int_at(json_array_get(rooms, 0), "room"));
}

Test(stop, on_sigint_keeps_running_matches_at_their_tick_and_tells_everyone)
{
    assert_stops_cleanly_on(SIGINT);
}

Test(stop, on_sigterm_keeps_running_matches_at_their_tick_and_tells_everyone)
{
    assert_stops_cleanly_on(SIGTERM);
}

Test(stop, keeps_a_result_that_had_to_wait_for_the_database)
{
    server *host = server_start();
    peer *player = peer_guest(host, TCP);
    sqlite3 *intruder = database_lock("data/riposte.db");
    peer_sit(player, ASK(player, "{'type': 'join', 'rules': 'quick'}"));
    peer_await(player, "result");
    WAIT_UNTIL(server_trouble(host));
    database_unlock(intruder);
    peer_hang_up(player);
    server_stop(host, SIGTERM);
    ASSERT_MATCHES(SQL(server_start(), "SELECT ending FROM matches"), "[{'ending': 'time'}]");
}
