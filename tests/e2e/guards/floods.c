/* Connections that misbehave cost only so much, and a match goes on beside them. What they do to
 * its timing is measured by the benchmark `floods`. */
#include "tests/e2e/console/staff.h"

#include <poll.h>

E2E_SUITE(floods);

#define STRANGER "203.0.113.5"
#define OPEN_PAIR "{'type': 'create', 'rules': 'pair'}"

enum { BEING_REFUSED_MAX = 32 };

static void assert_plays_on(peer *fighter)
{
    ASSERT_SERVED(fighter);
    json_array_clear(fighter->unread);
    peer_await_tick(fighter, fighter->mirror->tick + 10);
}

static bool is_closed(int socket)
{
    return poll(&(struct pollfd){socket, POLLRDHUP}, 1, 0) > 0;
}

/* Fills the server, which has one player. Returns how many more it took. */
static int fill(const server *host)
{
    for (int admitted = 0;; admitted++) {
        peer *newcomer = peer_open(host, admitted % 2 ? WS : TCP, NULL);
        json_t *greeting = peer_receive(newcomer);
        if (!json_object_get(greeting, "code")) continue;
        ASSERT_MATCHES(greeting, "{'code': 'server_full', 'message': "
                                 "'the server has all the connections that it allows'}");
        peer_hang_up(newcomer);
        return admitted;
    }
}

/* More come than there are descriptors left. The last of those who say nothing are shut out. */
static void assert_outlasts_a_rush(const server *host, peer *fighter, int connections_max)
{
    cr_assert_eq(fill(host), connections_max - 1);
    WAIT_UNTIL(server_figure(host, "connections") == connections_max);
    int silent[BEING_REFUSED_MAX + 200];
    for (size_t i = 0; i < RP_COUNT(silent); i++) silent[i] = server_socket(host);
    WAIT_UNTIL(is_closed(silent[RP_COUNT(silent) - 1]));
    cr_assert(!is_closed(silent[BEING_REFUSED_MAX - 1]) && is_closed(silent[BEING_REFUSED_MAX]));
    assert_plays_on(fighter);
    ASSERT_SUCCEEDS(ADMIN(host, "sql", "SELECT count(*) FROM accounts"));
    ASSERT_DONE(ASK(fighter, "{'type': 'leave'}"));
    WAIT_UNTIL(sql_number(host, "SELECT count(*) FROM matches") == 1);
}

Test(floods, at_the_connection_limit_newcomers_are_told_and_a_match_goes_on)
{
    server *host =
        SERVER_START("--pack", SMALL_PACK, "--max-connections", "10", "--timeout", "600");
    assert_outlasts_a_rush(host, peer_player(host, TCP, "scuffle"), 10);
}

Test(floods, at_the_descriptor_limit_newcomers_are_told_and_a_match_goes_on)
{
    server *host = server_launch(
        (launch){WORDS(SERVE, "--pack", SMALL_PACK, "--timeout", "600"), .descriptors_max = 160});
    ASSERT_CONTAINS(read_file(host->process->err_path), "allows only 64 connections");
    assert_outlasts_a_rush(host, peer_player(host, TCP, "scuffle"), 64);
}

Test(floods, dribbling_bytes_buys_no_time)
{
    server *host = SERVER_START("--timeout", "1");
    /* An HTTP head, a handshake, and a WebSocket message, none of which ever ends. */
    const char *const openings[] = {
        "GET /", "\x89RP\x01",
        "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
        "\x82\xfe\x3f\xff"};
    int sockets[RP_COUNT(openings)];
    for (size_t i = 0; i < RP_COUNT(sockets); i++) {
        sockets[i] = server_socket(host);
        send(sockets[i], openings[i], strlen(openings[i]), MSG_NOSIGNAL);
    }
    send(sockets[1], "\0\xff", 2, MSG_NOSIGNAL); /* the length of its frame */
    for (size_t open = RP_COUNT(sockets), sent = 0; open > 0; poll(NULL, 0, 100)) {
        REQUIRE(++sent < 200, "a dribble has kept its connection");
        open = 0;
        for (size_t i = 0; i < RP_COUNT(sockets); i++)
            open += !is_closed(sockets[i]) && send(sockets[i], "a", 1, MSG_NOSIGNAL) == 1;
    }
    WAIT_UNTIL(server_figure(host, "connections") == 0);
}

/* Each answer is 2 MB, of which the kernel takes little. */
static peer *ask_without_reading(const server *host, int answers)
{
    peer *client = peer_guest(host, TCP);
    setsockopt(client->link->socket, SOL_SOCKET, SO_RCVBUF, &(int){65536}, sizeof(int));
    while (answers-- > 0)
        SEND(client, "{'type': 'pack', 'id': 1000, 'hash': %s}", dump_at(client->hello, "pack"));
    return client;
}

Test(floods, a_client_that_never_reads_is_dropped_at_its_backlog)
{
    write_game();
    for (int i = 0; i < 20; i++) {
        const char *entries = "goods:\n";
        for (int j = 0; j < 25; j++)
            entries = formatted("%s  d%d_%d: {kind: item, meta: {text: %s}}\n", entries, i, j,
                                repeated("x", 4000));
        write_file(formatted("game/ballast%d.yaml", i), entries);
    }
    server *host = GAME_SERVER("--timeout", "600");
    peer *fighter = peer_player(host, TCP, "scuffle");
    peer *slow = ask_without_reading(host, 2);
    ask_without_reading(host, 4);
    WAIT_UNTIL(server_figure(host, "connections") == 2);
    ASSERT_SERVED(slow);
    cr_assert_geq(json_array_size(slow->unread), 2);
    assert_plays_on(fighter);
}

static size_t count_replies(peer *client, const char *request, size_t times)
{
    size_t replies = 0;
    while (times-- > 0) {
        json_t *answer = peer_ask(client, value_of(request));
        if (json_object_get(answer, "code"))
            ASSERT_REFUSED(answer, "rate_limited");
        else
            replies++;
    }
    return replies;
}

Test(floods, of_pings_are_all_answered_in_order_and_others_are_served_meanwhile)
{
    enum { PINGS = 3000 };
    server *host = staffed_start();
    peer *fighter = peer_player(host, TCP, "scuffle");
    peer *flooders[] = {peer_connect(host, TCP), through_proxy(host, STRANGER, "https")};
    for (int id = 1; id <= PINGS; id++)
        for (size_t i = 0; i < RP_COUNT(flooders); i++)
            SEND(flooders[i], "{'type': 'ping', 'id': %d}", id);
    assert_plays_on(fighter);
    ASSERT_SERVED(through_proxy(host, STRANGER, "https"));
    for (size_t i = 0; i < RP_COUNT(flooders); i++)
        for (int id = 1; id <= PINGS; id++)
            REQUIRE(int_at(peer_receive(flooders[i]), "id") == id, "answer %d is missing", id);
}

Test(floods, of_guests_and_logins_store_only_what_the_address_is_allowed)
{
    server *host = CHEAP_SERVER("--trust-proxy", "127.0.0.1", "--guests-per-hour", "5");
    const char *token = NULL;
    for (int i = 0; i < 40; i++) {
        peer *client = through_proxy(host, STRANGER, "https");
        json_t *answer = ASK(client, "{'type': 'login'}");
        if (i == 0) token = dump_at(answer, "token");
        ASSERT_MATCHES(answer, i < 5 ? "{'type': 'reply'}" : "{'code': 'rate_limited'}");
        if (i >= 5) ASSERT_DONE(ASK(client, "{'type': 'login', 'token': %s}", token));
        peer_hang_up(client);
    }
    cr_assert_eq(tamper("riposte", "SELECT count(*) FROM accounts"), 5);
    cr_assert_eq(tamper("secrets", "SELECT count(*) FROM tokens"), 5);
}

Test(floods, of_rooms_are_limited_by_address_however_many_connections_it_makes)
{
    enum { BURST = 16, INTERVAL_MS = 2500 }; /* for four connections */
    server *host = CHEAP_SERVER("--trust-proxy", "127.0.0.1", "--max-per-address", "4");
    int64_t began_ms = rp_clock_ms();
    size_t rooms = 0;
    for (int i = 0; i < 4; i++) {
        peer *client = through_proxy(host, STRANGER, "https");
        ASSERT_DONE(ASK(client, "{'type': 'login'}"));
        rooms += count_replies(client, OPEN_PAIR, 10);
    }
    cr_assert_geq(rooms, BURST);
    cr_assert_leq(rooms, BURST + 1 + (size_t)(rp_clock_ms() - began_ms) / INTERVAL_MS);
    ASSERT_DONE(ASK(peer_guest(host, TCP), OPEN_PAIR));

    WAIT_UNTIL(server_figure(host, "rooms") == 0);
    cr_assert_eq(tamper("riposte", "SELECT count(*) FROM matches"), 0);
}

Test(floods, of_chat_reach_the_room_only_at_its_rate_and_are_not_stored)
{
    server *host = game_start();
    player loud = sit_down(host, "duo");
    player other = sit_down(host, "duo");
    int64_t began_ms = rp_clock_ms();
    size_t said = count_replies(loud.client, "{'type': 'chat', 'text': 'buy gold'}", 200);
    cr_assert_leq(said, 6 + (size_t)(rp_clock_ms() - began_ms) / 1000);
    ASSERT_DONE(say(other.client, "enough"));
    size_t heard = 0;
    while (strcmp(text_at(peer_await(other.client, "chat"), "text"), "enough") != 0) heard++;
    cr_assert_eq(heard, said);
    server_stop(host, SIGTERM);
    cr_assert_eq(RUN("/bin/grep", "-rq", "buy gold", "data")->status, 1);
}
