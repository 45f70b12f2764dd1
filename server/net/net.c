/* The listeners, and the timer that watches over all connections. */
#include "server/net/connection.h"

#include <errno.h>
#include <unistd.h>

enum { LISTEN_BACKLOG = 4096, WATCH_MS_MAX = 1000, WATCH_MS_WHILE_STOPPING = 100 };

static void on_watch(uv_timer_t *timer)
{
    rp_net *net = timer->data;
    for (rp_connection *connection = net->connections; connection; connection = connection->next)
        rp_connection_watch(connection);
    rp_sources_forget(&net->sources, (int64_t)uv_now(net->loop));
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status == 0) rp_connection_accept(listener->data, listener);
}

rp_net *rp_net_new(uv_loop_t *loop, const rp_net_config *config, const rp_net_handler *handler)
{
    rp_net *net = rp_alloc(sizeof *net);
    net->loop = loop;
    net->config = config;
    net->handler = handler;
    rp_sources_init(&net->sources);
    uv_tcp_init(loop, &net->listener);
    uv_pipe_init(loop, &net->admin_listener, 0);
    uv_timer_init(loop, &net->watch_timer);
    net->listener.data = net->admin_listener.data = net->watch_timer.data = net;
    return net;
}

/* A name with both kinds of address, such as localhost, is most often reached by its IPv4 one. */
static const struct sockaddr *preferred(const struct addrinfo *found)
{
    for (const struct addrinfo *candidate = found; candidate; candidate = candidate->ai_next)
        if (candidate->ai_family == AF_INET) return candidate->ai_addr;
    return found->ai_addr;
}

bool rp_net_listen(rp_net *net, rp_address *address, rp_error *error)
{
    struct addrinfo *found = rp_address_resolve(address, error);
    if (!found) return false;
    int status = uv_tcp_bind(&net->listener, preferred(found), 0);
    freeaddrinfo(found);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&net->listener, LISTEN_BACKLOG, on_connection);
    struct sockaddr_storage bound;
    if (status == 0)
        status =
            uv_tcp_getsockname(&net->listener, (struct sockaddr *)&bound, &(int){sizeof bound});
    if (status == UV_EADDRINUSE)
        return RP_FAIL(error,
                       "cannot listen on %s: the port is already in use, so stop what has it or "
                       "choose another with --listen",
                       rp_address_format(address).text);
    if (status != 0)
        return RP_FAIL(error, "cannot listen on %s: %s", rp_address_format(address).text,
                       uv_strerror(status));

    *address = rp_address_of_socket((struct sockaddr *)&bound);
    uint64_t watch_ms = (uint64_t)RP_MIN(net->config->timeout_ms / 8, (int64_t)WATCH_MS_MAX);
    uv_timer_start(&net->watch_timer, on_watch, watch_ms, watch_ms);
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
    uv_close((uv_handle_t *)&net->admin_listener, NULL);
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
    rp_buffer_free(&net->output);
    rp_buffer_free(&net->notice);
    free(net);
}

rp_net_stats rp_net_stats_of(const rp_net *net)
{
    return net->stats;
}
