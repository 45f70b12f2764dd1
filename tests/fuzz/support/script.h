/* A script of what clients do to a server, a step to a line. Lines that make no sense are skipped.
 *
 *     N TYPE [JSON] [&]    client N sends a request; with &, the server gets it with the next
 *     N play COUNT         it makes random inputs or choices, in whatever mode it is seated in
 *     N drop               its connection breaks; its next step makes a new one
 *     N> WORDS             it types a console command; without N, that is at the admin socket
 *     wait MS
 *     restart
 *
 * Clients 0 and 1 use the native stream, and the others WebSocket. Every request must be answered.
 * In a cluster, clients 2 and 3 connect to the node. */
#pragma once

#include "tests/fuzz/support/client.h"

enum { FUZZ_PLAYERS = 4 };

typedef struct {
    fuzz_server *server;
    fuzz_client clients[FUZZ_PLAYERS + 1]; /* the last is the admin socket's */
    fuzz_memory shared;
    int work_left;
} fuzz_stage;

void fuzz_stage_open(fuzz_stage *stage, const fuzz_example *example);
void fuzz_stage_open_cluster(fuzz_stage *stage, const fuzz_example *example);
void fuzz_stage_perform(fuzz_stage *stage, rp_bytes script);

/* Returns whether there were more replies than refusals. */
bool fuzz_stage_close(fuzz_stage *stage);
