/* The real server, killed. */
#include "tests/e2e/rooms/matches.h"
#include "tests/e2e/support/database.h"
#include "tests/support/seeds.h"

E2E_SUITE(crashes);

#define ROOMS_DB "data/rooms.db"

static void assert_recorded_once(const server *host, const player *who, const char *ending)
{
    WAIT_UNTIL(database_number(ROOMS_DB,
                               "SELECT count(*) FROM rooms WHERE is_pending OR state != 'over'") ==
               0);
    ASSERT_MATCHES(SQL(host, "SELECT id, ending FROM matches JOIN match_players ON match_id = id"),
                   "[{'id': %lld, 'ending': '%s'}]", int_at(who->seat, "room"), ending);
}

Test(crashes, lose_no_acknowledged_move_nor_the_history)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 3);
    choose(only.client, "undo");
    const peer *before = only.client;
    server_kill(host);

    host = game_restart();
    resume(&only, host);
    cr_assert_eq(only.client->mirror->tick, before->mirror->tick);
    cr_assert_eq(state_of(only.client), state_of(before));
    for (const char *const *choice = WORDS("redo", "undo", "undo", "undo"); *choice; choice++)
        ASSERT_MATCHES(choose(only.client, *choice), "{'type': 'reply'}");
    ASSERT_REFUSED(choose(only.client, "undo"), "illegal_choice");
    walk(only.client, STEPS_TO_EXIT);
    assert_recorded_once(host, &only, "solved");
}

Test(crashes, before_the_last_move_is_stored_leave_it_to_be_made_again)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, STEPS_TO_EXIT - 1);
    sqlite3 *intruder = database_lock(ROOMS_DB);
    send_step_right(only.client);
    WAIT_UNTIL(server_figure(host, "rooms") == 0);
    server_kill(host);
    database_unlock(intruder);
    cr_assert_null(peer_receive(only.client), "something was said of a move that was not stored");

    host = game_restart();
    ASSERT_MATCHES(SQL(host, "SELECT id FROM matches"), "[]");
    resume(&only, host);
    walk(only.client, 1);
    assert_recorded_once(host, &only, "solved");
}

Test(crashes, before_a_result_is_applied_apply_it_at_the_next_start)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    sqlite3 *intruder = database_lock("data/riposte.db");
    walk(only.client, STEPS_TO_EXIT);
    json_t *result = peer_await(only.client, "result");
    server_kill(host);
    database_unlock(intruder);
    cr_assert_eq(database_number("data/riposte.db", "SELECT count(*) FROM matches"), 0);

    host = game_restart();
    assert_recorded_once(host, &only, "solved");
    ASSERT_REFUSED(ask_to_resume(&only, host), "room_closed");
    ASSERT_MATCHES(peer_await(only.client, "result"), "%s", value_dump(result));
}

Test(crashes, just_after_a_result_is_applied_do_not_apply_it_twice)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    sqlite3 *main_intruder = database_lock("data/riposte.db");
    walk(only.client, STEPS_TO_EXIT);
    sqlite3 *rooms_intruder = database_lock(ROOMS_DB);
    database_unlock(main_intruder);
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 1);
    server_kill(host);
    database_unlock(rooms_intruder);
    cr_assert_eq(database_number(ROOMS_DB, "SELECT is_pending FROM rooms"), 1);
    assert_recorded_once(game_restart(), &only, "solved");
}

Test(crashes, take_an_arena_back_at_most_five_seconds_and_it_waits_for_its_players)
{
    server *host = game_start();
    player first = sit_down(host, "scuffle");
    player second = sit_down(host, "scuffle");
    peer_await_tick(first.client, 400);
    server_kill(host);
    peer_last_words(first.client);
    int32_t last_seen = first.client->mirror->tick;

    host = game_restart();
    ask_to_resume(&first, host);
    ASSERT_MATCHES(peer_await(first.client, "roster"), "{'paused': true}");
    peer_await(first.client, "update");
    int32_t restored = first.client->mirror->tick;
    cr_assert_geq(restored, last_seen - 5 * 60);
    peer_await_tick(sit_down(host, "pair").client, 10);
    ASSERT_MATCHES(json_array_get(ADMIN_JSON(host, "rooms"), 0), "{'tick': %d}", restored);

    resume(&second, host);
    peer_await_tick(first.client, restored + 30);
}

Test(crashes, stop_deadlines_until_the_players_are_back)
{
    server *host = game_start();
    player first = sit_down(host, "hasty");
    player second = sit_down(host, "hasty");
    server_kill(host);

    host = game_restart();
    resume(&first, host);
    int32_t restored = first.client->mirror->tick;
    peer_await_tick(sit_down(host, "pair").client, 75);
    ASSERT_MATCHES(json_array_get(ADMIN_JSON(host, "rooms"), 0), "{'tick': %d}", restored);
    resume(&second, host);
    peer_await_tick(first.client, restored + 1);
}

Test(crashes, favour_nobody_if_nobody_comes_back)
{
    server *host = game_start();
    sit_down(host, "duo");
    sit_down(host, "duo");
    server_kill(host);
    host = GAME_SERVER("--grace", "0");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 1);
    ASSERT_MATCHES(
        SQL(host, "SELECT ending, outcome FROM matches JOIN match_players ON match_id = id"),
        "[{'ending': 'stopped', 'outcome': 'none'}, {'outcome': 'none'}]");
}

static void assert_void_after(const char *change, const char *cause)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 2);
    server_kill(host);
    database_change(ROOMS_DB, change);

    host = game_restart();
    ASSERT_REFUSED(ask_to_resume(&only, host), "room_closed");
    ASSERT_MATCHES(peer_await(only.client, "result"),
                   "{'ending': 'void', 'players': [{'outcome': 'none'}]}");
    assert_recorded_once(host, &only, "void");
    ASSERT_CONTAINS(read_file(host->process->err_path), cause);
}

Test(crashes, make_a_match_void_if_its_rules_have_changed)
{
    assert_void_after("UPDATE journals SET mode_version = 0", "another version of the rules");
}

Test(crashes, make_a_match_void_if_its_journal_is_damaged)
{
    assert_void_after("UPDATE journals SET entries = x'00' WHERE page = 2", "damaged");
}

Test(crashes, make_a_match_void_if_a_page_is_missing)
{
    assert_void_after("DELETE FROM journals WHERE page = 2", "damaged");
}

/* Many matches */

static long long count_finished(void)
{
    return database_number(ROOMS_DB, "SELECT count(*) FROM rooms WHERE state = 'over'");
}

static long long count_pages(void)
{
    return database_number(ROOMS_DB, "SELECT count(*) FROM journals");
}

Test(crashes, at_any_moment_cost_bots_no_action_and_record_each_result_once)
{
    static const char *const rules[][2] = {
        {"battle", "battle"}, {"battle", "battle_duel"}, {"puzzle", "puzzle"}};
    const char *address = reserve_address();
    server *host = SERVER_START("--listen", address);
    process *bots[RP_COUNT(rules)];
    for (size_t i = 0; i < RP_COUNT(rules); i++)
        bots[i] = BOTS_START(host, "--mode", rules[i][0], "--rules", rules[i][1], "--bots", "6",
                             "--seconds", "1000", "--hurry", "--json");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT DISTINCT account_id FROM match_players")) ==
               6 * RP_COUNT(rules));

    FOR_SEEDS (10) {
        long long pages = count_pages() + 50 + rand_r(&(unsigned){seed}) % 400;
        WAIT_UNTIL(count_pages() >= pages);
        server_kill(host);
        HOLDS(
            database_number(ROOMS_DB, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
        host = SERVER_START("--listen", address);
        HOLDS(!strstr(read_file(host->process->err_path), "void"));
    }
    WAIT_UNTIL(server_figure(host, "connections") >= 6 * (long long)RP_COUNT(rules) &&
               server_figure(host, "players_away") == 0);
    long long finished = count_finished();
    WAIT_UNTIL(count_finished() > finished + 20);

    for (size_t i = 0; i < RP_COUNT(rules); i++) {
        json_t *summary = value_parse(ASSERT_SUCCEEDS(process_stop(bots[i], SIGINT)));
        ASSERT_MATCHES(summary, "{'errors': 0, 'desyncs': 0, 'actions_lost': 0}");
        cr_assert_gt(int_at(summary, "resumed"), 0);
    }
    WAIT_UNTIL(database_number(
                   ROOMS_DB, "SELECT count(*) FROM rooms WHERE is_pending OR state = 'live'") == 0);
    ASSERT_MATCHES(SQL(host, "SELECT count(*) AS n, sum(ending = 'void') AS void FROM matches"),
                   "[{'n': %lld, 'void': 0}]", count_finished());
}
