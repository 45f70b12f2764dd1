/* Real NATS servers, a hub and nodes, all on loopback. */
#pragma once

#include "tests/e2e/rooms/matches.h"

enum { NODES = 2, NATS_MEMBERS_MAX = 3 };

/* `words` are further options. Returns once it takes clients. */
process *nats_start(const char *address, const char *const *words);

typedef struct {
    const char *nats_addresses[NATS_MEMBERS_MAX], *route_addresses[NATS_MEMBERS_MAX];
    process *nats[NATS_MEMBERS_MAX];
    int nats_count;
    const char *pack; /* NULL for the starter */
    const char *hub_address, *node_addresses[NODES];
    server *hub, *nodes[NODES];
} cluster;

/* Returns once the hub knows every node. The pack is that of write_game. */
cluster *cluster_start(void);
cluster *cluster_start_with(int nats_count, const char *pack);

/* Each starts one part, for the first time or again, at the address that it had. */
void cluster_start_nats(cluster *c, int member);
void cluster_start_hub(cluster *c);
void cluster_start_node(cluster *c, int node);

void await_log(const server *host, const char *words);

/* A new guest of the hub, whose connection to the node is `player.client`. */
typedef struct {
    peer *lobby;
    player player;
    int node;
} guest;

guest cluster_enter(const cluster *c, const char *request);
/* Follows the ticket in an answer or a push, and reads the snapshot. */
void cluster_follow(const cluster *c, guest *who, const json_t *ticket);
