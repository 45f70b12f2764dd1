/* Replays as a client meets them. */
#include "tests/e2e/replays/films.h"
#include "tests/e2e/support/database.h"

#include <sodium.h>

E2E_SUITE(watching);

enum { VIEWERS_MAX = 256 };

static peer *spectator_of(const server *host, const player *watched)
{
    peer *client = peer_guest(host, TCP);
    peer_sit(client,
             ASK(client, "{'type': 'join', 'room': %lld, 'spectate': true}", room_of(watched)));
    return client;
}

static json_t *control(peer *viewer, const char *keys)
{
    return ASK(viewer, "{'type': 'playback', %s}", keys);
}

/* An arena's second, as its only player saw it. */
static player play_quick_arena(const server *host, film *live)
{
    peer *client = peer_guest(host, TCP);
    player only = {client, peer_sit(client, ASK(client, "{'type': 'join', 'rules': 'quick'}"))};
    film_to_end(live, client);
    return only;
}

Test(watching, a_turn_match_shows_every_turn_and_then_its_result)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    peer *spectator = spectator_of(host, &only);
    film live = film_new();
    film_until_tick(&live, spectator, 0);
    walk(only.client, 2);
    choose(only.client, "undo");
    walk(only.client, STEPS_TO_EXIT - 1);
    film_to_end(&live, spectator);

    peer *viewer = peer_guest(host, WS);
    json_t *reply = ask_to_watch(viewer, room_of(&only), ", 'speed': 16");
    ASSERT_MATCHES(reply,
                   "{'room': %lld, 'mode': 'puzzle', 'rules': 'solo', 'stage': 'over', 'seat': -1, "
                   "'setup': {'level': 'corridor'}, 'pack': %s, 'first_tick': 0, 'last_tick': 6, "
                   "'tick': 0, 'paused': false, 'speed': 16.0}",
                   room_of(&only), dump_at(only.seat, "pack"));
    cr_assert(json_equal(json_object_get(reply, "schema"), json_object_get(only.seat, "schema")));
    cr_assert(int_at(reply, "ms") >= 6 * 200LL && int_at(reply, "ms") <= 6 * 2000LL);

    film replay = film_new();
    film_to_end(&replay, viewer);
    cr_assert_eq(assert_same_states(&live, &replay), 7);
    cr_assert_eq(replay.snapshots, 1);
    for (size_t i = json_array_size(live.events), j = json_array_size(replay.events); i > 0;)
        cr_assert(json_equal(json_array_get(live.events, --i), json_array_get(replay.events, --j)));
    ASSERT_MATCHES(replay.roster, "{'players': [{'seat': 0, 'name': %s}]}",
                   dump_at(only.client->login, "name"));
    ASSERT_MATCHES(replay.end, "{'ended': true, 'paused': true, 'tick': 6}");
    cr_assert(json_equal(json_object_get(replay.end, "result"), live.end));
}

Test(watching, an_arena_has_every_event_at_any_speed_and_takes_its_time)
{
    server *host = game_start();
    film live = film_new();
    player only = play_quick_arena(host, &live);
    cr_assert_gt(json_array_size(live.events), 2);

    film fast = watch_whole(host, room_of(&only));
    cr_assert(json_equal(fast.events, live.events));
    cr_assert_lt(json_object_size(fast.states), json_object_size(live.states) / 2);

    int64_t began_ms = rp_clock_ms();
    json_t *reply = ask_to_watch(only.client, room_of(&only), ", 'speed': 2");
    film slow = film_new();
    film_to_end(&slow, only.client);
    cr_assert_geq(rp_clock_ms() - began_ms, int_at(reply, "ms") / 2 - 20);
    cr_assert(llabs(int_at(reply, "ms") - 1000) < 100);
    cr_assert(json_equal(slow.events, live.events));
    cr_assert_geq(assert_same_states(&live, &slow), 2);
    cr_assert_eq(slow.snapshots, 1);
}

Test(watching, a_seek_gives_a_snapshot_of_that_tick)
{
    server *host = game_start();
    film live = film_new();
    player only = play_quick_arena(host, &live);
    peer *viewer = peer_guest(host, TCP);
    json_t *reply = ask_to_watch(viewer, room_of(&only), ", 'paused': true, 'tick': 40");
    film replay = film_new();
    film_until_tick(&replay, viewer, 39);

    long long first = int_at(reply, "first_tick");
    for (long long tick = 55; tick > first; tick -= 9) {
        ASSERT_MATCHES(control(viewer, formatted("'tick': %lld", tick)), "{'tick': %lld}", tick);
        ASSERT_MATCHES(film_next(&replay, viewer), "{'type': 'roster'}");
        film_next(&replay, viewer);
        cr_assert(viewer->mirror->tick == tick || viewer->mirror->tick == tick - 1);
    }
    cr_assert_eq(json_array_size(replay.events), 0);
    cr_assert_eq((size_t)replay.snapshots, json_object_size(replay.states));
    cr_assert_geq(assert_same_states(&live, &replay), 5);

    ASSERT_MATCHES(control(viewer, "'tick': 9000000000"), "{'tick': %s}",
                   dump_at(reply, "last_tick"));
    film_to_end(&replay, viewer);
    ASSERT_MATCHES(control(viewer, "'tick': 0, 'paused': false, 'speed': 15.5"),
                   "{'tick': %lld, 'paused': false, 'speed': 15.5}", first);
    film again = film_new();
    film_to_end(&again, viewer);
    cr_assert(json_equal(again.events, live.events));
}

Test(watching, a_paused_replay_moves_only_by_steps_and_can_be_left)
{
    server *host = game_start();
    player only = solve_corridor(host);
    peer *viewer = only.client;
    ask_to_watch(viewer, room_of(&only), ", 'paused': true, 'speed': 16");
    film replay = film_new();
    film_until_tick(&replay, viewer, 0);
    watch_whole(host, room_of(&only));
    ASSERT_MATCHES(control(viewer, "'step': true"), "{'tick': 0, 'paused': true}");
    film_until_tick(&replay, viewer, 1);
    cr_assert_gt(json_array_size(replay.events), 0);

    SEND(viewer, "{'type': 'resync'}");
    while (replay.snapshots < 2) film_next(&replay, viewer);
    watch_whole(host, room_of(&only));
    ASSERT_MATCHES(control(viewer, "'paused': true"), "{'tick': 1}");

    ASSERT_REFUSED(ASK(viewer, "{'type': 'join', 'rules': 'solo'}"), "out_of_phase");
    ASSERT_REFUSED(step_right(viewer), "out_of_phase");
    ASSERT_MATCHES(ASK(viewer, "{'type': 'leave'}"), "{'type': 'reply'}");
    ASSERT_REFUSED(control(viewer, "'paused': false"), "out_of_phase");
    ASSERT_MATCHES(ASK(viewer, "{'type': 'join', 'rules': 'solo'}"), "{'type': 'reply'}");
}

Test(watching, a_battle_shows_only_what_a_spectator_may_see)
{
    server *host = SERVER_START("--grace", "600");
    player first = sit_down(host, "battle_duel");
    player second = sit_down(host, "battle_duel");
    peer *spectator = spectator_of(host, &first);
    film live = film_new();
    film_until_tick(&live, spectator, 0);
    ASK(second.client, "{'type': 'leave'}");
    film_to_end(&live, spectator);
    film replay = watch_whole(host, room_of(&first));
    cr_assert_eq(assert_same_states(&live, &replay), json_object_size(live.states));
}

static void assert_no_replay(const server *host, long long match, const char *code, const char *why)
{
    peer *viewer = peer_guest(host, TCP);
    json_t *answer = ask_to_watch(viewer, match, "");
    ASSERT_REFUSED(answer, code);
    ASSERT_CONTAINS(text_at(answer, "message"), why);
    ASSERT_MATCHES(ASK(viewer, "{'type': 'join', 'rules': 'pair'}"), "{'type': 'reply'}");
}

Test(watching, is_refused_with_the_reason)
{
    write_game();
    write_file("game/more.yaml", "rules: {unseen: {mode: puzzle, max_players: 1, replay: false}}");
    server *host = game_restart();
    assert_no_replay(host, 7, "not_found", "no finished match 7");
    player live = sit_down(host, "solo");
    assert_no_replay(host, room_of(&live), "not_found", "is not over");

    player unseen = sit_down(host, "unseen");
    walk(unseen.client, STEPS_TO_EXIT);
    peer_await(unseen.client, "result");
    assert_no_replay(host, room_of(&unseen), "not_found", "was not recorded");
    player seen = solve_corridor(host);
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 2);
    ASSERT_MATCHES(ASK(unseen.client, "{'type': 'history'}"), "{'matches': [{'recorded': false}]}");
    ASSERT_MATCHES(ASK(seen.client, "{'type': 'history'}"), "{'matches': [{'recorded': true}]}");

    for (const char *const *speed = WORDS("0", "-1", "0.09", "16.5", "'fast'"); *speed; speed++)
        ASSERT_REFUSED(
            ask_to_watch(seen.client, room_of(&seen), formatted(", 'speed': %s", *speed)),
            "bad_field");
    database_change(ROOMS_DB, "UPDATE chapters SET frames = substr(frames, 1, length(frames) - 1)");
    assert_no_replay(host, room_of(&seen), "unavailable", "is damaged");
}

Test(watching, a_private_match_is_for_its_players)
{
    server *host = game_start();
    player only = enter(host, "{'type': 'create', 'rules': 'solo', 'private': true}");
    assert_no_replay(host, room_of(&only), "not_found", "no finished match");
    walk(only.client, STEPS_TO_EXIT);
    peer_await(only.client, "result");
    assert_no_replay(host, room_of(&only), "forbidden", "private");
    json_t *reply = ask_to_watch(only.client, room_of(&only), "");
    ASSERT_MATCHES(reply, "{'type': 'reply'}");
    cr_assert_null(json_object_get(reply, "code"));
}

Test(watching, outlives_the_pack_and_serves_it_as_it_was)
{
    server *host = game_start();
    player only = solve_corridor(host);
    film before = watch_whole(host, room_of(&only));
    server_stop(host, SIGTERM);
    database_change(ROOMS_DB,
                    "UPDATE packs SET sources = x'00'; UPDATE journals SET mode_version = 0");

    host = server_start();
    film after = watch_whole(host, room_of(&only));
    cr_assert(json_equal(before.states, after.states) && json_equal(before.events, after.events));
    peer *viewer = peer_guest(host, TCP);
    json_t *reply = ask_to_watch(viewer, room_of(&only), ", 'paused': true");
    rp_bytes pack = value_binary(json_object_get(
        ASK(viewer, "{'type': 'pack', 'hash': %s}", dump_at(reply, "pack")), "pack"));
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, pack.data, pack.size);
    cr_assert(rp_bytes_equal((rp_bytes){hash, sizeof hash},
                             value_binary(json_object_get(only.seat, "pack"))));
    ASSERT_REFUSED(ASK(viewer, "{'type': 'pack', 'hash': {'$binary': '00'}}"), "not_found");
}

Test(watching, has_room_for_so_many_and_for_the_next_when_one_goes)
{
    server *host = game_start();
    player only = solve_corridor(host);
    peer *viewer = NULL;
    for (int i = 0; i < VIEWERS_MAX; i++) {
        viewer = peer_guest(host, WS);
        REQUIRE(json_object_get(ask_to_watch(viewer, room_of(&only), ""), "schema"), "viewer %d",
                i);
    }
    ASSERT_REFUSED(ask_to_watch(only.client, room_of(&only), ""), "server_full");
    long long connections = server_figure(host, "connections");
    peer_hang_up(viewer);
    WAIT_UNTIL(server_figure(host, "connections") < connections);
    ASSERT_MATCHES(ask_to_watch(only.client, room_of(&only), ""), "{'type': 'reply'}");
}
