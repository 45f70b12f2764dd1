/* A recording is whole, whatever happened to the server meanwhile. */
#include "tests/e2e/replays/films.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(recording);

static void assert_verified(void)
{
    ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "replay", "verify", "--data", "data", "--all"));
}

Test(recording, of_a_puzzle_is_the_same_after_a_suspension_a_crash_and_a_stop)
{
    server *host = game_start();
    player calm = solve_corridor(host);
    player troubled = sit_down(host, "solo");
    walk(troubled.client, 1);
    server_kill(host);

    host = game_restart();
    resume(&troubled, host);
    /* With no pause between the move and the leaving. */
    send_step_right(troubled.client);
    ASSERT_MATCHES(ASK(troubled.client, "{'type': 'leave'}"), "{'suspended': true}");
    resume(&troubled, host);
    walk(troubled.client, 1);
    server_stop(host, SIGTERM);

    host = game_restart();
    resume(&troubled, host);
    walk(troubled.client, 1);
    peer_await(troubled.client, "result");
    film expected = watch_whole(host, room_of(&calm));
    film replay = watch_whole(host, room_of(&troubled));
    cr_assert(json_equal(replay.states, expected.states) &&
              json_equal(replay.events, expected.events));
    cr_assert_eq(replay.snapshots, 1);
    assert_verified();
}

Test(recording, of_puzzles_survives_crashes_before_and_after_a_checkpoint)
{
    server *host = game_start();
    player calm = solve_corridor(host);
    player players[] = {sit_down(host, "solo"), sit_down(host, "solo")};
    for (int step = 1; step < STEPS_TO_EXIT; step++) {
        for (size_t i = 0; i < RP_COUNT(players); i++) walk(players[i].client, 1);
        if (step == 1) {
            ASK(players[0].client, "{'type': 'leave'}");
            resume(&players[0], host);
            continue;
        }
        server_kill(host);
        host = game_restart();
        for (size_t i = 0; i < RP_COUNT(players); i++) resume(&players[i], host);
    }
    film expected = watch_whole(host, room_of(&calm));
    for (size_t i = 0; i < RP_COUNT(players); i++) {
        walk(players[i].client, 1);
        film replay = watch_whole(host, room_of(&players[i]));
        cr_assert(json_equal(replay.states, expected.states) &&
                  json_equal(replay.events, expected.events));
    }
}

static void keep_events_up_to(film *seen, int32_t tick)
{
    for (size_t i = json_array_size(seen->events); i-- > 0;)
        if (json_integer_value(json_array_get(json_array_get(seen->events, i), 1)) > tick)
            json_array_remove(seen->events, i);
}

static int32_t last_stored_tick(void)
{
    return (int32_t)database_number(ROOMS_DB, "SELECT max(last_tick) FROM chapters");
}

Test(recording, of_an_arena_goes_back_with_it_in_a_crash_and_on_after_a_stop)
{
    server *host = game_start();
    peer *client = peer_guest(host, TCP);
    player only = {client, peer_sit(client, ASK(client, "{'type': 'join', 'rules': 'scuffle'}"))};
    film live = film_new();
    WAIT_UNTIL(last_stored_tick() > 0);
    sqlite3 *lock = database_lock(ROOMS_DB);
    int32_t restored = last_stored_tick();
    film_until_tick(&live, client, restored + 30);
    server_kill(host);
    database_unlock(lock);
    keep_events_up_to(&live, restored);

    host = game_restart();
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms"), "[{'tick': %d}]", restored);
    ask_to_resume(&only, host);
    film_until_tick(&live, only.client, restored + 40);
    server_stop(host, SIGTERM);
    int32_t stopped = last_stored_tick();
    film_until_tick(&live, only.client, stopped);

    host = game_restart();
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms"), "[{'tick': %d}]", stopped);
    ask_to_resume(&only, host);
    film_until_tick(&live, only.client, stopped + 20);
    int32_t last_seen = only.client->mirror->tick;
    ASK(only.client, "{'type': 'leave'}");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 1);

    film replay = watch_whole(host, room_of(&only));
    keep_events_up_to(&replay, last_seen);
    cr_assert_gt(json_array_size(live.events), 10);
    cr_assert(json_equal(replay.events, live.events), "%s\n%s", value_dump(replay.events),
              value_dump(live.events));
    cr_assert_eq(replay.snapshots, 1);
    assert_verified();
}

Test(recording, of_a_void_match_reaches_the_crash)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 2);
    server_kill(host);
    database_change(ROOMS_DB, "UPDATE journals SET mode_version = 0");
    film replay = watch_whole(game_restart(), room_of(&only));
    ASSERT_MATCHES(replay.end, "{'tick': 2, 'result': {'ending': 'void'}}");
}

Test(recording, across_an_upgrade_has_each_part_under_its_own_schema)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 2);
    server_stop(host, SIGTERM);
    database_change(ROOMS_DB, "UPDATE legends SET schema = "
                              "CAST(replace(CAST(schema AS TEXT), 'loadout', 'LOADOUT') AS BLOB)");
    host = game_restart();
    resume(&only, host);
    walk(only.client, 2);
    peer_await(only.client, "result");

    peer *viewer = peer_guest(host, TCP);
    json_t *reply = ask_to_watch(viewer, room_of(&only), ", 'speed': 16");
    cr_assert_not_null(json_object_get(json_object_get(reply, "schema"), "LOADOUT"));
    peer_await_tick(viewer, 2);
    json_t *push = peer_await(viewer, "schema");
    cr_assert(json_equal(json_object_get(push, "schema"), json_object_get(only.seat, "schema")));
    peer_await(viewer, "playback");
    cr_assert_eq(state_of(viewer), state_of(only.client));
}

Test(recording, leaves_out_the_wait_for_players_and_those_who_only_look_in)
{
    server *host = game_start();
    player first = sit_down(host, "duo");
    cr_assert_eq(database_number(ROOMS_DB, "SELECT count(*) FROM loose_frames"), 0);
    player second = sit_down(host, "duo");
    for (int i = 0; i < 3; i++)
        enter(host, formatted("{'type': 'join', 'room': %lld, 'spectate': true}", room_of(&first)));
    ASK(first.client, "{'type': 'leave'}");
    ASK(second.client, "{'type': 'leave'}");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 1);

    peer *viewer = peer_guest(host, TCP);
    ask_to_watch(viewer, room_of(&first), ", 'speed': 16");
    film replay = film_new();
    film_to_end(&replay, viewer);
    cr_assert_null(json_object_get(replay.roster, "spectators"));
    cr_assert_leq(viewer->checksums_verified, 3);
}
