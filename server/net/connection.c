/* One connection: telling what it speaks, and turning bytes into messages and back. */
#include "server/net/connection.h"

#include "base/log.h"
#include "base/prefetch.h"
#include "base/rate.h"
#include "server/metrics/metrics.h"
#include "server/net/web.h"

#include <netinet/tcp.h>
#include <utlist.h>

enum { MINUTE_MS = 60 * 1000, HOUR_MS = 60 * MINUTE_MS };
/* A room outlasts the connection that opened it, so reconnecting must not earn more of them. */
enum { TICKETS_PER_CONNECTION = 4, TICKET_PERIOD_MS = 40 * 1000 };
/* A page is given the time that it takes on a link this slow. */
enum { SLOWEST_BYTES_PER_MS = 8 };

static rp_buffer *fresh_output(const rp_connection *connection)
{
    connection->net->output.size = 0;
    return &connection->net->output;
}

static void flush(rp_connection *connection)
{
    rp_socket_write(connection, rp_buffer_bytes(&connection->net->output));
}

static void frame(rp_connection *connection, rp_bytes message, rp_buffer *output)
{
    if (connection->websocket)
        rp_websocket_write(connection->websocket, message, output);
    else
        rp_stream_write(&connection->native, message, output);
}

void rp_connection_send(rp_connection *connection, rp_bytes message)
{
    if (!connection->is_open || connection->is_closing) return;
    rp_buffer *output = fresh_output(connection);
    rp_bytes keepalive = rp_keepalive_for_timing(connection);
    if (keepalive.size > 0) frame(connection, keepalive, output);
    frame(connection, message, output);
    flush(connection);
}

static void say_goodbye(rp_connection *connection, rp_websocket_status status)
{
    if (connection->websocket) {
        rp_websocket_write_close(connection->websocket, status, fresh_output(connection));
        flush(connection);
    }
    rp_socket_finish(connection);
}

static rp_websocket_status websocket_status_of(rp_refusal_code code)
{
    switch (code) {
    case RP_SHUTTING_DOWN: return RP_WEBSOCKET_GOING_AWAY;
    case RP_MALFORMED: return RP_WEBSOCKET_PROTOCOL_ERROR;
    case RP_TOO_LARGE: return RP_WEBSOCKET_TOO_BIG;
    default: return RP_WEBSOCKET_POLICY;
    }
}

void rp_connection_close(rp_connection *connection, const rp_refusal *reason)
{
    if (!connection->is_closing && connection->source) {
        rp_metric_count(RP_METRIC_CLOSINGS, reason->code);
        RP_LOG_DEBUG("closing a connection from %s: %s", rp_ip_format(connection->remote.ip).text,
                     reason->why.text);
    }
    rp_buffer *notice = &connection->net->notice;
    rp_refusal_write(notice, 0, reason);
    rp_connection_send(connection, rp_buffer_bytes(notice));
    say_goodbye(connection, websocket_status_of(reason->code));
}

bool rp_connection_is_admin(const rp_connection *connection)
{
    return connection->is_admin;
}

void rp_connection_set_identified(rp_connection *connection, bool is_identified)
{
    if (!connection->is_closing)
        connection->deadline_ms =
            is_identified ? 0
                          : rp_connection_now_ms(connection) + connection->net->config->timeout_ms;
}

/* Loopback is let off so that load tests need no set-up, and a trusted proxy until it has said
 * whose connection this is. */
bool rp_connection_is_limited_by_address(const rp_connection *connection)
{
    if (!connection->source || connection->remote.is_local) return false;
    return connection->is_open ||
           !rp_proxies_include(&connection->net->config->proxies, connection->remote.ip);
}

static bool take(const rp_connection *connection, int64_t *rested_at_ms, int64_t count,
                 int32_t period_ms)
{
    rp_rate rate = {period_ms / (int32_t)count, (int32_t)count};
    return !rp_connection_is_limited_by_address(connection) ||
           rp_rate_take(rate, rested_at_ms, rp_connection_now_ms(connection));
}

bool rp_connection_take_guest(rp_connection *connection)
{
    return take(connection, &connection->source->guests_rested_at_ms,
                connection->net->config->guests_per_address_hour_max, HOUR_MS);
}

bool rp_connection_take_password(rp_connection *connection)
{
    return take(connection, &connection->source->passwords_rested_at_ms,
                connection->net->config->passwords_per_address_minute_max, MINUTE_MS);
}

bool rp_connection_take_ticket(rp_connection *connection)
{
    return take(connection, &connection->source->tickets_rested_at_ms,
                TICKETS_PER_CONNECTION * connection->net->config->connections_per_address_max,
                TICKET_PERIOD_MS);
}

bool rp_connection_may_carry_passwords(const rp_connection *connection)
{
    return !connection->websocket || connection->remote.is_local || connection->remote.has_tls ||
           connection->net->config->allows_plain_passwords;
}

int32_t rp_connection_rewind_cap_ms(const rp_connection *connection)
{
    return (int32_t)connection->net->config->rewind_ms;
}

rp_ip rp_connection_address(const rp_connection *connection)
{
    return connection->source->key;
}

/* Counts the connection against its remote's address. If no more addresses can be remembered, it
 * stays where it was counted before. */
static void count_against_remote(rp_connection *connection)
{
    rp_source *source = rp_sources_get(&connection->net->sources, connection->remote.ip);
    if (!source) return;
    if (connection->source) connection->source->connections--;
    connection->source = source;
    source->connections++;
}

static bool is_within_limits(const rp_connection *connection, int64_t slack, rp_refusal *refusal)
{
    const rp_net *net = connection->net;
    if (rp_connection_came_to(connection, RP_LISTENER_METRICS))
        return net->scrapers <= RP_SCRAPERS_MAX ||
               RP_REFUSE(refusal, RP_SERVER_FULL, "there are too many scrapers");
    if (!rp_connection_is_admin(connection) &&
        (int64_t)net->stats.connections > net->config->connections_max + slack)
        return RP_REFUSE(refusal, RP_SERVER_FULL,
                         "the server has all the connections that it allows");
    if (rp_connection_is_limited_by_address(connection) &&
        connection->source->connections > net->config->connections_per_address_max + slack)
        return RP_REFUSE(refusal, RP_SERVER_FULL,
                         "there are too many connections from your address");
    return true;
}

static void open_session(rp_connection *connection)
{
    const rp_net_handler *handler = connection->net->handler;
    connection->is_open = true;
    if (connection->source)
        rp_metric_count(RP_METRIC_SESSIONS,
                        connection->websocket ? RP_LABEL_WEBSOCKET : RP_LABEL_NATIVE);
    rp_refusal refusal;
    if (is_within_limits(connection, 0, &refusal))
        connection->session = handler->opened(handler->context, connection);
    else
        rp_connection_close(connection, &refusal);
}

static void read_request(rp_connection *connection, rp_bytes *input)
{
    rp_net *net = connection->net;
    rp_http_status status = rp_http_head_read(connection->request, input);
    if (status == RP_HTTP_MORE) return;
    bool is_upgraded = rp_web_answer(connection, status, fresh_output(connection));
    flush(connection);
    if (is_upgraded) {
        connection->remote =
            rp_remote_of_request(connection->request, connection->remote.ip, &net->config->proxies);
        count_against_remote(connection);
    }
    rp_http_head_free(connection->request);
    connection->request = NULL;
    if (!is_upgraded) {
        rp_socket_finish(connection);
        connection->deadline_ms += (int64_t)connection->backlog_bytes / SLOWEST_BYTES_PER_MS;
        return;
    }
    connection->speech = RP_SPEAKS_WEBSOCKET;
    connection->websocket = rp_websocket_new(true);
    open_session(connection);
}

static void read_messages(rp_connection *connection, rp_bytes input)
{
    rp_refusal fault;
    rp_read read = {.input = input, .fault = &fault};
    while (!connection->is_closing) {
        read.output = fresh_output(connection);
        rp_read_status status = connection->websocket
                                    ? rp_websocket_read(connection->websocket, &read)
                                    : rp_stream_read(&connection->native, &read);
        flush(connection);
        switch (status) {
        case RP_READ_MORE: return;
        case RP_READ_OPENED: open_session(connection); break;
        case RP_READ_MESSAGE:
            rp_keepalive_note_answer(connection, read.message);
            connection->net->handler->received(connection->session, read.message);
            break;
        case RP_READ_CLOSED: say_goodbye(connection, RP_WEBSOCKET_NORMAL); break;
        case RP_READ_FAILED: rp_connection_close(connection, &fault); break;
        }
    }
}

static void choose_speech(rp_connection *connection, uint8_t first_byte)
{
    bool came_to_main = connection->listener == &connection->net->listener;
    if ((came_to_main && first_byte == RP_STREAM_FIRST_BYTE) ||
        rp_connection_is_admin(connection)) {
        connection->speech = RP_SPEAKS_NATIVE;
        rp_stream_accept(&connection->native, &connection->net->config->key);
    } else {
        connection->speech = RP_SPEAKS_HTTP;
        connection->request = rp_http_head_new(true);
    }
}

static void expect(const rp_connection *connection, rp_imminence when)
{
    if (connection->session) connection->net->handler->expect(connection->session, when);
}

/* The system call that follows gives memory the time to answer. */
void rp_connection_expect_input(const rp_connection *connection)
{
    rp_prefetch(connection, offsetof(rp_connection, socket));
    RP_PREFETCH((const char *)connection->websocket);
    expect(connection, RP_EXPECT_LATER);
}

void rp_connection_receive(rp_connection *connection, rp_bytes input)
{
    if (connection->is_closing) return;
    expect(connection, RP_EXPECT_NEXT);
    connection->net->stats.bytes_in += input.size;
    connection->received_at_ms = rp_connection_now_ms(connection);

    if (connection->speech == RP_SPEAKS_NOTHING_YET) choose_speech(connection, input.data[0]);
    if (connection->speech == RP_SPEAKS_HTTP) read_request(connection, &input);
    if (connection->speech != RP_SPEAKS_HTTP) read_messages(connection, input);
}

static bool set_up_tcp(rp_connection *connection)
{
    struct sockaddr_storage peer;
    if (uv_tcp_getpeername(&connection->socket.tcp, (struct sockaddr *)&peer,
                           &(int){sizeof peer}) != 0)
        return false;
    connection->remote = rp_remote_of_peer(rp_ip_of_socket((struct sockaddr *)&peer));
    count_against_remote(connection);
    if (!connection->source) return false;
    uv_tcp_nodelay(&connection->socket.tcp, 1);
#ifdef TCP_NOTSENT_LOWAT
    /* Or the kernel would queue minutes of stale updates before we saw that a client is slow. */
    const int unsent_bytes_max = 4096;
    uv_os_fd_t descriptor;
    if (uv_fileno(&connection->socket.handle, &descriptor) == 0)
        setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent_bytes_max,
                   sizeof unsent_bytes_max);
#endif
    return true;
}

void rp_connection_accept(rp_net *net, uv_stream_t *listener)
{
    rp_connection *connection = rp_alloc(sizeof *connection);
    connection->net = net;
    connection->listener = listener;
    bool is_tcp = listener->type == UV_TCP;
    connection->is_admin = !is_tcp;
    if (is_tcp)
        uv_tcp_init(net->loop, &connection->socket.tcp);
    else
        uv_pipe_init(net->loop, &connection->socket.pipe, 0);
    connection->socket.handle.data = connection;
    DL_APPEND(net->connections, connection);
    if (is_tcp) {
        bool is_scraper = rp_connection_came_to(connection, RP_LISTENER_METRICS);
        connection->tally = is_scraper ? &net->scrapers : &net->stats.connections;
        ++*connection->tally;
    }
    connection->received_at_ms = connection->sent_at_ms = rp_connection_now_ms(connection);
    rp_connection_set_identified(connection, false);

    if (uv_accept(listener, &connection->socket.stream) != 0 ||
        (is_tcp && !set_up_tcp(connection)) ||
        !is_within_limits(connection, RP_CONNECTIONS_BEING_REFUSED_MAX, &(rp_refusal){0}) ||
        !rp_intake_start(connection))
        rp_socket_drop(connection);
}

void rp_connection_watch(rp_connection *connection)
{
    int64_t now = rp_connection_now_ms(connection);
    int timeout_s = (int)(connection->net->config->timeout_ms / 1000);
    bool is_overdue = connection->deadline_ms && now >= connection->deadline_ms;
    /* The console may sit at its prompt, or behind a pager, for as long as it likes. */
    bool may_be_silent = connection->is_closing || rp_connection_is_admin(connection);
    int64_t silent_ms = now - connection->received_at_ms;
    int64_t silent_ms_max = connection->net->config->timeout_ms;
    if (silent_ms >= silent_ms_max) silent_ms_max += rp_keepalive_rest_ms(connection);
    rp_refusal reason;
    if (is_overdue && connection->is_closing) {
        rp_socket_drop(connection);
    } else if (is_overdue) {
        RP_REFUSAL_SET(&reason, RP_TIMED_OUT, "there was no login within %d s", timeout_s);
        rp_connection_close(connection, &reason);
    } else if (!may_be_silent && silent_ms >= silent_ms_max) {
        RP_REFUSAL_SET(&reason, RP_TIMED_OUT, "nothing was received for %d s",
                       (int)(silent_ms_max / 1000));
        rp_connection_close(connection, &reason);
    } else if (!rp_connection_is_admin(connection)) {
        rp_keepalive_send_if_quiet(connection);
    }
}
