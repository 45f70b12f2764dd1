/* A client that sends whatever a test tells it to, right or wrong. It reads only when asked, and
 * answers keepalives only then. */
#pragma once

#include "clients/c/link.h"
#include "clients/c/mirror.h"
#include "tests/e2e/support/server.h"

typedef enum { TCP, WS, TRANSPORTS } transport;

typedef struct {
    rp_link *link;
    json_t *hello, *login; /* as the server sent them */
    json_t *unread;        /* what came while it waited for an answer */
    long long last_request;
    /* Of its latest seat, as of the last update read. An update that does not fit fails the test.
     */
    rp_mirror *mirror;
    int checksums_verified;
} peer;

/* Returns once the transport is open. `header` is one more line for a WebSocket upgrade, or NULL.
 */
peer *peer_open(const server *host, transport over, const char *header);
/* Likewise, on the admin socket. */
peer *peer_console(const server *host);
/* These go on to read the hello, to log in as a guest, and to take a seat. */
peer *peer_connect(const server *host, transport over);
peer *peer_guest(const server *host, transport over);
peer *peer_player(const server *host, transport over, const char *rules);
void peer_hang_up(peer *client);

void peer_send_bytes(peer *client, rp_bytes message);
void peer_send(peer *client, json_t *message);
#define SEND(client, ...) peer_send(client, value_of(formatted(__VA_ARGS__)))

/* Gives the request an id, and returns its reply or error. */
json_t *peer_ask(peer *client, json_t *request);
#define ASK(client, ...) peer_ask(client, value_of(formatted(__VA_ARGS__)))
/* Shows the ticket in an answer to 'create' or 'join'. */
json_t *peer_sit(peer *client, const json_t *answer);

/* The next message, or NULL once the server has hung up. */
json_t *peer_receive(peer *client);
/* Passes over messages of other types. An update has the type "update". */
json_t *peer_await(peer *client, const char *type);
void peer_await_tick(peer *client, int32_t tick);
/* Reads until the server hangs up, and returns the last thing that it said. */
json_t *peer_last_words(peer *client);
/* Reads what has come, without waiting. Returns whether the connection is still open. */
bool peer_poll(peer *client);

#define ASSERT_SERVED(client) ASSERT_MATCHES(ASK(client, "{'type': 'ping'}"), "{'type': 'reply'}")
