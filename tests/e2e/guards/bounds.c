/* Both sides of the limits that only a whole server can show. */
#include "proto/requests.h"
#include "tests/e2e/console/staff.h"
#include "tests/e2e/replays/films.h"
#include "tests/support/backend.h"

E2E_SUITE(bounds);

typedef struct {
    const char *before, *within, *beyond, *after;
} edge;

Test(bounds, of_pages_purchases_and_speeds)
{
    static const edge edges[] = {
        {"'history', 'limit': ", "50", "51"},
        {"'leaderboard', 'rules': 'solo', 'limit': ", "100", "101"},
        {"'levels', 'rules': 'solo', 'limit': ", "50", "51"},
        {"'buy', 'offer': 'sand', 'purchase': 1, 'count': ", "10000", "10001"},
        {"'playback', 'speed': ", "16", "16.01"},
        {"'playback', 'speed': ", "0.1", "0.09"},
    };
    write_game();
    write_file("game/shop.yaml",
               "goods: {gold: {kind: currency, start: 99999}, sand: {kind: item}}\n"
               "shop: {sand: {costs: {gold: 1}, gives: {sand: 1}}}\n");
    server *host = game_restart();
    player solver = solve_corridor(host);
    peer *viewer = peer_guest(host, TCP);
    ASSERT_DONE(ask_to_watch(viewer, room_of(&solver), ", 'paused': true"));
    for (const edge *each = edges; each < edges + RP_COUNT(edges); each++) {
        peer *client = strstr(each->before, "playback") ? viewer : solver.client;
        ASSERT_REFUSED(ASK(client, "{'type': %s%s}", each->before, each->beyond), "bad_field");
        ASSERT_DONE(ASK(client, "{'type': %s%s}", each->before, each->within));
    }
}

Test(bounds, of_a_list_of_rooms)
{
    server *host = SERVER_START("--pack", SMALL_PACK, "--grace", "600", "--timeout", "600");
    peer *client = peer_guest(host, TCP);
    for (int rooms = 1; rooms <= RP_ROOMS_PER_PAGE + 1; rooms++) {
        peer_hang_up(enter(host, "{'type': 'create', 'rules': 'pair', 'ready_up': true}").client);
        if (rooms < RP_ROOMS_PER_PAGE) continue;
        json_t *page = ASK(client, "{'type': 'list'}");
        cr_assert_eq(json_array_size(json_object_get(page, "rooms")), RP_ROOMS_PER_PAGE);
        cr_assert_eq(json_is_true(json_object_get(page, "more")), rooms > RP_ROOMS_PER_PAGE);
    }
}

/* An expression for a text of 2 to that power bytes. */
static const char *sql_text(size_t power)
{
    return formatted("%s1%s", repeated("hex(", power), repeated(")", power));
}

static json_t *run_edge(peer *console, const edge *each, const char *value)
{
    return ASK(console, "{'type': 'admin', 'words': [%s%s%s']}", each->before, value,
               each->after ? each->after : "");
}

Test(bounds, of_the_consoles_arguments_and_queries)
{
    const edge edges[] = {
        {"'mute', '1', '", repeated("x", 200), repeated("x", 201)},
        {"'mute', '1', '", "36500d", "36501d"},
        {"'ban', '10.0.0.0/", "8", "7"},
        {"'ban', '2001::/", "16", "15"},
        {"'results', '0', '", "1000", "1001"},
        {"'give', '1', 'gold', '1', '", repeated("k", 128), repeated("k", 129)},
        {"'announce', '", repeated("x", 500), repeated("x", 501)},
        {"'sql', '" ENDLESS "SELECT i FROM n LIMIT ", "100000", "100001"},
        {formatted("'sql', '" ENDLESS "SELECT %s FROM n LIMIT ", sql_text(13)), "1023", "1024"},
        {formatted("'sql', 'SELECT length(%s || %s", sql_text(15), sql_text(15)), "", " || 1", ")"},
        {formatted("'sql', 'SELECT 1 LIKE substr(%s, 1, ", sql_text(7)), "100", "101", ")"},
    };
    write_game();
    write_file("game/goods.yaml", "goods: {gold: {kind: currency}}\n");
    server *host = game_restart();
    peer_guest(host, TCP);
    peer *console = peer_console(host);
    for (const edge *each = edges; each < edges + RP_COUNT(edges); each++) {
        ASSERT_MATCHES(run_edge(console, each, each->beyond), "{'type': 'error'}");
        ASSERT_DONE(run_edge(console, each, each->within));
    }
}

static process *check_settings(const char *yaml)
{
    write_file("riposte.yaml", yaml);
    return RUN(SERVER_PROGRAM, "config", "riposte.yaml");
}

static process *check_hosts(size_t count)
{
    return check_settings(formatted("allow-host: [%sz]", repeated("a, ", count - 1)));
}

static process *check_jwt_key(size_t file_size)
{
    const backend_text key = backend_pem(1);
    write_file("key.pem",
               formatted("%s%s", key.text, repeated("\n", file_size - strlen(key.text))));
    return check_settings("{jwt-key: key.pem, jwt-issuer: studio, jwt-audience: game}");
}

Test(bounds, of_settings)
{
    ASSERT_SUCCEEDS(check_settings(repeated("#", 256 << 10)));
    ASSERT_FAILS(check_settings(repeated("#", (256 << 10) + 1)), 1, "256 KiB");
    ASSERT_SUCCEEDS(check_hosts(32));
    ASSERT_FAILS(check_hosts(33), 1, "at most 32 values");
    ASSERT_SUCCEEDS(check_jwt_key(64 << 10));
    ASSERT_FAILS(check_jwt_key((64 << 10) + 1), 1, "too large");
}

static const char *status_of_head(const server *host, size_t size)
{
    const char *start = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nPadding: ";
    return server_exchange(
        host,
        formatted("%s%s\r\n\r\n", start, repeated("x", size - strlen(start) - strlen("\r\n\r\n"))));
}

Test(bounds, of_an_http_head)
{
    server *host = server_start();
    ASSERT_CONTAINS(status_of_head(host, RP_HTTP_HEAD_BYTES_MAX), "HTTP/1.1 200");
    ASSERT_CONTAINS(status_of_head(host, RP_HTTP_HEAD_BYTES_MAX + 1), "HTTP/1.1 431");
}

Test(bounds, of_scrapers)
{
    server metrics = {.at = reserve_address()};
    cr_assert(rp_address_parse(metrics.at, 0, &metrics.address, &(rp_error){0}));
    SERVER_START("--metrics-listen", metrics.at, "--timeout", "600");
    for (int i = 0; i < 15; i++) server_socket(&metrics);
    int last = server_socket(&metrics);
    cr_assert_eq(recv(server_socket(&metrics), &(char){0}, 1, 0), 0);
    const char *scrape = "GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n";
    char status[sizeof "HTTP/1.1 200"] = "";
    send(last, scrape, strlen(scrape), MSG_NOSIGNAL);
    recv(last, status, sizeof status - 1, MSG_WAITALL);
    cr_assert_str_eq(status, "HTTP/1.1 200");
}
