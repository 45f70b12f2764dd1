/* floor-load tcp|udp PORT PLAYERS SECONDS. Sends each player's inputs 30 times a second, evenly
 * spread, and sums up as riposte-bot does. It never sleeps on a socket, so the server never pays to
 * wake it. */
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "tests/bench/peers/floor.h"

#include <netinet/tcp.h>
#include <sys/epoll.h>

enum { INPUT_HZ = 30, BATCH = 64, GAP_BINS = 10000, BINS_PER_MS = 10 };

typedef struct {
    int socket;
    uint32_t inputs_sent;
    size_t bytes_read;
    int64_t updated_at_ns;
} player;

static player players[PLAYERS_MAX];
static int64_t updates, gaps[GAP_BINS];

static int64_t number_in(const char *text, int64_t max)
{
    int64_t number = 0;
    insist(rp_text_to_integer(text, 1, max, &number), text);
    return number;
}

static void connect_player(player *who, int type, uint16_t port, int readiness)
{
    struct sockaddr_in address = loopback(port);
    who->socket = socket(AF_INET, type, 0);
    insist(who->socket >= 0 &&
               connect(who->socket, (struct sockaddr *)&address, sizeof address) == 0 &&
               epoll_ctl(readiness, EPOLL_CTL_ADD, who->socket,
                         &(struct epoll_event){EPOLLIN, {who}}) == 0,
           "connecting");
    if (type == SOCK_STREAM)
        setsockopt(who->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

static void send_input(uint32_t number)
{
    input_packet packet = {{number, players[number].inputs_sent++}};
    seal_zeros(packet.sealed, INPUT_BYTES, packet.heading, false);
    insist(send(players[number].socket, &packet, sizeof packet, MSG_DONTWAIT | MSG_NOSIGNAL) ==
               sizeof packet,
           "sending");
}

static void receive(player *who, bool is_measuring)
{
    uint8_t bytes[4096];
    ssize_t size = recv(who->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    insist(size > 0, "receiving");
    int64_t now_ns = rp_clock_ns();
    for (who->bytes_read += (size_t)size; who->bytes_read >= sizeof(update_packet);
         who->bytes_read -= sizeof(update_packet)) {
        updates += is_measuring;
        gaps[RP_MIN((now_ns - who->updated_at_ns) * BINS_PER_MS / RP_NS_PER_MS, GAP_BINS - 1)] +=
            is_measuring;
        who->updated_at_ns = now_ns;
    }
}

static double gap_p99_ms(void)
{
    int bin = 0;
    for (int64_t seen = gaps[0]; seen * 100 < updates * 99;) seen += gaps[++bin];
    return (double)bin / BINS_PER_MS;
}

int main(int argc, char **argv)
{
    insist(argc == 5 && sodium_init() >= 0, "starting");
    int64_t count = number_in(argv[3], PLAYERS_MAX);
    int64_t seconds = number_in(argv[4], LIFETIME_SECONDS);
    rp_raise_descriptor_limit();
    int readiness = epoll_create1(0);
    for (int64_t i = 0; i < count; i++)
        connect_player(&players[i], socket_type_of(argv[1]),
                       (uint16_t)number_in(argv[2], UINT16_MAX), readiness);

    bool is_measuring = false;
    int64_t began_ns = rp_clock_ns();
    for (int64_t sent = 0, spent_ns = 0; spent_ns < (1 + seconds) * RP_NS_PER_S;
         spent_ns = rp_clock_ns() - began_ns) {
        if (!is_measuring && spent_ns >= RP_NS_PER_S)
            is_measuring = puts("measuring") >= 0 && fflush(stdout) == 0;
        int64_t due = RP_MIN(spent_ns * count * INPUT_HZ / RP_NS_PER_S, sent + BATCH);
        while (sent < due) send_input((uint32_t)(sent++ % count));
        struct epoll_event ready[BATCH];
        for (int i = epoll_wait(readiness, ready, BATCH, 0); i-- > 0;)
            receive(ready[i].data.ptr, is_measuring);
    }
    double rate = (double)updates / (double)(count * seconds);
    printf("{\"updates_per_player_second\": %.2f, \"update_gap_p99_ms\": %.1f, "
           "\"payload_bytes_per_player_second\": %.0f}\n",
           rate, gap_p99_ms(), rate * UPDATE_BYTES);
    return EXIT_SUCCESS;
}
