/* How long a connection may take, and what it may leave unread. */
#include "server/pages/pages.h"
#include "tests/limits/support/rig.h"
#include "tests/support/wrap.h"

#include <netinet/in.h>
#include <unistd.h>

E2E_SUITE(connection_limits);

enum { MIB = 1 << 20, PAGE_BYTES = 4 * MIB };

static const uint8_t filler[6 * MIB];

static bool is_dropped(const rp_connection *connection)
{
    return uv_is_closing(&connection->socket.handle);
}

/* Time */

/* Without turning the loop, which would free it. The server's own timer is only as fine as 1 s. */
static void watch_after(rp_connection *connection, int64_t ms)
{
    clock_pass_ns(ms * RP_NS_PER_MS);
    uv_update_time(&rig.loop);
    rp_connection_watch(connection);
}

static void assert_lasts(peer *client, int64_t ms)
{
    rp_connection *connection = rig_newest_connection();
    watch_after(connection, ms - 1);
    cr_assert_not(connection->is_closing);
    watch_after(connection, 1);
    cr_assert(connection->is_closing);
    ASSERT_REFUSED(peer_last_words(client), "timed_out");
}

Test(connection_limits, of_the_time_to_log_in)
{
    assert_lasts(peer_connect(rig_start(), TCP), 20000);
}

Test(connection_limits, of_silence)
{
    const server *host = rig_start();
    assert_lasts(sit_down(host, "solo").client, 20000);
    assert_lasts(peer_guest(host, TCP), 40000);
}

Test(connection_limits, of_silence_with_no_seat_under_a_short_timeout)
{
    assert_lasts(peer_guest(RIG_START("--timeout=5"), TCP), 10000);
}

Test(connection_limits, of_silence_with_no_seat_under_a_long_timeout)
{
    assert_lasts(peer_guest(RIG_START("--timeout=60"), TCP), 80000);
}

static void assert_lingers(rp_connection *connection, int64_t ms)
{
    watch_after(connection, ms - 1);
    cr_assert_not(is_dropped(connection));
    watch_after(connection, 1);
    cr_assert(is_dropped(connection));
}

Test(connection_limits, of_the_time_to_read_last_words)
{
    peer_connect(rig_start(), TCP);
    rp_connection_close(rig_newest_connection(), &(rp_refusal){RP_KICKED, {"goodbye"}});
    assert_lingers(rig_newest_connection(), 1000);
}

/* A build may have no pages, and none has one so large. */
WRAP(bool, rp_page_find, rp_bytes path, rp_page *page)
{
    *page = (rp_page){"text/plain", {filler, PAGE_BYTES}, .tag = "\"1\""};
    return rp_bytes_equal(path, rp_bytes_of_text("/page"));
}

/* Returns the time that it has for the part which the kernel has not taken. */
static int64_t ask_for_page(int socket)
{
    const char *request = "GET /page HTTP/1.1\r\nHost: localhost\r\n\r\n";
    send(socket, request, strlen(request), MSG_NOSIGNAL);
    WAIT_UNTIL(rig.parts.net->connections && rig_newest_connection()->is_closing);
    size_t waiting = rig_newest_connection()->backlog_bytes;
    cr_assert_gt(waiting, PAGE_BYTES / 2);
    return 1000 + (int64_t)waiting / 8;
}

static size_t read_to_end(int socket)
{
    static char chunk[MIB];
    size_t total = 0;
    for (ssize_t size; (size = recv(socket, chunk, sizeof chunk, MSG_DONTWAIT)) != 0;) {
        total += (size_t)RP_MAX(size, 0);
        rig_pass_ms(0);
    }
    return total;
}

Test(connection_limits, of_a_slow_download_that_ends_just_in_time)
{
    int socket = server_socket(rig_start());
    rig_pass_ms(ask_for_page(socket) - 1);
    cr_assert_gt(read_to_end(socket), PAGE_BYTES);
}

Test(connection_limits, of_a_slow_download_that_does_not)
{
    int socket = server_socket(rig_start());
    int64_t allowed_ms = ask_for_page(socket);
    assert_lingers(rig_newest_connection(), allowed_ms);
    cr_assert_lt(read_to_end(socket), PAGE_BYTES);
}

/* Backlogs */

static void write_bytes(rp_connection *connection, size_t size)
{
    rp_socket_write(connection, (rp_bytes){filler, size});
}

/* Each write that waits is counted with its own header. */
static void congest(rp_connection *connection, size_t backlog_bytes)
{
    while (connection->socket.stream.write_queue_size == 0) write_bytes(connection, 1 << 16);
    size_t before = connection->backlog_bytes;
    write_bytes(connection, 1);
    size_t header = connection->backlog_bytes - before - 1;
    write_bytes(connection, backlog_bytes - connection->backlog_bytes - header);
    cr_assert_eq(connection->backlog_bytes, backlog_bytes);
}

static rp_connection *new_connection(void)
{
    peer_connect(&rig.host, TCP);
    return rig_newest_connection();
}

Test(connection_limits, of_one_backlog)
{
    rig_start();
    rp_connection *within = new_connection(), *beyond = new_connection();
    congest(within, 5 << 20);
    congest(beyond, (5 << 20) + 1);
    write_bytes(within, 1);
    write_bytes(beyond, 1);
    cr_assert(!is_dropped(within) && is_dropped(beyond));
    cr_assert_eq(rig.settings.net.backlog_mib_max, 256);
}

Test(connection_limits, of_all_backlogs_cost_only_the_largest_its_connection)
{
    player reader = sit_down(RIG_START("--max-backlog=8"), "solo");
    rp_connection *middling = new_connection(), *largest = new_connection();
    rp_connection *smallest = new_connection();
    congest(middling, 3 << 20);
    congest(largest, 4 << 20);
    congest(smallest, 1 << 20);
    cr_assert_not(is_dropped(largest));
    write_bytes(smallest, 1);
    cr_assert(is_dropped(largest) && !is_dropped(middling) && !is_dropped(smallest));

    walk(reader.client, 1);
    cr_assert_eq(rig.parts.net->backlog_bytes, middling->backlog_bytes + smallest->backlog_bytes);
}

Test(connection_limits, of_all_backlogs_count_nothing_that_has_been_read)
{
    peer *slow = peer_connect(rig_start(), TCP);
    rp_connection *connection = rig_newest_connection();
    congest(connection, MIB);
    char chunk[1 << 16];
    while (connection->backlog_bytes > 0) {
        recv(slow->link->socket, chunk, sizeof chunk, 0);
        rig_pass_ms(0);
    }
    cr_assert_eq(rig.parts.net->backlog_bytes, 0);
}

/* Rates */

static int count_taken(bool (*take)(rp_connection *connection))
{
    int taken = 0;
    while (taken < 1000 && take(rig_newest_connection())) taken++;
    return taken;
}

static void assert_rate(bool (*take)(rp_connection *connection), int burst, int interval_ms)
{
    peer_open(rig_start(), WS, "X-Forwarded-For: 192.0.2.1");
    cr_assert_eq(count_taken(take), burst);
    for (int passed = interval_ms - 1, due = 0; due <= 1; passed = 1, due++) {
        clock_pass_ns(passed * RP_NS_PER_MS);
        uv_update_time(&rig.loop);
        cr_assert_eq(count_taken(take), due);
    }
}

Test(connection_limits, of_guests)
{
    assert_rate(rp_connection_take_guest, 120, 3600 * 1000 / 120);
}

Test(connection_limits, of_passwords)
{
    assert_rate(rp_connection_take_password, 60, 60 * 1000 / 60);
}

Test(connection_limits, of_tickets)
{
    assert_rate(rp_connection_take_ticket, 4 * 64, 40 * 1000 / (4 * 64));
}

static size_t errors_for(peer *client, int mistakes)
{
    json_array_clear(client->unread);
    while (mistakes-- > 0) SEND(client, "{'type': 'teleport'}");
    ASSERT_SERVED(client);
    return json_array_size(client->unread);
}

Test(connection_limits, of_errors_that_nobody_waits_for)
{
    peer *client = peer_connect(rig_start(), TCP);
    cr_assert_eq(errors_for(client, 21), 20);
    rig_pass_ms(999);
    cr_assert_eq(errors_for(client, 1), 0);
    rig_pass_ms(1);
    cr_assert_eq(errors_for(client, 2), 1);
}

/* Datagrams */

Test(connection_limits, of_a_datagram)
{
    json_t *lane = ASK(peer_player(rig_start(), TCP, "pair"), "{'type': 'lane'}");
    rp_lane_keys keys = {(uint32_t)int_at(lane, "lane")};
    memcpy(&keys.to_server, value_binary(json_object_get(lane, "client_key")).data, RP_KEY_BYTES);
    rp_channel channel = rp_channel_of_client(&keys);
    rp_packet packet;
    rp_channel_seal(&channel,
                    &(rp_datagram){RP_DATAGRAM_PLAY, .message = {filler, RP_LANE_INPUT_BYTES_MAX}},
                    &packet);
    uint8_t bytes[1201] = {0};
    memcpy(bytes, packet.bytes, packet.size);

    struct sockaddr_in address = {AF_INET, htons(rig.host.address.port), {htonl(INADDR_LOOPBACK)}};
    int socket = rp_socket_open(AF_INET, SOCK_DGRAM);
    cr_assert_eq(connect(socket, (struct sockaddr *)&address, sizeof address), 0);
    /* Cut to size, the first would be the second. */
    send(socket, bytes, 1201, 0);
    WAIT_UNTIL(rig.parts.net->stats.datagrams_refused == 1);
    send(socket, bytes, 1200, 0);
    WAIT_UNTIL(recv(socket, bytes, sizeof bytes, 0) > 0);
    cr_assert_eq(rig.parts.net->stats.datagrams_refused, 1);
    close(socket);
}
