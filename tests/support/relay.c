#include "tests/support/relay.h"

#include "base/clock.h"
#include "base/memory.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { LISTENER, CLIENT_STREAM, SERVER_STREAM, CLIENT_UDP, SERVER_UDP, SOCKETS };
enum { PORT_TRIES_MAX = 100, SLEEP_MS_MAX = 20, READ_BYTES_MAX = 16384 };

struct relay {
    pthread_t thread;
    pthread_mutex_t lock; /* the thread holds it except while it sleeps */
    struct sockaddr_in near, server, client;
    int sockets[SOCKETS];
    rp_detour stream, datagrams;
    bool blocks_udp, is_closing;
};

static void require(bool has_worked, const char *what)
{
    if (has_worked) return;
    perror(what);
    abort();
}

/* Sockets */

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int new_socket(int type)
{
    int descriptor = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    require(descriptor >= 0, "relay: socket");
    return descriptor;
}

static int socket_to_server(const relay *network, int type)
{
    int descriptor = new_socket(type);
    require(connect(descriptor, (const void *)&network->server, sizeof network->server) == 0,
            "relay: connect");
    return descriptor;
}

static void replace_socket(relay *network, int role, int descriptor)
{
    if (network->sockets[role] >= 0) close(network->sockets[role]);
    network->sockets[role] = descriptor;
}

/* A client sends datagrams to the port of its stream, so that has to be free for both. */
static bool take_port(relay *network)
{
    struct sockaddr *near = (struct sockaddr *)&network->near;
    socklen_t size = sizeof network->near;
    network->near = loopback(0);
    replace_socket(network, LISTENER, new_socket(SOCK_STREAM));
    replace_socket(network, CLIENT_UDP, new_socket(SOCK_DGRAM));
    return bind(network->sockets[LISTENER], near, size) == 0 &&
           listen(network->sockets[LISTENER], 1) == 0 &&
           getsockname(network->sockets[LISTENER], near, &size) == 0 &&
           bind(network->sockets[CLIENT_UDP], near, size) == 0;
}

static void accept_client(relay *network)
{
    int *sockets = network->sockets;
    sockets[CLIENT_STREAM] = accept4(sockets[LISTENER], NULL, NULL, SOCK_CLOEXEC);
    require(sockets[CLIENT_STREAM] >= 0, "relay: accept");
    sockets[SERVER_STREAM] = socket_to_server(network, SOCK_STREAM);
    for (int role = CLIENT_STREAM; role <= SERVER_STREAM; role++)
        setsockopt(sockets[role], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    replace_socket(network, LISTENER, -1);
}

/* Passing things on */

static void read_stream(relay *network, int role, rp_delay_line *line)
{
    uint8_t bytes[READ_BYTES_MAX];
    ssize_t size = recv(network->sockets[role], bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0) {
        rp_delay_line_send(line, (rp_bytes){bytes, (size_t)size}, rp_clock_ns());
    } else {
        replace_socket(network, CLIENT_STREAM, -1);
        replace_socket(network, SERVER_STREAM, -1);
    }
}

static void read_datagram(relay *network, int role, rp_delay_line *line, struct sockaddr_in *sender)
{
    uint8_t bytes[READ_BYTES_MAX];
    ssize_t size = recvfrom(network->sockets[role], bytes, sizeof bytes, MSG_DONTWAIT,
                            (struct sockaddr *)sender, &(socklen_t){sizeof *sender});
    if (size > 0 && !network->blocks_udp)
        rp_delay_line_send(line, (rp_bytes){bytes, (size_t)size}, rp_clock_ns());
}

/* `to` is NULL for a socket that is connected. */
static void deliver(rp_delay_line *line, int descriptor, const struct sockaddr_in *to)
{
    for (rp_bytes due; rp_delay_line_receive(line, rp_clock_ns(), &due);)
        sendto(descriptor, due.data, due.size, MSG_NOSIGNAL, (const void *)to, to ? sizeof *to : 0);
}

static void sleep_until_needed(relay *network, struct pollfd *watched)
{
    for (int role = 0; role < SOCKETS; role++)
        watched[role] = (struct pollfd){network->sockets[role], POLLIN};
    int64_t due_ns =
        RP_MIN(rp_detour_due_ns(&network->stream), rp_detour_due_ns(&network->datagrams));
    int64_t wait_ns = due_ns - rp_clock_ns();
    struct timespec wait = {.tv_nsec = RP_CLAMP(wait_ns, 0, SLEEP_MS_MAX * RP_NS_PER_MS)};
    pthread_mutex_unlock(&network->lock);
    ppoll(watched, SOCKETS, &wait, NULL);
    pthread_mutex_lock(&network->lock);
}

static void *run(void *context)
{
    relay *network = context;
    rp_detour *stream = &network->stream, *datagrams = &network->datagrams;
    pthread_mutex_lock(&network->lock);
    while (!network->is_closing) {
        struct pollfd watched[SOCKETS];
        sleep_until_needed(network, watched);
        if (watched[LISTENER].revents) accept_client(network);
        if (watched[CLIENT_STREAM].revents) read_stream(network, CLIENT_STREAM, &stream->up);
        if (watched[SERVER_STREAM].revents) read_stream(network, SERVER_STREAM, &stream->down);
        if (watched[CLIENT_UDP].revents)
            read_datagram(network, CLIENT_UDP, &datagrams->up, &network->client);
        if (watched[SERVER_UDP].revents)
            read_datagram(network, SERVER_UDP, &datagrams->down, &(struct sockaddr_in){0});

        deliver(&stream->up, network->sockets[SERVER_STREAM], NULL);
        deliver(&stream->down, network->sockets[CLIENT_STREAM], NULL);
        deliver(&datagrams->up, network->sockets[SERVER_UDP], NULL);
        deliver(&datagrams->down, network->sockets[CLIENT_UDP], &network->client);
    }
    pthread_mutex_unlock(&network->lock);
    return NULL;
}

/* The owner's side */

static rp_detour detour_of(rp_line_quality quality, bool is_stream, uint64_t seed)
{
    quality.is_stream = is_stream;
    return (rp_detour){rp_delay_line_new(quality, 2 * seed),
                       rp_delay_line_new(quality, 2 * seed + 1)};
}

relay *relay_open(uint16_t server_port, rp_line_quality quality, uint64_t seed)
{
    relay *network = rp_alloc(sizeof *network);
    *network = (relay){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .server = loopback(server_port),
                       .stream = detour_of(quality, true, 2 * seed),
                       .datagrams = detour_of(quality, false, 2 * seed + 1)};
    for (int role = 0; role < SOCKETS; role++) network->sockets[role] = -1;
    for (int tries = 1; !take_port(network); tries++)
        require(tries < PORT_TRIES_MAX, "relay: bind");
    network->sockets[SERVER_UDP] = socket_to_server(network, SOCK_DGRAM);
    require(pthread_create(&network->thread, NULL, run, network) == 0, "relay: thread");
    return network;
}

void relay_close(relay *network)
{
    pthread_mutex_lock(&network->lock);
    network->is_closing = true;
    pthread_mutex_unlock(&network->lock);
    pthread_join(network->thread, NULL);
    for (int role = 0; role < SOCKETS; role++) replace_socket(network, role, -1);
    rp_delay_line_free(&network->stream.up);
    rp_delay_line_free(&network->stream.down);
    rp_delay_line_free(&network->datagrams.up);
    rp_delay_line_free(&network->datagrams.down);
    free(network);
}

rp_address_text relay_address(const relay *network)
{
    rp_address address = rp_address_of_socket((const struct sockaddr *)&network->near);
    return rp_address_format(&address);
}

void relay_block_udp(relay *network, bool is_blocked)
{
    pthread_mutex_lock(&network->lock);
    network->blocks_udp = is_blocked;
    pthread_mutex_unlock(&network->lock);
}

void relay_move(relay *network)
{
    pthread_mutex_lock(&network->lock);
    replace_socket(network, SERVER_UDP, socket_to_server(network, SOCK_DGRAM));
    pthread_mutex_unlock(&network->lock);
}
