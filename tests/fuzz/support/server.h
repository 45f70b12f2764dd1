/* A whole server in this process, on loopback and a fresh data folder. Its loop turns only when it
 * is told to. */
#pragma once

#include "server/commands/parts.h"
#include "tests/fuzz/support/examples.h"

typedef struct {
    const fuzz_example *example;
    uv_loop_t loop;
    rp_settings settings;
    rp_reloader reloader;
    rp_net_handler handler;
    rp_parts parts;
} fuzz_server;

/* There is one at a time. */
fuzz_server *fuzz_server_new(const fuzz_example *example);

/* `hang_up` must close every connection to it. */
void fuzz_server_restart(fuzz_server *server, void (*hang_up)(void *context), void *context);
void fuzz_server_free(fuzz_server *server, void (*hang_up)(void *context), void *context);

/* Does all that can be done without the clock, which includes the work of both stores. */
void fuzz_server_settle(fuzz_server *server);

/* Sleeps a moment for a thread or a worker. If none reports, the clock moves on as much. */
void fuzz_server_idle(fuzz_server *server);
