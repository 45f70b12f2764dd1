#include "server/net/connection.h"

#include "server/metrics/metrics.h"

#include <utlist.h>

enum {
    BACKLOG_BYTES_MAX =
        RP_SERVER_MESSAGE_BYTES_MAX / 2 + 1024 * 1024, /* the largest pack, and some more */
    FINISH_MS = 1000,
};

typedef struct {
    uv_write_t request;
    size_t size; /* with this header, which outweighs a small message */
    uint8_t data[];
} queued_write;

static void on_closed(uv_handle_t *handle)
{
    rp_connection *connection = handle->data;
    rp_net *net = connection->net;
    if (connection->session) net->handler->closed(connection->session);
    rp_connection_close_lane(connection);
    rp_intake_forget(connection);
    if (connection->source) connection->source->connections--;
    DL_DELETE(net->connections, connection);
    if (connection->tally) --*connection->tally;
    if (net->is_stopping && !net->connections) uv_close((uv_handle_t *)&net->watch_timer, NULL);

    rp_http_head_free(connection->request);
    rp_websocket_free(connection->websocket);
    rp_stream_free(&connection->native);
    free(connection);
}

static void shrink_backlog(rp_connection *connection, size_t bytes)
{
    connection->backlog_bytes -= bytes;
    connection->net->backlog_bytes -= bytes;
}

/* Its backlog stops counting now, though libuv hands it back only as the loop's turn ends. */
void rp_socket_drop(rp_connection *connection)
{
    connection->is_closing = true;
    shrink_backlog(connection, connection->backlog_bytes);
    if (!uv_is_closing(&connection->socket.handle)) uv_close(&connection->socket.handle, on_closed);
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    if (status < 0) rp_socket_drop(request->handle->data);
    free(request);
}

/* Closing with unread input resets the connection, and the peer would lose our last words. So we
 * stop writing, and go on discarding input until it hangs up. */
void rp_socket_finish(rp_connection *connection)
{
    int64_t deadline_ms = rp_connection_now_ms(connection) + FINISH_MS;
    if (connection->is_closing) {
        /* A slow download must not hold up a server that is stopping. */
        connection->deadline_ms = RP_MIN(connection->deadline_ms, deadline_ms);
        return;
    }
    connection->is_closing = true;
    connection->deadline_ms = deadline_ms;
    uv_shutdown_t *request = rp_alloc(sizeof *request);
    if (uv_shutdown(request, &connection->socket.stream, on_shut_down) == 0) return;
    free(request);
    rp_socket_drop(connection);
}

static void on_written(uv_write_t *request, int status)
{
    rp_connection *connection = request->handle->data;
    if (!uv_is_closing(&connection->socket.handle))
        shrink_backlog(connection, ((queued_write *)request)->size);
    if (status < 0) rp_socket_drop(connection);
    free(request);
}

static void queue_write(rp_connection *connection, rp_bytes bytes)
{
    queued_write *queued = rp_alloc(sizeof *queued + bytes.size);
    queued->size = sizeof *queued + bytes.size;
    connection->backlog_bytes += queued->size;
    connection->net->backlog_bytes += queued->size;
    uv_buf_t copy = uv_buf_init(memcpy(queued->data, bytes.data, bytes.size), (unsigned)bytes.size);
    if (uv_write(&queued->request, &connection->socket.stream, &copy, 1, on_written) == 0) return;
    free(queued);
    rp_socket_drop(connection);
}

static void drop_as_too_slow(rp_connection *connection)
{
    rp_metric_count(RP_METRIC_TOO_SLOW, 0);
    rp_socket_drop(connection);
}

/* A slow player is skipped and not queued for, so the largest backlog is seldom a match's. */
static void limit_all_backlogs(const rp_net *net)
{
    while (net->backlog_bytes > (size_t)net->config->backlog_mib_max << 20) {
        rp_connection *largest = net->connections;
        for (rp_connection *each = largest->next; each; each = each->next)
            if (each->backlog_bytes > largest->backlog_bytes) largest = each;
        drop_as_too_slow(largest);
    }
}

void rp_socket_write(rp_connection *connection, rp_bytes bytes)
{
    if (connection->is_closing || bytes.size == 0) return;
    connection->net->stats.bytes_out += bytes.size;
    connection->sent_at_ms = rp_connection_now_ms(connection);

    uv_buf_t whole = uv_buf_init((char *)bytes.data, (unsigned)bytes.size);
    int written = uv_try_write(&connection->socket.stream, &whole, 1);
    if (written > 0) rp_bytes_take(&bytes, (size_t)written);
    if (bytes.size == 0) return;

    if (written < 0 && written != UV_EAGAIN) {
        rp_socket_drop(connection);
    } else if (connection->backlog_bytes > BACKLOG_BYTES_MAX) {
        drop_as_too_slow(connection);
    } else {
        queue_write(connection, bytes);
        limit_all_backlogs(connection->net);
    }
}

bool rp_connection_is_congested(const rp_connection *connection)
{
    return connection->backlog_bytes > 0;
}
