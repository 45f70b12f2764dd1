/* The ranked queue. */
#include "tests/e2e/rooms/matches.h"

E2E_SUITE(queue);

static server *ranked_server(void)
{
    write_game();
    write_file(
        "game/ranked.yaml",
        "rules:\n"
        "  duel: {mode: arena, sides: free_for_all, map: pit, body: walker, min_players: 2,\n"
        "         ranked_players: 2, time_limit: 600}\n"
        "  doubles: {mode: arena, sides: teams, map: pit, body: walker, min_players: 2,\n"
        "            ranked_players: 4, time_limit: 0.5, start_delay: 0.1}\n");
    return game_restart();
}

static peer *queued(const server *host, const char *keys)
{
    peer *client = peer_guest(host, TCP);
    ASSERT_MATCHES(ASK(client, "{'type': 'queue', %s}", keys), "{'type': 'reply'}");
    return client;
}

static json_t *take_match(peer *client)
{
    return peer_sit(client, peer_await(client, "matched"));
}

Test(queue, makes_a_closed_match_that_changes_ratings)
{
    server *host = ranked_server();
    peer *stayer = queued(host, "'rules': 'duel'");
    peer *leaver = queued(host, "'rules': 'duel'");
    json_t *room = take_match(stayer);
    ASSERT_MATCHES(take_match(leaver), "{'room': %lld, 'ranked': true}", int_at(room, "room"));
    peer_await_tick(leaver, 10);

    peer *stranger = peer_guest(host, TCP);
    ASSERT_REFUSED(ASK(stranger, "{'type': 'join', 'room': %lld}", int_at(room, "room")),
                   "room_closed");
    ASSERT_MATCHES(
        ASK(stranger, "{'type': 'join', 'room': %lld, 'spectate': true}", int_at(room, "room")),
        "{'type': 'reply'}");
    ASSERT_REFUSED(ASK(stayer, "{'type': 'fill'}"), "forbidden");

    ASK(leaver, "{'type': 'leave'}");
    peer_await(stayer, "progress");
    ASSERT_MATCHES(SQL(host, "SELECT rating > 1500 AS rose FROM ratings ORDER BY account_id"),
                   "[{'rose': 1}, {'rose': 0}]");
}

Test(queue, keeps_friends_on_one_team)
{
    server *host = ranked_server();
    peer *players[4] = {queued(host, "'rules': 'doubles'"), peer_guest(host, TCP)};
    json_t *party = ASK(players[1], "{'type': 'queue', 'rules': 'doubles', 'size': 2}");
    ASSERT_MATCHES(party, "{'state': 'forming'}");
    players[2] = queued(host, "'rules': 'doubles'");
    players[3] = queued(host, formatted("'party': %s", dump_at(party, "party")));
    ASSERT_MATCHES(peer_await(players[1], "queue"), "{'state': 'searching', 'players': [{}, {}]}");
    for (size_t i = 0; i < RP_COUNT(players); i++) take_match(players[i]);

    peer_await(players[0], "progress");
    ASSERT_MATCHES(SQL(host,
                       "SELECT group_concat(account_id) AS team FROM (SELECT * FROM match_players "
                       "ORDER BY account_id) GROUP BY side ORDER BY team"),
                   "[{'team': '1,3'}, {'team': '2,4'}]");
}

Test(queue, forgets_those_who_leave_it_in_any_way)
{
    server *host = ranked_server();
    ASK(queued(host, "'rules': 'duel'"), "{'type': 'unqueue'}");
    peer *busy = queued(host, "'rules': 'duel'");
    peer_sit(busy, ASK(busy, "{'type': 'join', 'rules': 'solo'}"));

    peer *friend = peer_guest(host, TCP);
    json_t *party = ASK(friend, "{'type': 'queue', 'rules': 'doubles', 'size': 2}");
    peer_hang_up(queued(host, formatted("'party': %s", dump_at(party, "party"))));
    await_matching(friend, "queue", "{'state': 'disbanded'}");

    peer *first = queued(host, "'rules': 'duel'");
    peer *second = queued(host, "'rules': 'duel'");
    cr_assert_eq(int_at(take_match(first), "room"), int_at(take_match(second), "room"));
}

Test(queue, calls_a_match_off_unrated_if_someone_does_not_come)
{
    server *host = ranked_server();
    peer *keen = queued(host, "'rules': 'duel'");
    queued(host, "'rules': 'duel'");
    take_match(keen);
    ASSERT_MATCHES(peer_await(keen, "result"), "{'ending': 'cancelled', 'players': []}");
    ASSERT_MATCHES(SQL(host, "SELECT * FROM ratings"), "[]");
}

Test(queue, refuses_what_cannot_be_queued)
{
    server *host = ranked_server();
    peer *client = peer_guest(host, TCP);
    ASSERT_REFUSED(ASK(client, "{'type': 'queue', 'rules': 'pair'}"), "not_found");
    ASSERT_REFUSED(ASK(client, "{'type': 'queue', 'party': 'ABCDEFGH'}"), "not_found");
    ASSERT_REFUSED(ASK(client, "{'type': 'queue', 'rules': 'duel', 'size': 2}"), "bad_field");
    ASSERT_REFUSED(ASK(client, "{'type': 'queue'}"), "bad_field");

    ASK(client, "{'type': 'queue', 'rules': 'duel'}");
    peer *twin = peer_connect(host, TCP);
    ASK(twin, "{'type': 'login', 'token': %s}", dump_at(client->login, "token"));
    ASSERT_REFUSED(ASK(twin, "{'type': 'queue', 'rules': 'duel'}"), "already_queued");
}
