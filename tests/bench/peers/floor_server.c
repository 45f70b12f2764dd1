/* floor-server tcp|udp. Sixty times a second it wakes, opens the inputs that have come, and sends
 * an update to half of the players. UDP moves them in batches. */
#include "base/files.h"
#include "base/memory.h"
#include "tests/bench/peers/floor.h"

#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { TICK_HZ = 60, BATCH = 64, SOCKET_BUFFER_BYTES = 4 << 20 };

typedef struct {
    bool is_there;
    uint32_t updates_sent;
    struct sockaddr_in address;
    int stream;
    size_t bytes_read; /* of `partial` */
    input_packet partial;
} player;

static player players[PLAYERS_MAX];
static uint32_t player_count;
static int server_socket, readiness;

static void open_input(const input_packet *packet)
{
    uint8_t input[INPUT_BYTES];
    insist(crypto_aead_chacha20poly1305_ietf_decrypt(
               input, NULL, NULL, packet->sealed, sizeof packet->sealed, NULL, 0,
               nonce_of(packet->heading, false).bytes, key_of(packet->heading.player).bytes) == 0,
           "opening an input");
}

static void seal_update(update_packet *packet, uint32_t number)
{
    packet->heading = (heading){number, players[number].updates_sent++};
    seal_zeros(packet->sealed, UPDATE_BYTES, packet->heading, true);
}

/* Streams */

static void accept_players(void)
{
    for (int stream; player_count < PLAYERS_MAX &&
                     (stream = accept4(server_socket, NULL, NULL, SOCK_NONBLOCK)) >= 0;) {
        player *joined = &players[player_count++];
        *joined = (player){.is_there = true, .stream = stream};
        setsockopt(stream, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        epoll_ctl(readiness, EPOLL_CTL_ADD, stream, &(struct epoll_event){EPOLLIN, {joined}});
    }
}

static void read_stream(player *from)
{
    uint8_t bytes[4096];
    ssize_t size = read(from->stream, bytes, sizeof bytes);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        from->is_there = false;
        close(from->stream);
    }
    for (ssize_t used = 0; used < size;) {
        size_t part = RP_MIN(sizeof from->partial - from->bytes_read, (size_t)(size - used));
        memcpy((uint8_t *)&from->partial + from->bytes_read, bytes + used, part);
        used += (ssize_t)part;
        from->bytes_read = (from->bytes_read + part) % sizeof from->partial;
        if (from->bytes_read == 0) open_input(&from->partial);
    }
}

static void tick_streams(uint32_t first)
{
    static struct epoll_event ready[PLAYERS_MAX + 1];
    for (int count = epoll_wait(readiness, ready, RP_COUNT(ready), 0); count-- > 0;) {
        if (ready[count].data.ptr)
            read_stream(ready[count].data.ptr);
        else
            accept_players();
    }
    for (uint32_t number = first; number < player_count; number += 2) {
        update_packet packet;
        if (!players[number].is_there) continue;
        seal_update(&packet, number);
        send(players[number].stream, &packet, sizeof packet, MSG_NOSIGNAL);
    }
}

/* Datagrams */

static struct mmsghdr envelope(struct sockaddr_in *address, struct iovec *content)
{
    return (struct mmsghdr){{address, sizeof *address, content, 1}};
}

static void read_datagrams(void)
{
    static input_packet packets[BATCH];
    static struct sockaddr_in senders[BATCH];
    static struct iovec contents[BATCH];
    static struct mmsghdr envelopes[BATCH];
    for (int i = 0; i < BATCH; i++) {
        contents[i] = (struct iovec){&packets[i], sizeof packets[i]};
        envelopes[i] = envelope(&senders[i], &contents[i]);
    }
    for (int count = BATCH; count == BATCH;) {
        count = recvmmsg(server_socket, envelopes, BATCH, 0, NULL);
        for (int i = 0; i < count; i++) {
            uint32_t number = packets[i].heading.player;
            if (number >= PLAYERS_MAX) continue;
            open_input(&packets[i]);
            players[number].is_there = true;
            players[number].address = senders[i];
            player_count = RP_MAX(player_count, number + 1);
        }
    }
}

static void tick_datagrams(uint32_t first)
{
    read_datagrams();
    for (uint32_t number = first; number < player_count;) {
        update_packet packets[BATCH];
        struct iovec contents[BATCH];
        struct mmsghdr envelopes[BATCH];
        unsigned count = 0;
        for (; count < BATCH && number < player_count; number += 2) {
            if (!players[number].is_there) continue;
            seal_update(&packets[count], number);
            contents[count] = (struct iovec){&packets[count], sizeof packets[count]};
            envelopes[count] = envelope(&players[number].address, &contents[count]);
            count++;
        }
        sendmmsg(server_socket, envelopes, count, 0);
    }
}

static void listen_on_loopback(int type)
{
    struct sockaddr_in address = loopback(0);
    server_socket = socket(AF_INET, type | SOCK_NONBLOCK, 0);
    insist(server_socket >= 0 &&
               bind(server_socket, (struct sockaddr *)&address, sizeof address) == 0 &&
               getsockname(server_socket, (struct sockaddr *)&address,
                           &(socklen_t){sizeof address}) == 0,
           "binding");
    if (type == SOCK_STREAM) {
        readiness = epoll_create1(0);
        insist(listen(server_socket, PLAYERS_MAX) == 0 &&
                   epoll_ctl(readiness, EPOLL_CTL_ADD, server_socket,
                             &(struct epoll_event){EPOLLIN}) == 0,
               "listening");
    } else {
        setsockopt(server_socket, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
        setsockopt(server_socket, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
    }
    printf("The floor is listening on 127.0.0.1:%u, and does no more.\n", ntohs(address.sin_port));
    fflush(stdout);
}

int main(int argc, char **argv)
{
    insist(argc == 2 && sodium_init() >= 0, "starting");
    int type = socket_type_of(argv[1]);
    rp_raise_descriptor_limit();
    listen_on_loopback(type);
    int64_t began_ns = rp_clock_ns();
    for (uint32_t tick = 1; tick < LIFETIME_SECONDS * TICK_HZ; tick++) {
        int64_t due_ns = began_ns + tick * RP_NS_PER_S / TICK_HZ;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME,
                        &(struct timespec){due_ns / RP_NS_PER_S, due_ns % RP_NS_PER_S}, NULL);
        (type == SOCK_STREAM ? tick_streams : tick_datagrams)(tick % 2);
    }
    return EXIT_SUCCESS;
}
