#include "tests/e2e/characters/mine.h"
#include "tests/e2e/cluster/cluster.h"

E2E_SUITE(campaigns);

static json_t *ask_to_go_on(peer *client, const json_t *seat)
{
    return ASK(client, "{'type': 'join', 'after': %lld}", int_at(seat, "room"));
}

static void go_on(player *who, const char *rules)
{
    who->seat = peer_sit(who->client, ask_to_go_on(who->client, who->seat));
    ASSERT_MATCHES(who->seat, "{'rules': '%s'}", rules);
    peer_await(who->client, "update");
}

static void walk_together(const player *one, const player *other)
{
    for (int32_t tick = 0; tick < 2 * STEPS_TO_EXIT; tick++) {
        peer *mover = (tick % 2 ? other : one)->client;
        if (mover->mirror->tick < tick) peer_await_tick(mover, tick);
        ASSERT_MATCHES(step_right(mover), "{'type': 'reply'}");
    }
}

Test(campaigns, a_party_goes_on_together_splits_for_a_smaller_room_and_meets_again)
{
    server *host = mine_serve();
    player ann = sit_down(host, "first");
    player bob = sit_down(host, "first");
    peer *stranger = peer_guest(host, WS);
    walk_together(&ann, &bob);
    ASSERT_MATCHES(peer_await(ann.client, "result"), "{'next': 'second'}");
    peer_await(bob.client, "result");
    ASSERT_REFUSED(ask_to_go_on(stranger, ann.seat), "not_found");

    /* At once: the pass that the win gave must already count. */
    go_on(&ann, "second");
    ASSERT_MATCHES(peer_await(bob.client, "moving_on"), "{'room': %lld, 'account': %lld}",
                   int_at(bob.seat, "room"), account_of(ann.client));
    go_on(&bob, "second");
    cr_assert_neq(int_at(ann.seat, "room"), int_at(bob.seat, "room"));

    mine_finish(&ann);
    go_on(&ann, "third");
    ASSERT_REFUSED(ASK(stranger, "{'type': 'join', 'room': %lld}", int_at(ann.seat, "room")),
                   "not_found");
    mine_finish(&bob);
    go_on(&bob, "third");
    json_t *result = peer_await(bob.client, "result");
    ASSERT_MATCHES(result, "{'room': %lld, 'players': [{'outcome': 'win'}, {'outcome': 'win'}]}",
                   int_at(ann.seat, "room"));
    cr_assert_null(json_object_get(result, "next"));
    ASSERT_CONTAINS(text_at(ask_to_go_on(bob.client, bob.seat), "message"), "nothing comes after");
}

Test(campaigns, only_winners_go_on)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    mine_play(ann, "prize");
    player playing = mine_enter(ann, "second");
    choose(ann, "give_up");
    cr_assert_null(json_object_get(peer_await(ann, "result"), "next"));
    ASSERT_REFUSED(ask_to_go_on(ann, playing.seat), "forbidden");
}

Test(campaigns, in_a_cluster_a_character_travels_to_the_node_and_its_gains_come_back)
{
    mine_write(MINE_RELICS);
    cluster *c = cluster_start_with(1, "mine");
    guest ann = cluster_enter(c, "{'type': 'create', 'rules': 'prize'}");
    walk(ann.player.client, STEPS_TO_EXIT);
    peer_await(ann.lobby, "progress");
    cr_assert_eq(count_of(ann.lobby, "gold"), 113);

    cluster_follow(c, &ann, ASK(ann.lobby, "{'type': 'create', 'rules': 'second'}"));
    walk(ann.player.client, STEPS_TO_EXIT);
    ASSERT_MATCHES(peer_await(ann.player.client, "result"), "{'next': 'third'}");
    cluster_follow(c, &ann, ask_to_go_on(ann.lobby, ann.player.seat));
    ASSERT_MATCHES(ann.player.seat, "{'rules': 'third'}");
    WAIT_UNTIL(count_of(ann.lobby, "gold") == 116);
}
