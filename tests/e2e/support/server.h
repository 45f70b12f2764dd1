/* A real server on a free loopback port, and the other programs pointed at it. */
#pragma once

#include "base/address.h"
#include "tests/e2e/support/process.h"
#include "tests/e2e/support/values.h"

/* Options given later override these. */
#define SERVE SERVER_PROGRAM, "serve", "--listen", "127.0.0.1:0", "--data", "data"

typedef struct {
    process *process;
    rp_address address;
    const char *at; /* HOST:PORT */
    const char *data, *key;
    bool is_stopped;
} server;

/* Returns once it listens. If the test does not stop it, the teardown does, and a server that has
 * crashed or leaks fails the run. */
server *server_launch(launch how);
#define SERVER_START(...) server_launch((launch){WORDS(SERVE, __VA_ARGS__)})
/* With the small pack in tests/e2e/pack. */
server *server_start(void);

/* Asserts a clean exit. */
void server_stop(server *host, int signal_number);
void server_kill(server *host);

#define ADMIN(host, ...) RUN(ADMIN_PROGRAM, "--data", (host)->data, __VA_ARGS__)
#define ADMIN_JSON(host, ...) value_parse(ASSERT_SUCCEEDS(ADMIN(host, "--json", __VA_ARGS__)))
#define SQL(host, ...) ADMIN_JSON(host, "sql", formatted(__VA_ARGS__))
/* One of the figures of the console's `status`. */
long long server_figure(const server *host, const char *name);

#define BOTS_START(host, ...)                                                                      \
    process_start((launch){WORDS(BOT_PROGRAM, "--server", (host)->at, __VA_ARGS__)})
#define BOTS_RUN(host, ...) process_finish(BOTS_START(host, __VA_ARGS__))

/* HOST:PORT on which nothing listens, held so that only a server that is told of it takes it. */
const char *reserve_address(void);

/* Sends bytes on a new connection, and returns all that comes back before the server hangs up. */
const char *server_exchange(const server *host, const char *request);
/* A connected, blocking socket. */
int server_socket(const server *host);
/* What /healthz says, unless that is that all is well. */
const char *server_trouble(const server *host);
