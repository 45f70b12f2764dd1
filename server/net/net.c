/* The listeners, and the timer that watches over all connections. */
#include "server/net/connection.h"

#include "base/clock.h"
#include "base/log.h"

#include <errno.h>
#include <unistd.h>

enum {
    LISTEN_BACKLOG = 4096,
    FREE_PORT_TRIES = 32,
    ACCEPT_EVERY_NS = 250 * 1000,
    ACCEPTS_AT_ONCE = 8,
    WATCH_MS_MAX = 1000,
    WATCH_MS_WHILE_STOPPING = 100
};

static void on_watch(uv_timer_t *timer)
{
    rp_net *net = timer->data;
    for (rp_connection *connection = net->connections; connection; connection = connection->next)
        rp_connection_watch(connection);
    rp_sources_forget(&net->sources, (int64_t)uv_now(net->loop));
}

static void on_accepts_rested(uv_timer_t *timer)
{
    rp_net *net = timer->data;
    while (net->held_listeners.count > 0)
        rp_connection_accept(net, net->held_listeners.items[--net->held_listeners.count]);
}

/* libuv accepts for as long as there are any, and a rush would hold up the tick. It leaves a
 * listener alone until the connection that it has offered is taken. */
static void on_connection(uv_stream_t *listener, int status)
{
    rp_net *net = listener->data;
    if (status != 0) return;
    int64_t now_ns = rp_clock_ns();
    net->accepts_rested_at_ns = RP_MAX(net->accepts_rested_at_ns, now_ns) + ACCEPT_EVERY_NS;
    if (net->accepts_rested_at_ns - now_ns <= (int64_t)ACCEPTS_AT_ONCE * ACCEPT_EVERY_NS) {
        rp_connection_accept(net, listener);
        return;
    }
    *RP_LIST_ADD(&net->held_listeners) = listener;
    uv_timer_start(&net->accept_timer, on_accepts_rested, 1, 0);
}

rp_net *rp_net_new(uv_loop_t *loop, const rp_net_config *config, const rp_net_handler *handler)
{
    rp_net *net = rp_alloc(sizeof *net);
    net->loop = loop;
    net->config = config;
    net->handler = handler;
    rp_sources_init(&net->sources);
    uv_tcp_init(loop, &net->listener);
    for (size_t i = 0; i < RP_SIDE_LISTENERS; i++) {
        uv_tcp_init(loop, &net->side_listeners[i]);
        net->side_listeners[i].data = net;
    }
    uv_pipe_init(loop, &net->admin_listener, 0);
    uv_timer_init(loop, &net->watch_timer);
    uv_timer_init(loop, &net->turn_timer);
    uv_timer_init(loop, &net->accept_timer);
    net->turn_timer.data = net->accept_timer.data = net;
    net->listener.data = net->admin_listener.data = net->watch_timer.data = net;
    return net;
}

/* A name with both kinds of address, such as localhost, is most often reached by its IPv4 one. */
static const struct addrinfo *preferred(const struct addrinfo *found)
{
    for (const struct addrinfo *candidate = found; candidate; candidate = candidate->ai_next)
        if (candidate->ai_family == AF_INET) return candidate;
    return found;
}

/* Returns the socket, or a libuv error. */
static int bind_tcp(const struct addrinfo *wanted, struct sockaddr *bound)
{
    int descriptor = socket(wanted->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) return -errno;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (wanted->ai_family == AF_INET6)
        setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(descriptor, wanted->ai_addr, wanted->ai_addrlen) == 0 &&
        getsockname(descriptor, bound, &(socklen_t){wanted->ai_addrlen}) == 0)
        return descriptor;
    int status = -errno;
    close(descriptor);
    return status;
}

/* UDP is only the faster way, so the server can do without it. */
static int bind_both(rp_net *net, const struct addrinfo *wanted, int tries, struct sockaddr *bound)
{
    for (;;) {
        int descriptor = bind_tcp(wanted, bound);
        if (descriptor < 0) return descriptor;
        if (!net->config->refuses_udp)
            net->udp = rp_udp_open(net->loop, bound, wanted->ai_addrlen,
                                   (int)net->config->udp_buffer_kib * 1024, rp_lanes_receive, net);
        bool has_failed = !net->udp && !net->config->refuses_udp;
        if (has_failed && errno == EADDRINUSE && --tries > 0) {
            close(descriptor);
            continue;
        }
        if (has_failed)
            RP_LOG_WARNING("cannot use the same port for UDP, so all play will be over TCP: %s",
                           strerror(errno));
        return uv_tcp_open(&net->listener, descriptor);
    }
}

static bool explain_failure(int status, const rp_address *address, const char *option,
                            rp_error *error)
{
    if (status == UV_EADDRINUSE)
        return RP_FAIL(error,
                       "cannot listen on %s: the port is already in use, so stop what has it or "
                       "choose another with --%s",
                       rp_address_format(address).text, option);
    return RP_FAIL(error, "cannot listen on %s: %s", rp_address_format(address).text,
                   uv_strerror(status));
}

bool rp_net_listen(rp_net *net, rp_address *address, rp_error *error)
{
    struct addrinfo *found = rp_address_resolve(address, error);
    if (!found) return false;
    struct sockaddr_storage bound;
    int status = bind_both(net, preferred(found), address->port ? 1 : FREE_PORT_TRIES,
                           (struct sockaddr *)&bound);
    freeaddrinfo(found);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&net->listener, LISTEN_BACKLOG, on_connection);
    if (status != 0) return explain_failure(status, address, "listen", error);

    *address = rp_address_of_socket((struct sockaddr *)&bound);
    uint64_t watch_ms = (uint64_t)RP_MIN(net->config->timeout_ms / 8, (int64_t)WATCH_MS_MAX);
    uv_timer_start(&net->watch_timer, on_watch, watch_ms, watch_ms);
    return true;
}

bool rp_net_listen_aside(rp_net *net, rp_side_listener which, rp_address *address, rp_error *error)
{
    if (!address->host[0]) return true;
    struct addrinfo *found = rp_address_resolve(address, error);
    if (!found) return false;
    struct sockaddr_storage bound;
    int descriptor = bind_tcp(preferred(found), (struct sockaddr *)&bound);
    freeaddrinfo(found);
    uv_tcp_t *listener = &net->side_listeners[which];
    int status = descriptor < 0 ? descriptor : uv_tcp_open(listener, descriptor);
    if (status == 0) status = uv_listen((uv_stream_t *)listener, LISTEN_BACKLOG, on_connection);
    if (status != 0)
        return explain_failure(status, address,
                               which == RP_LISTENER_HTTP ? "http-listen" : "metrics-listen", error);
    *address = rp_address_of_socket((struct sockaddr *)&bound);
    return true;
}

static int bind_to(int descriptor, const struct sockaddr_un *address)
{
    return bind(descriptor, (const struct sockaddr *)address, sizeof *address);
}

bool rp_net_listen_for_admin(rp_net *net, const char *folder, rp_error *error)
{
    net->admin_socket = rp_path_join(folder, RP_ADMIN_SOCKET);
    unlink(net->admin_socket.text);
    int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    int status = descriptor < 0 ? -errno : uv_pipe_open(&net->admin_listener, descriptor);
    if (status == 0 && !rp_socket_in_folder(descriptor, folder, RP_ADMIN_SOCKET, bind_to))
        status = -errno;
    if (status == 0)
        status = uv_listen((uv_stream_t *)&net->admin_listener, LISTEN_BACKLOG, on_connection);
    return status == 0 || RP_FAIL(error, "cannot open the admin socket %s: %s",
                                  net->admin_socket.text, uv_strerror(status));
}

void rp_net_stop(rp_net *net)
{
    net->is_stopping = true;
    uv_close((uv_handle_t *)&net->listener, NULL);
    for (size_t i = 0; i < RP_SIDE_LISTENERS; i++)
        uv_close((uv_handle_t *)&net->side_listeners[i], NULL);
    uv_close((uv_handle_t *)&net->admin_listener, NULL);
    uv_close((uv_handle_t *)&net->turn_timer, NULL);
    uv_close((uv_handle_t *)&net->accept_timer, NULL);
    if (net->udp) rp_udp_close(net->udp);
    net->udp = NULL;
    if (net->admin_socket.text[0]) unlink(net->admin_socket.text);

    rp_refusal reason;
    RP_REFUSAL_SET(&reason, RP_SHUTTING_DOWN, "the server is stopping");
    for (rp_connection *connection = net->connections; connection; connection = connection->next)
        rp_connection_close(connection, &reason);
    if (net->connections)
        uv_timer_start(&net->watch_timer, on_watch, WATCH_MS_WHILE_STOPPING,
                       WATCH_MS_WHILE_STOPPING);
    else
        uv_close((uv_handle_t *)&net->watch_timer, NULL);
}

void rp_net_free(rp_net *net)
{
    rp_sources_forget(&net->sources, INT64_MAX);
    free(net->lanes.places);
    free((void *)net->held_listeners.items);
    rp_buffer_free(&net->output);
    rp_buffer_free(&net->notice);
    free(net);
}

rp_net_stats rp_net_stats_of(const rp_net *net)
{
    return net->stats;
}
