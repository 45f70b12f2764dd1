#include "tests/e2e/support/peer.h"

E2E_SUITE(connections);

#define FORWARDED "X-Forwarded-For: 192.0.2.1"

Test(connections, last_while_they_answer_keepalives_and_end_when_silent_or_anonymous)
{
    enum { TIMEOUT_MS = 4000 };
    server *host = SERVER_START("--pack", SMALL_PACK, "--timeout", "4");
    int64_t began_ms = rp_clock_ms();
    peer *answering[] = {peer_guest(host, TCP), peer_guest(host, WS)};
    peer *silent = peer_player(host, TCP, "pair");
    peer *resting = peer_guest(host, TCP);
    peer *anonymous = peer_connect(host, WS);
    int wordless = server_socket(host);

    /* Nothing but keepalives comes to a client in the lobby, and it sends nothing unasked. */
    int64_t outlasted_ms = rp_clock_ms() + TIMEOUT_MS * 5 / 4;
    for (bool has_outlasted = false; !has_outlasted; pause_or_give_up(began_ms, "keepalives")) {
        has_outlasted = !peer_poll(anonymous);
        REQUIRE(!has_outlasted || rp_clock_ms() - began_ms >= TIMEOUT_MS, "dropped too early");
        for (size_t i = 0; i < RP_COUNT(answering); i++) {
            REQUIRE(peer_poll(answering[i]), "%s", answering[i]->link->failure.why.text);
            has_outlasted &= answering[i]->link->heard_at_ms > outlasted_ms;
        }
    }
    for (size_t i = 0; i < RP_COUNT(answering); i++) ASSERT_SERVED(answering[i]);

    ASSERT_MATCHES(peer_last_words(anonymous),
                   "{'code': 'timed_out', 'message': 'there was no login within 4 s'}");
    cr_assert_eq(recv(wordless, &(char){0}, 1, 0), 0);
    WAIT_UNTIL(server_figure(host, "players") == 0);
    ASSERT_MATCHES(peer_last_words(silent),
                   "{'code': 'timed_out', 'message': 'nothing was received for 4 s'}");
    WAIT_UNTIL(server_figure(host, "connections") == 2);
    ASSERT_MATCHES(peer_last_words(resting),
                   "{'code': 'timed_out', 'message': 'nothing was received for 8 s'}");
}

Test(connections, beyond_the_limit_are_told_so_and_the_console_still_gets_in)
{
    server *host = SERVER_START("--max-connections", "2");
    peer *staying = peer_guest(host, TCP);
    peer *leaving = peer_guest(host, WS);
    for (transport over = TCP; over < TRANSPORTS; over++)
        ASSERT_REFUSED(peer_last_words(peer_open(host, over, NULL)), "server_full");
    ASSERT_FAILS(BOTS_RUN(host, "--bots", "1"), 1, "all the connections that it allows");
    ASSERT_SERVED(staying);
    ASSERT_SUCCEEDS(ADMIN(host, "status"));

    peer_hang_up(leaving);
    WAIT_UNTIL(
        value_matches(peer_receive(peer_open(host, TCP, NULL)), value_of("{'type': 'hello'}")));
}

Test(connections, from_one_address_are_limited_behind_a_proxy_but_not_on_loopback)
{
    server *host = SERVER_START("--max-per-address", "2");
    for (int i = 0; i < 2; i++)
        ASSERT_MATCHES(peer_receive(peer_open(host, WS, FORWARDED)), "{'type': 'hello'}");
    ASSERT_REFUSED(peer_last_words(peer_open(host, WS, FORWARDED)), "server_full");
    ASSERT_SERVED(peer_connect(host, WS));
}

Test(connections, behind_a_proxy_make_few_guests_but_may_still_use_a_token)
{
    server *host = SERVER_START("--guests-per-hour", "1");
    json_t *first = ASK(peer_open(host, WS, FORWARDED), "{'type': 'login'}");
    peer *second = peer_open(host, WS, FORWARDED);
    ASSERT_REFUSED(ASK(second, "{'type': 'login'}"), "rate_limited");
    ASSERT_MATCHES(ASK(second, "{'type': 'login', 'token': %s}", dump_at(first, "token")),
                   "{'type': 'reply'}");
    ASSERT_SERVED(peer_guest(host, WS));
}

Test(connections, of_the_console_take_no_players_place)
{
    server *host = SERVER_START("--max-connections", "1");
    rp_link *console = rp_link_connect_admin(host->data);
    WAIT_UNTIL(rp_link_poll(console, &(const rp_object *){NULL}) == RP_LINK_MESSAGE);
    ASSERT_SERVED(peer_guest(host, TCP));
    ASSERT_REFUSED(peer_last_words(peer_open(host, TCP, NULL)), "server_full");
    rp_link_free(console);
}
