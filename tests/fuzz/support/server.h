/* A whole server in this process, or a hub and a node, on loopback and a fresh data folder. Its
 * loop turns only when it is told to. */
#pragma once

#include "server/commands/parts.h"
#include "tests/fuzz/support/examples.h"

typedef struct {
    rp_settings settings;
    rp_reloader reloader;
    rp_net_handler handler;
    rp_parts parts;
} fuzz_process;

typedef struct {
    const fuzz_example *example;
    bool is_cluster;
    uv_loop_t loop;
    fuzz_process main, node; /* the second only in a cluster */
} fuzz_server;

/* There is one at a time. */
fuzz_server *fuzz_server_new(const fuzz_example *example);
fuzz_server *fuzz_cluster_new(const fuzz_example *example);

static inline fuzz_process *fuzz_host_of_rooms(fuzz_server *server)
{
    return server->is_cluster ? &server->node : &server->main;
}

/* `hang_up` must close every connection to it. */
void fuzz_server_restart(fuzz_server *server, void (*hang_up)(void *context), void *context);
void fuzz_server_free(fuzz_server *server, void (*hang_up)(void *context), void *context);

/* Does all that can be done without the clock, which includes the work of the stores. */
void fuzz_server_settle(fuzz_server *server);

/* Sleeps a moment for a thread or a worker. If none reports, the clock moves on. `rounds` is how
 * often it has done so in this wait. */
void fuzz_server_idle(fuzz_server *server, int rounds);
