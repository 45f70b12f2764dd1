/* A connection to the fuzzed server, which sends requests that are written in JSON. It requires
 * that all that comes back is well-formed, and that no request is answered twice. */
#pragma once

#include "clients/c/link.h"
#include "tests/fuzz/support/server.h"

typedef enum { FUZZ_NATIVE, FUZZ_WEBSOCKET, FUZZ_ADMIN_SOCKET } fuzz_transport;

/* The latest value of each key that the server has sent, as MessagePack. Zeroed, it is empty. */
typedef struct {
    char key[24];
    rp_buffer value;
} fuzz_fact;
typedef RP_LIST(fuzz_fact) fuzz_memory;

void fuzz_memory_free(fuzz_memory *memory);

typedef RP_LIST(int64_t) fuzz_requests;

/* Set the first two, and zero the rest. */
typedef struct {
    fuzz_transport transport;
    fuzz_memory *shared; /* what anyone has been told */

    rp_link *link; /* NULL while it is not connected */
    fuzz_memory own;
    int64_t room; /* that it was last seated in */
    int64_t last_request;
    fuzz_requests unanswered;
    fuzz_requests optional; /* that are answered only if they are refused */
    int replies, refusals;
} fuzz_client;

void fuzz_client_connect(fuzz_client *client, const fuzz_process *host);
void fuzz_client_drop(fuzz_client *client);
void fuzz_client_free(fuzz_client *client);

/* A string "$KEY" stands for what this client was last told under that key, and "^KEY" for what
 * anyone was. */
void fuzz_client_ask(fuzz_client *client, const char *type, json_t *parameters);

/* Returns whether anything came. */
bool fuzz_client_read(fuzz_client *client);

static inline bool fuzz_client_is_waiting(const fuzz_client *client)
{
    return client->link && (client->link->stage != RP_LINK_OPEN || client->unanswered.count > 0);
}
