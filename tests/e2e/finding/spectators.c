#include "tests/e2e/rooms/matches.h"

E2E_SUITE(spectators);

static player watch(const server *host, const player *watched)
{
    return enter(host, formatted("{'type': 'join', 'room': %lld, 'spectate': true}",
                                 int_at(watched->seat, "room")));
}

Test(spectators, follow_a_match_to_its_result_and_cannot_play)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 1);
    player watcher = watch(host, &only);
    ASSERT_MATCHES(watcher.seat, "{'seat': -1, 'players': 1, 'spectators': 1}");
    await_matching(only.client, "roster", "{'spectators': 1}");
    ASSERT_REFUSED(step_right(watcher.client), "forbidden");
    ASSERT_REFUSED(ASK(watcher.client, "{'type': 'fill'}"), "forbidden");
    ASSERT_REFUSED(ASK(watcher.client, "{'type': 'ready'}"), "forbidden");

    walk(only.client, STEPS_TO_EXIT - 1);
    ASSERT_MATCHES(peer_await(watcher.client, "result"), "{'ending': 'solved', 'players': [{}]}");
    cr_assert_eq(state_of(watcher.client), state_of(only.client));
}

Test(spectators, move_nobody_and_keep_no_room_open)
{
    server *host = game_start();
    player only = sit_down(host, "pair");
    player leaver = watch(host, &only);
    player stayer = watch(host, &only);
    SEND(stayer.client, "[1, 1, 0, [[0, 100]]]");
    ASSERT_REFUSED(peer_await(stayer.client, "error"), "forbidden");
    ASSERT_MATCHES(ASK(leaver.client, "{'type': 'leave'}"), "{'type': 'reply'}");
    peer_await_tick(only.client, only.client->mirror->tick + 10);
    ASK(only.client, "{'type': 'leave'}");
    ASSERT_MATCHES(peer_await(stayer.client, "result"), "{'ending': 'empty'}");
}

Test(spectators, are_told_when_the_match_is_suspended)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    player watcher = watch(host, &only);
    walk(only.client, 1);
    ASK(only.client, "{'type': 'leave'}");
    ASSERT_MATCHES(peer_await(watcher.client, "unseated"), "{'code': 'suspended'}");
    ASSERT_MATCHES(ASK(watcher.client, "{'type': 'list'}"), "{'rooms': []}");
}

Test(spectators, resume_as_spectators_even_with_the_account_of_a_player)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    peer *second_screen = peer_connect(host, TCP);
    ASK(second_screen, "{'type': 'login', 'token': %s}", dump_at(only.client->login, "token"));
    player watcher = {
        second_screen,
        peer_sit(second_screen,
                 ASK(second_screen, "{'type': 'join', 'room': %lld, 'spectate': true}",
                     int_at(only.seat, "room")))};
    peer_hang_up(second_screen);
    resume(&watcher, host);
    walk(only.client, 1);
    peer_await_tick(watcher.client, 1);
}

Test(spectators, see_a_battle_without_what_its_players_hide)
{
    server *host = SERVER_START("--grace", "600");
    player first = sit_down(host, "battle_duel");
    player second = sit_down(host, "battle_duel");
    player watcher = watch(host, &first);
    peer_await_tick(first.client, watcher.client->mirror->tick);
    cr_assert_lt(rp_mirror_count(watcher.client->mirror), rp_mirror_count(first.client->mirror));
    cr_assert_lt(rp_mirror_count(watcher.client->mirror), rp_mirror_count(second.client->mirror));
}
