/* Finding a game in a cluster is as it is in one process. */
#include "proto/requests.h"
#include "tests/e2e/cluster/cluster.h"

E2E_SUITE(cluster_rooms);

static long long room_of(const guest *who)
{
    return int_at(who->player.seat, "room");
}

Test(cluster_rooms, go_to_the_least_loaded_node_and_are_listed_and_found_from_the_hub)
{
    cluster *c = cluster_start();
    guest first = cluster_enter(c, "{'type': 'create', 'rules': 'scuffle'}");
    guest second = cluster_enter(c, "{'type': 'create', 'rules': 'scuffle'}");
    cr_assert_neq(first.node, second.node);
    json_t *rooms = json_object_get(ASK(first.lobby, "{'type': 'list'}"), "rooms");
    ASSERT_MATCHES(rooms, "[{'room': %lld}, {'room': %lld}]",
                   RP_MIN(room_of(&first), room_of(&second)),
                   RP_MAX(room_of(&first), room_of(&second)));

    cr_assert_eq(
        cluster_enter(c, formatted("{'type': 'join', 'room': %lld}", room_of(&second))).node,
        second.node);
    guest secretive = cluster_enter(c, "{'type': 'create', 'rules': 'duo', 'private': true}");
    guest friend = cluster_enter(
        c, formatted("{'type': 'join', 'code': %s}", dump_at(secretive.player.seat, "code")));
    cr_assert_eq(room_of(&friend), room_of(&secretive));
    ASSERT_REFUSED(
        ASK(first.lobby, "{'type': 'join', 'code': %s}", dump_at(secretive.player.seat, "code")),
        "room_closed");
    ASSERT_REFUSED(ASK(first.lobby, "{'type': 'join', 'code': 'ABCDEFGH'}"), "not_found");
    ASSERT_REFUSED(ASK(first.lobby, "{'type': 'join', 'room': 5}"), "not_found");
}

Test(cluster_rooms, are_filled_before_others_open_even_in_a_rush)
{
    cluster *c = cluster_start();
    peer *players[12];
    for (size_t i = 0; i < RP_COUNT(players); i++) players[i] = peer_guest(c->hub, TCP);
    for (size_t i = 0; i < RP_COUNT(players); i++)
        SEND(players[i], "{'type': 'join', 'id': 9, 'rules': 'duo'}");
    for (size_t i = 0; i < RP_COUNT(players); i++)
        cluster_follow(c, &(guest){players[i]}, peer_await(players[i], "reply"));
    cr_assert_eq(server_figure(c->nodes[0], "rooms") + server_figure(c->nodes[1], "rooms"),
                 RP_COUNT(players) / 2);
}

Test(cluster_rooms, never_go_to_a_node_with_another_pack)
{
    cluster *c = cluster_start();
    server_stop(c->nodes[0], SIGTERM);
    c->pack = SMALL_PACK;
    cluster_start_node(c, 0);
    await_log(c->hub, "node0 has another pack");
    for (int i = 0; i < 3; i++)
        cr_assert_eq(cluster_enter(c, "{'type': 'create', 'rules': 'pair'}").node, 1);
}

Test(cluster_rooms, are_suspended_continued_rematched_and_watched_again_through_the_hub)
{
    cluster *c = cluster_start();
    guest who = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    long long room = room_of(&who);
    walk(who.player.client, 1);
    ASK(who.player.client, "{'type': 'leave'}");
    ASSERT_MATCHES(ASK(who.lobby, "{'type': 'unfinished'}"), "{'rooms': [{'room': %lld}]}", room);
    cluster_follow(c, &who, ASK(who.lobby, "{'type': 'join', 'room': %lld}", room));
    walk(who.player.client, STEPS_TO_EXIT - 1);
    ASSERT_MATCHES(peer_await(who.lobby, "progress"), "{'room': %lld}", room);

    cluster_follow(c, &who, ASK(who.lobby, "{'type': 'join', 'rematch': %lld}", room));
    cr_assert_neq(room_of(&who), room);

    json_t *pass = ASK(who.lobby, "{'type': 'watch', 'match': %lld}", room);
    cluster_follow(c, &who, pass);
    ASSERT_MATCHES(who.player.seat, "{'room': %lld, 'seat': -1}", room);
    peer_await_tick(who.player.client, STEPS_TO_EXIT);
    ASSERT_REFUSED(peer_sit(peer_connect(c->nodes[who.node], TCP), pass), "bad_ticket");
}

Test(cluster_rooms, give_a_viewer_at_a_node_nothing_that_takes_a_login)
{
    cluster *c = cluster_start();
    guest who = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    walk(who.player.client, STEPS_TO_EXIT);
    peer_await(who.lobby, "progress");
    cluster_follow(
        c, &who, ASK(who.lobby, "{'type': 'watch', 'match': %lld, 'paused': true}", room_of(&who)));

    peer *viewer = who.player.client;
    ASSERT_CONTAINS(text_at(ASK(viewer, "{'type': 'profile'}"), "message"), "without a login");
    for (const rp_request_rule *rule = rp_request_rules; rule < rp_request_rules + RP_REQUEST_TYPES;
         rule++) {
        bool takes_login = rule->phases & RP_PHASE_LOBBY && !(rule->phases & RP_PHASE_VISITING);
        if (takes_login) ASSERT_REFUSED(ASK(viewer, "{'type': '%s'}", rule->name), "out_of_phase");
    }
    ASSERT_MATCHES(ASK(viewer, "{'type': 'pack', 'hash': %s}", dump_at(who.player.seat, "pack")),
                   "{'type': 'reply'}");
    ASSERT_MATCHES(ASK(viewer, "{'type': 'playback', 'paused': false}"), "{'type': 'reply'}");
    ASSERT_MATCHES(ASK(viewer, "{'type': 'leave'}"), "{'type': 'reply'}");
}

Test(cluster_rooms, are_made_from_the_ranked_queue)
{
    cluster *c = cluster_start_with(1, NULL);
    guest players[] = {{peer_guest(c->hub, TCP)}, {peer_guest(c->hub, TCP)}};
    for (size_t i = 0; i < RP_COUNT(players); i++)
        ASK(players[i].lobby, "{'type': 'queue', 'rules': 'battle_duel'}");
    for (size_t i = 0; i < RP_COUNT(players); i++)
        cluster_follow(c, &players[i], peer_await(players[i].lobby, "matched"));
    ASK(players[1].player.client, "{'type': 'leave'}");
    peer_await(players[0].lobby, "progress");
    ASSERT_MATCHES(SQL(c->hub, "SELECT rating > 1500 AS rose FROM ratings ORDER BY account_id"),
                   "[{'rose': 1}, {'rose': 0}]");
}

Test(cluster_rooms, are_played_by_unchanged_bots_on_every_transport)
{
    cluster *c = cluster_start();
    for (const char *const *over = WORDS("tcp", "udp", "ws"); *over; over++) {
        json_t *summary =
            value_parse(ASSERT_SUCCEEDS(BOTS_RUN(c->hub, "--transport", *over, "--rules", "scuffle",
                                                 "--bots", "8", "--seconds", "1", "--json")));
        ASSERT_MATCHES(summary, "{'joined': 8, 'errors': 0, 'desyncs': 0}");
        cr_assert_gt(int_at(summary, "checksums"), 0);
    }
}
