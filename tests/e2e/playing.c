#include "proto/motion/vector.h"
#include "tests/e2e/support/peer.h"

E2E_SUITE(playing);

enum { UPDATE_TICK = 1, UPDATE_AGE = 2, UPDATE_EVENTS = 5, EVENT_AGE = 1 };

static long long item(const json_t *array, size_t index)
{
    return json_integer_value(json_array_get(array, index));
}

static int32_t own_body_field(const peer *player, const char *name)
{
    const rp_mirror *mirror = player->mirror;
    rp_mirrored body =
        rp_mirror_find(mirror, rp_mirror_own(mirror)[rp_mirror_own_field(mirror, "body")]);
    REQUIRE(body.fields, "the player has no body");
    return body.fields[rp_mirror_entity_field(mirror, body.kind, name)];
}

/* Heading 0 runs along one of the axes. */
static int32_t progress(const peer *player)
{
    return own_body_field(player, "x") + own_body_field(player, "z");
}

/* Both players plan the same half-second walk, and one sends it `copies` times. Returns false if
 * the machine was so busy that the plan came late. */
static bool walk_together(peer *eager, peer *honest, int copies)
{
    enum { WALK_TICKS = 30, NOTICE_TICKS = 32, WALK_METRES = 3, TICKS_PER_UPDATE = 2 };
    ASSERT_SERVED(eager);
    ASSERT_SERVED(honest);
    int32_t eager_from = progress(eager);
    int32_t honest_from = progress(honest);
    int32_t first_tick = honest->mirror->tick + NOTICE_TICKS;
    json_t *plan =
        value_of(formatted("[1, %d, 0, [%s []]]", first_tick, repeated("[0, 100],", WALK_TICKS)));

    for (int i = 0; i < copies; i++) peer_send(eager, plan);
    ASSERT_SERVED(eager);
    peer_send(honest, plan);
    ASSERT_SERVED(honest);
    int32_t heard_at = honest->mirror->tick + TICKS_PER_UPDATE;
    int32_t settled_at = RP_MAX(first_tick, heard_at) + 2 * WALK_TICKS;
    peer_await_tick(eager, settled_at);
    peer_await_tick(honest, settled_at);
    if (heard_at >= first_tick) return false;

    int32_t expected = WALK_METRES * RP_METRE / RP_GRID_STEP;
    cr_assert_leq(abs(progress(eager) - eager_from - expected), 1);
    cr_assert_leq(abs(progress(honest) - honest_from - expected), 1);
    return true;
}

static void assert_no_gain_from(int copies)
{
    server *host = server_start();
    peer *eager = peer_player(host, TCP, "pair");
    peer *honest = peer_player(host, WS, "pair");
    peer_await(eager, "update");
    peer_await(honest, "update");
    WAIT_UNTIL(walk_together(eager, honest, copies));
}

Test(playing, twenty_times_the_inputs_move_nobody_faster_and_displace_nobody)
{
    assert_no_gain_from(20);
}

Test(playing, inputs_beyond_the_rate_limit_displace_nobody)
{
    assert_no_gain_from(400);
}

/* Its reply is more than a socket holds, so a client that asks and does not read is soon behind. */
static const char *write_bulky_pack(void)
{
    write_file("bulky/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    for (int i = 0; i < 200; i++)
        write_file(
            formatted("bulky/%d.yaml", i),
            formatted("pickups: {p%d: {health: 1, meta: {lore: %s}}}", i, repeated("words ", 500)));
    return "bulky";
}

/* Reads updates up to `last_tick`, and returns the events from `first_tick` on, with their ticks.
 */
static json_t *read_events(peer *player, int32_t first_tick, int32_t last_tick,
                           long long *longest_gap)
{
    json_t *events = value_kept(json_array());
    for (long long tick = 0; tick < last_tick;) {
        json_t *update = peer_await(player, "update");
        tick = item(update, UPDATE_TICK);
        *longest_gap = RP_MAX(*longest_gap, item(update, UPDATE_AGE));
        size_t i;
        json_t *event;
        json_array_foreach (json_array_get(update, UPDATE_EVENTS), i, event) {
            long long at = tick - item(event, EVENT_AGE);
            json_array_set_new(event, EVENT_AGE, json_integer(at));
            if (at >= first_tick && at <= last_tick) json_array_append(events, event);
        }
    }
    return events;
}

Test(playing, a_client_that_stops_reading_is_skipped_and_catches_up_with_every_event)
{
    enum { STALL_TICKS = 60 };
    server *host = SERVER_START("--pack", write_bulky_pack());
    for (transport over = TCP; over < TRANSPORTS; over++) {
        peer *steady = peer_player(host, TCP, "scuffle");
        peer *slow = peer_player(host, over, "scuffle");
        peer_await(slow, "update");
        int32_t first_tick = slow->mirror->tick + 1;
        setsockopt(slow->link->socket, SOL_SOCKET, SO_RCVBUF, &(int){64 * 1024}, sizeof(int));
        SEND(slow, "{'type': 'pack', 'id': 99, 'hash': %s}", dump_at(slow->hello, "pack"));
        ASSERT_SERVED(steady);
        int32_t last_tick = steady->mirror->tick + STALL_TICKS;

        long long steady_gap = 0;
        long long slow_gap = 0;
        json_t *seen = read_events(steady, first_tick, last_tick, &steady_gap);
        json_t *caught_up = read_events(slow, first_tick, last_tick, &slow_gap);
        cr_assert_eq(steady_gap, 2);
        cr_assert_gt(slow_gap, STALL_TICKS / 2);
        cr_assert_gt(json_array_size(seen), 0);
        ASSERT_MATCHES(caught_up, "%s", value_dump(seen));

        for (int before = slow->checksums_verified; slow->checksums_verified == before;)
            peer_await(slow, "update");
        ASK(steady, "{'type': 'leave'}");
        ASK(slow, "{'type': 'leave'}");
    }
}

static bool is_full_snapshot(const json_t *update)
{
    return json_is_null(json_array_get(update, UPDATE_AGE));
}

Test(playing, begins_with_a_full_snapshot_and_sends_another_on_request)
{
    peer *player = peer_player(server_start(), TCP, "scuffle");
    cr_assert(is_full_snapshot(peer_await(player, "update")));
    cr_assert_not(is_full_snapshot(peer_await(player, "update")));
    SEND(player, "{'type': 'resync'}");
    WAIT_UNTIL(is_full_snapshot(peer_await(player, "update")));
}

Test(playing, ends_with_the_result_that_is_stored_and_a_return_to_the_lobby)
{
    server *host = server_start();
    peer *player = peer_player(host, WS, "quick");
    json_t *result = peer_await(player, "result");
    ASSERT_MATCHES(result, "{'ending': 'time', 'ticks': 60, 'players': [{'account': %lld}]}",
                   int_at(player->login, "account"));

    json_t *rows;
    WAIT_UNTIL(json_array_size(
        rows = SQL(host,
                   "SELECT account_id AS account, side, outcome, score, kills, deaths, "
                   "damage_dealt, damage_taken FROM match_players WHERE match_id = %lld",
                   int_at(result, "room"))));
    ASSERT_MATCHES(json_object_get(result, "players"), "%s", value_dump(rows));
    ASSERT_MATCHES(ASK(player, "{'type': 'join', 'rules': 'quick'}"), "{'type': 'reply'}");
}
