/* hub logins|matches ADDRESS SECONDS. Keeps a hub as busy as it can with one kind of work, and
 * prints how many it got done. A login is a new connection with a token. A match is a puzzle that
 * is placed on a node, sat down at, and abandoned, which makes a result. */
#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "clients/c/riposte.h"

#include <poll.h>
#include <stdio.h>

/* A connection may join five times a second. */
enum { CLIENTS = 600, JOIN_EVERY_MS = 210, POLL_MS = 2 };

typedef struct {
    rp_client *client;
    char token[160];
    bool is_idle;
    int64_t joins_at_ms;
} player;

static const char *address;
static bool plays_matches;
static int64_t done;

static void take_notice(player *who, const rp_notice *notice)
{
    if (notice->code[0]) {
        fprintf(stderr, "hub: %s\n", notice->message);
        exit(EXIT_FAILURE);
    }
    if (notice->kind == RP_NOTICE_READY)
        rp_value_copy(rp_value_get(notice->value, "token"), who->token, sizeof who->token);
    if (notice->kind == RP_NOTICE_SEATED) rp_client_abandon(who->client);
    if (notice->kind != RP_NOTICE_READY && notice->kind != RP_NOTICE_LEFT) return;
    who->is_idle = true;
    done++;
}

static void begin_next(player *who)
{
    if (!who->is_idle || rp_clock_ms() < who->joins_at_ms) return;
    who->is_idle = false;
    if (plays_matches) {
        who->joins_at_ms = rp_clock_ms() + JOIN_EVERY_MS;
        rp_client_join(who->client, "puzzle");
    } else {
        rp_client_connect(who->client, address, who->token);
    }
}

static void attend(player *players)
{
    static struct pollfd sockets[CLIENTS * RP_CLIENT_SOCKETS];
    for (int i = 0; i < CLIENTS; i++)
        for (int j = 0; j < RP_CLIENT_SOCKETS; j++) {
            rp_socket socket = rp_client_socket(players[i].client, j);
            sockets[i * RP_CLIENT_SOCKETS + j] =
                (struct pollfd){socket.fd, socket.wants_write ? POLLIN | POLLOUT : POLLIN};
        }
    poll(sockets, RP_COUNT(sockets), POLL_MS);
    for (int i = 0; i < CLIENTS; i++) {
        bool has_news = false;
        for (int j = 0; j < RP_CLIENT_SOCKETS; j++)
            has_news |= sockets[i * RP_CLIENT_SOCKETS + j].revents != 0;
        for (const rp_notice *notice; has_news && (notice = rp_client_poll(players[i].client));)
            take_notice(&players[i], notice);
    }
}

int main(int argc, char **argv)
{
    int64_t seconds;
    if (argc != 4 || !rp_text_to_integer(argv[3], 1, 60, &seconds)) return EXIT_FAILURE;
    plays_matches = strcmp(argv[1], "matches") == 0;
    address = argv[2];
    rp_raise_descriptor_limit();
    static player players[CLIENTS];
    for (player *who = players; who < players + CLIENTS; who++) {
        who->client = rp_client_new();
        rp_client_remember_keys_in(who->client, NULL);
        rp_client_connect(who->client, address, NULL);
    }
    while (done < CLIENTS) attend(players);

    done = 0;
    for (int64_t ends_at_ms = rp_clock_ms() + seconds * 1000; rp_clock_ms() < ends_at_ms;) {
        for (player *who = players; who < players + CLIENTS; who++) begin_next(who);
        attend(players);
    }
    printf("%lld\n", (long long)done);
    for (player *who = players; who < players + CLIENTS; who++) rp_client_free(who->client);
    return EXIT_SUCCESS;
}
