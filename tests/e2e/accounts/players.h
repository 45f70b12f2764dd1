/* What the tests of accounts share. */
#pragma once

#include "tests/e2e/support/peer.h"

#define PASSWORD "plum orchard 7"
#define ASSERT_DONE(answer) ASSERT_MATCHES(answer, "{'type': 'reply'}")

/* With hashes cheap enough to make by the dozen. */
#define CHEAP_SERVER(...) SERVER_START("--pack", SMALL_PACK, "--password-memory", "1", __VA_ARGS__)
server *cheap_server(void);

json_t *ask_to_register(peer *guest, const char *name, const char *password);
/* A guest that has registered with PASSWORD. */
peer *named_player(const server *host, const char *name);

/* These keep the answer, whatever it is, as the peer's `login`. */
peer *log_in(peer *client, const char *name, const char *password);
peer *by_password(const server *host, const char *name, const char *password);
peer *by_token_of(const server *host, const peer *earlier);

/* A WebSocket, as a proxy would open it for that client. */
peer *through_proxy(const server *host, const char *client_address, const char *scheme);

/* Runs statements on "riposte" or "secrets" from outside, and returns the last value that they
 * gave. This is how time is made to pass. */
long long tamper(const char *database, const char *sql);
