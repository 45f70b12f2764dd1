/* Solo turn matches, put away and continued. */
#include "server/store/saved_rooms.h"
#include "tests/e2e/rooms/matches.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(suspending);

static peer *log_in_again(const server *host, const player *who)
{
    peer *client = peer_connect(host, TCP);
    client->login =
        ASK(client, "{'type': 'login', 'token': %s}", dump_at(who->client->login, "token"));
    return client;
}

static json_t *ask_to_join(peer *client, const player *who)
{
    return ASK(client, "{'type': 'join', 'room': %lld}", int_at(who->seat, "room"));
}

Test(suspending, keeps_the_undo_history_across_a_restart)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 2);
    uint32_t left_at = state_of(only.client);
    ASSERT_MATCHES(ASK(only.client, "{'type': 'leave'}"), "{'suspended': true}");
    cr_assert_eq(server_figure(host, "rooms"), 0);
    server_kill(host);

    host = game_restart();
    cr_assert_eq(server_figure(host, "rooms"), 0);
    peer *client = log_in_again(host, &only);
    ASSERT_MATCHES(ASK(client, "{'type': 'unfinished'}"),
                   "{'rooms': [{'room': %lld, 'rules': 'solo', 'setup': {'level': 'corridor'}}]}",
                   int_at(only.seat, "room"));
    peer_sit(client, ask_to_join(client, &only));
    peer_await(client, "update");
    cr_assert_eq(state_of(client), left_at);
    for (int i = 0; i < 2; i++) ASSERT_MATCHES(choose(client, "undo"), "{'type': 'reply'}");
    ASSERT_REFUSED(choose(client, "undo"), "illegal_choice");

    walk(client, STEPS_TO_EXIT);
    ASSERT_MATCHES(peer_await(client, "result"), "{'ending': 'solved'}");
    ASSERT_MATCHES(ASK(client, "{'type': 'unfinished'}"), "{'rooms': []}");
}

Test(suspending, follows_a_drop_and_ends_with_the_secret)
{
    write_game();
    server *host = GAME_SERVER("--grace", "0");
    player only = sit_down(host, "solo");
    walk(only.client, 1);
    peer_hang_up(only.client);
    WAIT_UNTIL(server_figure(host, "rooms") == 0);
    resume(&only, host);
    walk(only.client, 1);

    /* This time it is a checkpoint and a journal that bring it back. */
    server_kill(host);
    resume(&only, game_restart());
    walk(only.client, STEPS_TO_EXIT - 2);
    ASSERT_MATCHES(peer_await(only.client, "result"), "{'ending': 'solved'}");
}

Test(suspending, is_for_the_owner_alone)
{
    server *host = game_start();
    player owner = sit_down(host, "solo");
    walk(owner.client, 1);
    ASK(owner.client, "{'type': 'leave'}");
    peer *other = peer_guest(host, TCP);
    ASSERT_MATCHES(ASK(other, "{'type': 'unfinished'}"), "{'rooms': []}");
    ASSERT_REFUSED(ask_to_join(other, &owner), "not_found");
    cr_assert_eq(server_figure(host, "rooms"), 0);
}

Test(suspending, gives_no_seat_to_another_account_that_logs_in_while_the_match_is_fetched)
{
    server *host = game_start();
    player owner = sit_down(host, "solo");
    walk(owner.client, 1);
    ASK(owner.client, "{'type': 'leave'}");
    peer *other = peer_connect(host, TCP);

    /* So that it reads both at once, before the database can answer the first. */
    process_freeze(host->process);
    SEND(other, "{'type': 'resume', 'id': 100, 'room': %lld, 'secret': %s}",
         int_at(owner.seat, "room"), dump_at(owner.seat, "secret"));
    SEND(other, "{'type': 'login', 'id': 101}");
    process_thaw(host->process);
    json_t *refusal = peer_await(other, "error");
    ASSERT_MATCHES(refusal, "{'id': 100, 'message': 'you have logged in meanwhile'}");

    resume(&owner, host);
    walk(owner.client, STEPS_TO_EXIT - 1);
    ASSERT_MATCHES(peer_await(owner.client, "result"), "{'ending': 'solved'}");
}

Test(suspending, does_not_happen_to_an_abandoned_or_untouched_match)
{
    server *host = game_start();
    player untouched = sit_down(host, "solo");
    player abandoned = sit_down(host, "solo");
    walk(abandoned.client, 1);
    ASK(untouched.client, "{'type': 'leave'}");
    ASK(abandoned.client, "{'type': 'leave', 'abandon': true}");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 2);
    ASSERT_MATCHES(ASK(untouched.client, "{'type': 'unfinished'}"), "{'rooms': []}");
    ASSERT_REFUSED(ask_to_join(abandoned.client, &abandoned), "not_found");
}

Test(suspending, one_too_many_ends_the_oldest)
{
    server *host = game_start();
    player first = sit_down(host, "solo");
    peer *client = first.client;
    for (int suspended = 1; suspended <= RP_SUSPENDED_PER_ACCOUNT_MAX + 1; suspended++) {
        walk(client, 1);
        ASSERT_MATCHES(ASK(client, "{'type': 'leave'}"), "{'suspended': true}");
        if (suspended == RP_SUSPENDED_PER_ACCOUNT_MAX)
            ASSERT_MATCHES(SQL(host, "SELECT id FROM matches"), "[]");
        /* Each connection has a rate of its own. */
        if (suspended % 10 == 0) client = log_in_again(host, &first);
        peer_sit(client, ASK(client, "{'type': 'join', 'rules': 'solo'}"));
        peer_await(client, "update");
    }
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) > 0);
    ASSERT_MATCHES(SQL(host, "SELECT id FROM matches"), "[{'id': %lld}]",
                   int_at(first.seat, "room"));
    cr_assert_eq(json_array_size(json_object_get(ASK(client, "{'type': 'unfinished'}"), "rooms")),
                 RP_SUSPENDED_PER_ACCOUNT_MAX);
}

Test(suspending, survives_a_later_version_of_the_rules_where_a_journal_would_not)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 1);
    ASK(only.client, "{'type': 'leave'}");
    server_stop(host, SIGTERM);
    database_change("data/rooms.db", "UPDATE journals SET mode_version = 0");
    resume(&only, game_restart());
    walk(only.client, STEPS_TO_EXIT - 1);
    ASSERT_MATCHES(peer_await(only.client, "result"), "{'ending': 'solved'}");
}

Test(suspending, keeps_a_match_on_the_pack_that_it_began_with)
{
    server *host = game_start();
    player suspended = sit_down(host, "solo");
    player live = sit_down(host, "solo");
    walk(suspended.client, 1);
    walk(live.client, 1);
    ASK(suspended.client, "{'type': 'leave'}");
    server_kill(host);

    cr_assert_eq(remove("game/puzzle.yaml"), 0);
    host = game_restart();
    /* One after the other, so that the second finds the pack only in the store. */
    player *players[] = {&live, &suspended};
    for (size_t i = 0; i < RP_COUNT(players); i++) {
        resume(players[i], host);
        ASSERT_MATCHES(
            ASK(players[i]->client, "{'type': 'pack', 'hash': %s}", dump_at(live.seat, "pack")),
            "{'type': 'reply'}");
        walk(players[i]->client, STEPS_TO_EXIT - 1);
        ASSERT_MATCHES(peer_await(players[i]->client, "result"), "{'ending': 'solved'}");
    }
}
