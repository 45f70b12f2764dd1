/* The client library, getting its connection and its seat back by itself. */
#include "tests/e2e/rooms/matches.h"
#include "tests/e2e/support/library.h"

#include <sys/socket.h>

E2E_SUITE(reconnecting);

static void step(rp_client *client)
{
    rp_client_choose(client, "move", (rp_pair[]){{"direction", .text = "right"}, {0}});
    await(client, RP_NOTICE_REPLY);
    await(client, RP_NOTICE_UPDATE);
}

static rp_client *walker(const char *address)
{
    rp_client *client = ready_client(address);
    rp_client_join(client, "solo");
    await(client, RP_NOTICE_UPDATE);
    step(client);
    return client;
}

static void finish_walk(rp_client *client)
{
    cr_assert_not_null(await(client, RP_NOTICE_RESUMED)->value);
    await(client, RP_NOTICE_UPDATE);
    for (int i = 1; i < STEPS_TO_EXIT; i++) step(client);
    cr_assert(
        rp_value_is_text(rp_value_get(await(client, RP_NOTICE_RESULT)->value, "ending"), "solved"));
    cr_assert_eq(rp_client_counter(client, RP_COUNTER_INPUTS_LOST), 0);
}

static void cut(const rp_client *client, int socket)
{
    shutdown(rp_client_socket(client, socket).fd, SHUT_RDWR);
}

Test(reconnecting, goes_on_after_a_cut_over_either_transport)
{
    server *host = game_start();
    for (const char *const *scheme = WORDS("", "ws://"); *scheme; scheme++) {
        rp_client *client = walker(formatted("%s%s", *scheme, host->at));
        cut(client, 0);
        cr_assert_str_eq(await(client, RP_NOTICE_INTERRUPTED)->code, "disconnected");
        cr_assert_eq(rp_client_choose(client, "wait", NULL), 0);
        finish_walk(client);
    }
    ASSERT_MATCHES(SQL(host, "SELECT count(*) AS n FROM accounts"), "[{'n': 2}]");
}

Test(reconnecting, goes_on_after_a_restart_with_the_room_at_another_address)
{
    const char *address = reserve_address();
    write_game();
    server *host = GAME_SERVER("--listen", address, "--room-address", address);
    rp_client *client = walker(address);
    server_stop(host, SIGTERM);
    cr_assert_str_eq(await(client, RP_NOTICE_INTERRUPTED)->code, "shutting_down");
    GAME_SERVER("--listen", address, "--room-address", address);
    finish_walk(client);
    WAIT_UNTIL((rp_client_poll(client), rp_client_join(client, "solo")));
    await(client, RP_NOTICE_SEATED);
}

Test(reconnecting, is_not_mentioned_when_only_the_lobby_of_a_match_elsewhere_is_lost)
{
    const char *address = reserve_address();
    write_game();
    GAME_SERVER("--listen", address, "--room-address", address);
    rp_client *client = walker(address);
    cut(client, 0);
    step(client);
    WAIT_UNTIL((rp_client_poll(client), rp_client_list(client, NULL, 0)));
    await(client, RP_NOTICE_REPLY);
}

Test(reconnecting, works_in_the_lobby_and_finishes_a_leave)
{
    server *host = game_start();
    rp_client *client = walker(host->at);
    cut(client, 0);
    int64_t request = rp_client_abandon(client);
    await(client, RP_NOTICE_INTERRUPTED);
    cr_assert_eq(await(client, RP_NOTICE_LEFT)->request, request);

    cut(client, 0);
    await(client, RP_NOTICE_INTERRUPTED);
    cr_assert_null(await(client, RP_NOTICE_RESUMED)->value);
    rp_client_request(client, "unfinished", NULL);
    cr_assert_eq(rp_value_count(rp_value_get(await(client, RP_NOTICE_REPLY)->value, "rooms")), 0);
}

Test(reconnecting, ends_with_its_patience_or_at_another_key)
{
    const char *address = reserve_address();
    write_game();
    server *host = GAME_SERVER("--listen", address);
    rp_client *impatient = walker(address);
    rp_client *patient = walker(address);
    rp_client_set_patience(impatient, 200);
    server_kill(host);
    await(impatient, RP_NOTICE_INTERRUPTED);
    cr_assert_str_eq(await(impatient, RP_NOTICE_CLOSED)->code, "unreachable");

    await(patient, RP_NOTICE_INTERRUPTED);
    GAME_SERVER("--listen", address, "--data", "other");
    cr_assert_str_eq(await(patient, RP_NOTICE_CLOSED)->code, "key_changed");
}

Test(reconnecting, does_not_fight_over_a_seat_that_was_taken_on_purpose)
{
    server *host = game_start();
    rp_client *client = ready_client(host->at);
    rp_client_join(client, "solo");
    json_t *seat = value_from_msgpack((const rp_object *)await(client, RP_NOTICE_SEATED)->value);
    resume(&(player){peer_connect(host, TCP), seat}, host);
    cr_assert_str_eq(await(client, RP_NOTICE_LEFT)->code, "replaced");
}
