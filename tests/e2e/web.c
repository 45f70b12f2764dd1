#include "tests/e2e/support/peer.h"

E2E_SUITE(web);

#define UPGRADE                                                                                    \
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"                   \
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"

static const char *get(const server *host, const char *path, const char *name, const char *headers)
{
    return server_exchange(host,
                           formatted("GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", path, name, headers));
}

Test(web, healthz_says_ok)
{
    server *host = server_start();
    const char *answer = get(host, "/healthz", host->at, "");
    ASSERT_CONTAINS(answer, "HTTP/1.1 200 OK\r\n");
    cr_assert_str_eq(strstr(answer, "\r\n\r\n"), "\r\n\r\nok\n");

    answer = server_exchange(host, "HEAD /healthz?probe HTTP/1.1\r\nHost: localhost\r\n\r\n");
    ASSERT_CONTAINS(answer, "HTTP/1.1 200 OK\r\n");
    cr_assert_str_eq(strstr(answer, "\r\n\r\n"), "\r\n\r\n");
}

Test(web, other_requests_get_the_status_that_fits)
{
    server *host = server_start();
    ASSERT_CONTAINS(get(host, "/", host->at, ""), "HTTP/1.1 200");
    ASSERT_CONTAINS(get(host, "/../data/server.key", host->at, ""), "HTTP/1.1 404");
    for (const char *const *path = WORDS("/game", "/game.js/", "/game.js.gz", "//"); *path; path++)
        ASSERT_CONTAINS(get(host, *path, host->at, ""), "HTTP/1.1 404");
    ASSERT_CONTAINS(get(host, "/", "other.example", ""), "HTTP/1.1 403");
    ASSERT_CONTAINS(get(host, "/ws", host->at, ""), "HTTP/1.1 426");
    ASSERT_CONTAINS(get(host, "/ws", host->at, UPGRADE "Sec-WebSocket-Protocol: chat\r\n"),
                    "HTTP/1.1 400");
    ASSERT_CONTAINS(get(host, "/", host->at, formatted("Pad: %s\r\n", repeated("x", 9000))),
                    "HTTP/1.1 431");
    ASSERT_CONTAINS(server_exchange(host, "POST /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"),
                    "HTTP/1.1 405");
}

Test(web, the_host_must_be_an_address_localhost_or_an_allowed_name)
{
    server *host = SERVER_START("--allow-host", "game.example");
    for (const char *const *name =
             WORDS("localhost", "[::1]:80", "192.0.2.1", "game.example", "GAME.example:443");
         *name; name++)
        ASSERT_CONTAINS(get(host, "/healthz", *name, ""), "HTTP/1.1 200");
    for (const char *const *name = WORDS("other.example", "game.example.other.example",
                                         "127.0.0.1.other.example", "localhost@other.example", "");
         *name; name++) {
        ASSERT_CONTAINS(get(host, "/healthz", *name, ""), "HTTP/1.1 403");
        ASSERT_CONTAINS(get(host, "/ws", *name, UPGRADE), "--allow-host");
    }
    ASSERT_CONTAINS(server_exchange(host, "GET /healthz HTTP/1.0\r\n\r\n"), "HTTP/1.1 403");
}

Test(web, a_page_may_connect_only_from_the_servers_own_origin_or_an_allowed_one)
{
    server *host = SERVER_START("--allow-origin", "https://game.example");
    for (const char *const *origin =
             WORDS(formatted("http://%s", host->at), "https://game.example");
         *origin; origin++)
        ASSERT_SERVED(peer_open(host, WS, formatted("Origin: %s", *origin)));
    for (const char *const *origin =
             WORDS("https://other.example", "http://game.example",
                   "https://game.example.other.example", "http://127.0.0.1:1", "null");
         *origin; origin++) {
        const char *answer =
            get(host, "/ws", host->at, formatted(UPGRADE "Origin: %s\r\n", *origin));
        ASSERT_CONTAINS(answer, "HTTP/1.1 403");
        ASSERT_CONTAINS(answer, "--allow-origin");
    }
}
