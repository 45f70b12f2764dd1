#include "tests/e2e/accounts/players.h"

E2E_SUITE(proxies);

#define TRUSTING "--trust-proxy", "127.0.0.0/8"

static json_t *guess(const server *host, int from, const char *name, const char *password)
{
    return log_in(through_proxy(host, formatted("192.0.2.%d", from), "https"), name, password)
        ->login;
}

static void assert_takes_no_password(const server *host, const char *scheme)
{
    peer *client = through_proxy(host, "192.0.2.1", scheme);
    ASSERT_MATCHES(client->hello, "{'passwords': false}");
    ASSERT_REFUSED(log_in(client, "Ada", PASSWORD)->login, "insecure");
    ASSERT_DONE(ASK(client, "{'type': 'login'}"));
    for (const char *const *type = WORDS("register", "change_password", "delete_account"); *type;
         type++)
        ASSERT_REFUSED(ASK(client,
                           "{'type': '%s', 'name': 'Bo', 'password': '%s', 'new_password': '%s'}",
                           *type, PASSWORD, PASSWORD),
                       "insecure");
}

static void assert_takes_password(peer *client)
{
    ASSERT_MATCHES(client->hello, "{'passwords': true}");
    ASSERT_DONE(log_in(client, "Ada", PASSWORD)->login);
}

Test(proxies, passwords_cross_websocket_only_locally_or_where_a_trusted_one_saw_tls)
{
    server *host = CHEAP_SERVER("--trust-proxy", "192.0.2.0/24");
    named_player(host, "Ada");
    assert_takes_password(peer_connect(host, WS));
    assert_takes_no_password(host, "https");
    server_stop(host, SIGTERM);

    host = CHEAP_SERVER("--trust-proxy", "::1", TRUSTING);
    assert_takes_no_password(host, "http");
    assert_takes_password(through_proxy(host, "192.0.2.1", "https"));
    server_stop(host, SIGTERM);

    assert_takes_password(
        through_proxy(CHEAP_SERVER("--allow-plain-passwords"), "192.0.2.1", "http"));
}

Test(proxies, a_trusted_ones_clients_each_have_their_own_connections)
{
    server *host = CHEAP_SERVER(TRUSTING, "--max-per-address", "1");
    peer *first = through_proxy(host, "192.0.2.1", "http");
    ASSERT_SERVED(first);
    ASSERT_SERVED(through_proxy(host, "192.0.2.2", "http"));
    ASSERT_REFUSED(through_proxy(host, "198.51.100.1, 192.0.2.1", "http")->hello, "server_full");
    ASSERT_SERVED(through_proxy(host, "2001:db8:0:1::1", "http"));
    ASSERT_SERVED(through_proxy(host, "2001:db8:0:2::1", "http"));
    ASSERT_REFUSED(through_proxy(host, "2001:db8:0:1::2", "http")->hello, "server_full");

    peer_hang_up(first);
    WAIT_UNTIL(value_matches(through_proxy(host, "192.0.2.1", "http")->hello,
                             value_of("{'type': 'hello'}")));
}

static json_t *guest_from(const server *host, const char *address)
{
    return ASK(through_proxy(host, address, "http"), "{'type': 'login'}");
}

Test(proxies, only_a_trusted_ones_clients_have_their_own_guests)
{
    server *host = CHEAP_SERVER("--guests-per-hour", "1");
    ASSERT_DONE(guest_from(host, "192.0.2.1"));
    ASSERT_REFUSED(guest_from(host, "192.0.2.2"), "rate_limited");
    server_stop(host, SIGTERM);

    host = CHEAP_SERVER("--guests-per-hour", "1", TRUSTING);
    for (const char *const *address = WORDS("192.0.2.1", "192.0.2.2", "127.0.0.1"); *address;
         address++) {
        ASSERT_DONE(guest_from(host, *address));
        ASSERT_REFUSED(guest_from(host, *address), "rate_limited");
    }
    ASSERT_SERVED(peer_guest(host, WS));
}

Test(proxies, an_address_may_send_only_so_many_passwords_and_fewer_wrong_ones)
{
    server *host =
        CHEAP_SERVER(TRUSTING, "--passwords-per-minute", "3", "--failures-per-hour", "2");
    named_player(host, "Ada");
    for (int i = 0; i < 3; i++) ASSERT_DONE(guess(host, 1, "Ada", PASSWORD));
    ASSERT_CONTAINS(text_at(guess(host, 1, "Ada", PASSWORD), "message"), "too many passwords");

    ASSERT_REFUSED(guess(host, 2, "Bo", PASSWORD), "bad_login");
    ASSERT_REFUSED(guess(host, 2, "Cy", PASSWORD), "bad_login");
    ASSERT_CONTAINS(text_at(guess(host, 2, "Ada", PASSWORD), "message"),
                    "too many wrong passwords");
    ASSERT_DONE(guess(host, 3, "Ada", PASSWORD));
}

Test(proxies, guessers_at_many_addresses_are_slowed_and_the_owner_still_gets_in)
{
    server *host = CHEAP_SERVER(TRUSTING);
    named_player(host, "Ada");
    for (int from = 1; from <= 12; from++)
        ASSERT_REFUSED(guess(host, from, "Ada", "a wrong guess"), "bad_login");
    ASSERT_REFUSED(guess(host, 12, "Ada", "another guess"), "rate_limited");
    ASSERT_DONE(guess(host, 100, "Ada", PASSWORD));
}

Test(proxies, must_be_given_as_addresses)
{
    ASSERT_FAILS(RUN(SERVE, "--trust-proxy", "proxy.example"), 2, "not an IP address");
    ASSERT_FAILS(RUN(SERVE, "--trust-proxy", "10.0.0.0/33"), 2, "from 0 to 32");
}
