/* Reading, and keeping one address from taking the loop for itself. The time that its input costs
 * is counted against it. While it is over its share, its connections are not read: they wait in
 * turn, and TCP holds the senders back. Nothing is dropped. */
#include "server/net/connection.h"

#include "base/clock.h"

#include <utlist.h>

enum {
    /* A tenth of the loop for 64 connections, which is several times what 64 players need. */
    REST_PER_WORK = 10,
    CONNECTIONS_PER_SHARE = 64,
    WORK_AT_ONCE_NS = 1500 * 1000,
    /* A read that seems longer was more likely interrupted. */
    READ_NS_MAX = 3000 * 1000,
    TURN_MS = 5,
};

static bool is_metered(const rp_connection *connection)
{
    return (connection->is_blamed || rp_connection_is_limited_by_address(connection)) &&
           !connection->net->is_stopping;
}

static bool is_within_share(const rp_connection *connection, int64_t now_ns)
{
    return connection->source->work_rested_at_ns - now_ns <
           (int64_t)WORK_AT_ONCE_NS * REST_PER_WORK;
}

static void charge(const rp_connection *connection, int64_t began_ns)
{
    int64_t allowed = connection->net->config->connections_per_address_max;
    int64_t work_ns = RP_MIN(rp_clock_ns() - began_ns, (int64_t)READ_NS_MAX);
    int64_t *rested_at_ns = &connection->source->work_rested_at_ns;
    *rested_at_ns =
        RP_MAX(*rested_at_ns, began_ns) + work_ns * REST_PER_WORK * CONNECTIONS_PER_SHARE /
                                              RP_MAX(allowed, (int64_t)CONNECTIONS_PER_SHARE);
}

void rp_connection_blame(rp_connection *connection)
{
    connection->is_blamed = connection->source != NULL;
}

/* Waiting */

void rp_intake_forget(rp_connection *connection)
{
    if (!connection->waiting_prev) return;
    DL_DELETE2(connection->net->waiting, connection, waiting_prev, waiting_next);
    connection->waiting_prev = NULL;
}

static void join_queue(rp_connection *connection)
{
    DL_APPEND2(connection->net->waiting, connection, waiting_prev, waiting_next);
}

/* One read, after which it goes to the back, or to libuv if it has caught up. */
static void take_turn(rp_connection *connection, int64_t now_ns)
{
    rp_net *net = connection->net;
    uv_os_fd_t descriptor;
    rp_intake_forget(connection);
    if (uv_fileno(&connection->socket.handle, &descriptor) != 0) return;
    ssize_t size = recv(descriptor, net->input, sizeof net->input, 0);
    if (size > 0) rp_connection_receive(connection, (rp_bytes){net->input, (size_t)size});
    if (size == sizeof net->input)
        join_queue(connection);
    else if (!rp_intake_start(connection))
        rp_socket_drop(connection);
    charge(connection, now_ns);
}

static void on_turn(uv_timer_t *timer)
{
    rp_net *net = timer->data;
    int64_t now_ns = rp_clock_ns();
    for (rp_connection *each = net->waiting, *next; each; each = next) {
        next = each->waiting_next;
        if (is_within_share(each, now_ns)) take_turn(each, rp_clock_ns());
    }
    if (!net->waiting) uv_timer_stop(timer);
}

static void wait_for_turn(rp_connection *connection)
{
    uv_timer_t *timer = &connection->net->turn_timer;
    uv_read_stop(&connection->socket.stream);
    join_queue(connection);
    if (!uv_is_active((uv_handle_t *)timer)) uv_timer_start(timer, on_turn, TURN_MS, TURN_MS);
}

/* Reading */

/* No buffer makes libuv skip the read, and report UV_ENOBUFS. */
static void on_buffer_wanted(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    const rp_connection *connection = handle->data;
    rp_net *net = connection->net;
    rp_connection_expect_input(connection);
    net->read_began_ns = is_metered(connection) ? rp_clock_ns() : 0;
    bool may_read = !net->read_began_ns || is_within_share(connection, net->read_began_ns);
    *buffer = uv_buf_init((char *)net->input, may_read ? sizeof net->input : 0);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    rp_connection *connection = stream->data;
    if (size == UV_ENOBUFS) {
        wait_for_turn(connection);
        return;
    }
    if (size < 0) rp_socket_drop(connection);
    if (size > 0)
        rp_connection_receive(connection, (rp_bytes){(const uint8_t *)buffer->base, (size_t)size});
    if (connection->net->read_began_ns) charge(connection, connection->net->read_began_ns);
}

bool rp_intake_start(rp_connection *connection)
{
    return uv_read_start(&connection->socket.stream, on_buffer_wanted, on_read) == 0;
}
