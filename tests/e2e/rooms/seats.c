/* A dropped player's seat. */
#include "tests/e2e/rooms/matches.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(seats);

Test(seats, are_held_for_a_dropped_player_and_others_see_that)
{
    server *host = game_start();
    player first = sit_down(host, "pair");
    player second = sit_down(host, "pair");
    peer_hang_up(first.client);
    await_matching(second.client, "roster",
                   "{'players': [{'seat': 0, 'away': true}, {'seat': 1}]}");
    ASSERT_REFUSED(
        ASK(peer_guest(host, TCP), "{'type': 'join', 'room': %lld}", int_at(first.seat, "room")),
        "room_full");

    resume(&first, host);
    json_t *players = json_object_get(peer_await(second.client, "roster"), "players");
    cr_assert_null(json_object_get(json_array_get(players, 0), "away"));
    peer_await_tick(first.client, first.client->mirror->tick + 10);
}

Test(seats, can_be_resumed_before_the_old_connection_is_seen_to_close)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    peer *old = only.client;
    walk(old, 1);
    resume(&only, host);
    ASSERT_MATCHES(peer_await(old, "unseated"), "{'code': 'replaced'}");
    cr_assert_eq(state_of(only.client), state_of(old));
    ASSERT_REFUSED(step_right(old), "out_of_phase");

    peer_hang_up(old);
    walk(only.client, STEPS_TO_EXIT - 1);
    ASSERT_MATCHES(peer_await(only.client, "result"), "{'ending': 'solved'}");
}

Test(seats, are_resumed_only_with_their_own_secret)
{
    server *host = game_start();
    player owner = sit_down(host, "solo");
    player other = sit_down(host, "solo");
    long long room = int_at(owner.seat, "room");
    const char *wrong[] = {dump_at(other.seat, "secret"), "{'$binary': ''}",
                           formatted("{'$binary': '01%s'}", repeated("00", 31))};
    for (size_t i = 0; i < RP_COUNT(wrong); i++)
        ASSERT_REFUSED(ASK(peer_connect(host, TCP),
                           "{'type': 'resume', 'room': %lld, 'secret': %s}", room, wrong[i]),
                       "bad_secret");
    ASSERT_REFUSED(ASK(peer_guest(host, TCP), "{'type': 'resume', 'room': %lld, 'secret': %s}",
                       room, dump_at(owner.seat, "secret")),
                   "bad_secret");
    walk(owner.client, 1);
}

Test(seats, go_back_to_their_account_without_the_secret)
{
    server *host = game_start();
    player first = sit_down(host, "duo");
    sit_down(host, "duo");
    peer *again = peer_connect(host, WS);
    ASK(again, "{'type': 'login', 'token': %s}", dump_at(first.client->login, "token"));
    long long room = int_at(first.seat, "room");
    ASSERT_REFUSED(ASK(again, "{'type': 'join', 'room': %lld}", room), "already_seated");

    peer_hang_up(first.client);
    WAIT_UNTIL(server_figure(host, "players_away") == 1);
    ASSERT_MATCHES(ASK(again, "{'type': 'unfinished'}"), "{'rooms': [{'room': %lld}]}", room);
    ASSERT_MATCHES(peer_sit(again, ASK(again, "{'type': 'join', 'rules': 'duo'}")),
                   "{'room': %lld, 'seat': 0}", room);
}

/* Returns the player's connection to the lobby, once their seat is being held. */
static peer *drop_and_log_in(const server *host, const player *who)
{
    peer_hang_up(who->client);
    WAIT_UNTIL(server_figure(host, "players_away") == 1);
    peer *again = peer_connect(host, TCP);
    ASK(again, "{'type': 'login', 'token': %s}", dump_at(who->client->login, "token"));
    return again;
}

Test(seats, are_found_by_their_rules_after_a_reload)
{
    server *host = game_start();
    player only = sit_down(host, "pair");
    peer *again = drop_and_log_in(host, &only);
    write_file("game/more.yaml", "damage_types: {sharp: {}}\n");
    ADMIN_JSON(host, "reload");
    ASSERT_MATCHES(peer_sit(again, ASK(again, "{'type': 'join', 'rules': 'pair'}")),
                   "{'room': %lld}", int_at(only.seat, "room"));
}

Test(seats, are_found_by_their_rules_on_a_server_that_is_draining)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    peer *again = drop_and_log_in(host, &only);
    ADMIN_JSON(host, "drain");
    ASSERT_REFUSED(ASK(again, "{'type': 'join', 'rules': 'solo', 'setup': {'difficulty': 'hard'}}"),
                   "unavailable");
    ASSERT_MATCHES(ASK(again, "{'type': 'join', 'rules': 'solo'}"), "{'room': %lld}",
                   int_at(only.seat, "room"));
}

Test(seats, are_given_up_when_the_grace_period_ends)
{
    write_game();
    server *host = GAME_SERVER("--grace", "1");
    player arena[] = {sit_down(host, "pair"), sit_down(host, "pair")};
    player puzzle[] = {sit_down(host, "duo"), sit_down(host, "duo")};
    peer_hang_up(arena[0].client);
    peer_hang_up(puzzle[0].client);
    await_matching(arena[1].client, "roster", "{'players': [{'seat': 1}]}");
    await_matching(puzzle[1].client, "roster", "{'players': [{'seat': 1}]}");
    ASSERT_REFUSED(ask_to_resume(&arena[0], host), "room_closed");
    ASSERT_REFUSED(ask_to_resume(&puzzle[0], host), "room_closed");

    peer_hang_up(arena[1].client);
    peer_hang_up(puzzle[1].client);
    WAIT_UNTIL(server_figure(host, "rooms") == 0);
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 2);
}

Test(seats, do_not_reset_a_deadline_by_being_resumed)
{
    server *host = game_start();
    player first = sit_down(host, "duo");
    sit_down(host, "duo");
    long long before = int_at(peer_await(first.client, "deadline"), "ms");
    peer_await_tick(sit_down(host, "pair").client, 10);
    ask_to_resume(&first, host);
    cr_assert_lt(int_at(peer_await(first.client, "deadline"), "ms"), before - 100);
}

Test(seats, stop_an_arena_while_all_of_them_are_empty)
{
    server *host = game_start();
    player only = sit_down(host, "scuffle");
    peer_hang_up(only.client);
    WAIT_UNTIL(server_figure(host, "players_away") == 1);
    json_t *before = json_array_get(ADMIN_JSON(host, "rooms"), 0);
    peer_await_tick(sit_down(host, "pair").client, 10);
    ASSERT_MATCHES(json_array_get(ADMIN_JSON(host, "rooms"), 0), "{'tick': %lld}",
                   int_at(before, "tick"));
}

Test(seats, bring_the_result_of_a_match_that_ended_meanwhile)
{
    server *host = game_start();
    player away = sit_down(host, "quick");
    player there = sit_down(host, "quick");
    peer_hang_up(away.client);
    json_t *result = peer_await(there.client, "result");
    ASSERT_REFUSED(ask_to_resume(&away, host), "room_closed");
    ASSERT_MATCHES(peer_await(away.client, "result"), "%s", value_dump(result));
}

Test(seats, cannot_be_resumed_with_a_secret_from_before_logging_out_everywhere)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 1);
    ASK(only.client, "{'type': 'logout', 'everywhere': true}");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM nodes WHERE last_notice > 0")) == 1);
    ASSERT_REFUSED(ask_to_resume(&only, host), "bad_secret");
    server_kill(host);
    ASSERT_REFUSED(ask_to_resume(&only, game_restart()), "bad_secret");
}

static bool is_revoked(player *who, const server *host)
{
    bool is_refused = value_matches(ask_to_resume(who, host), value_of("{'code': 'bad_secret'}"));
    peer_hang_up(who->client);
    return is_refused;
}

Test(seats, are_not_given_for_a_secret_that_is_revoked_while_the_match_is_fetched)
{
    server *host = game_start();
    player other = sit_down(host, "solo");
    player puzzler = sit_down(host, "solo");
    peer *owner = puzzler.client;
    walk(owner, 1);
    ASK(owner, "{'type': 'leave'}");
    /* Its secret is checked without the store, and so shows when the revocation has come. */
    player fighter = {owner, peer_sit(owner, ASK(owner, "{'type': 'join', 'rules': 'pair'}"))};
    peer *thief = peer_connect(host, TCP);

    /* The store waits a second for the lock, and the fetching waits behind that. */
    sqlite3 *intruder = database_lock("data/rooms.db");
    send_step_right(other.client);
    ASSERT_SERVED(other.client);
    SEND(thief, "{'type': 'resume', 'id': 100, 'room': %lld, 'secret': %s}",
         int_at(puzzler.seat, "room"), dump_at(puzzler.seat, "secret"));
    ASSERT_SERVED(thief);
    ASK(owner, "{'type': 'logout', 'everywhere': true}");
    WAIT_UNTIL(is_revoked(&fighter, host));
    database_unlock(intruder);
    ASSERT_MATCHES(peer_receive(thief), "{'type': 'error', 'id': 100}");
}

Test(seats, lose_their_secrets_even_if_the_database_fails_before_the_rooms_are_told)
{
    server *host = game_start();
    player only = sit_down(host, "pair");
    database_change("data/riposte.db", "ALTER TABLE nodes RENAME TO mislaid");
    ASK(only.client, "{'type': 'logout', 'everywhere': true}");
    WAIT_UNTIL(strstr(read_file(host->process->err_path), "no such table: nodes"));
    database_change("data/riposte.db", "ALTER TABLE mislaid RENAME TO nodes");
    WAIT_UNTIL(is_revoked(&only, host));
}
