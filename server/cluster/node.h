/* A node's end of the cluster: it reports each second, takes the hub's orders, and sends each
 * result until the hub has it. */
#pragma once

#include "server/cluster/bus.h"
#include "server/cluster/envelope.h"
#include "server/room/desk.h"

/* Fill the first part and zero the rest. */
typedef struct {
    rp_bus *bus;
    rp_desk *desk;
    rp_signer signer;

    uv_timer_t timer;
    struct rp_parcel *outbox; /* those that are not on their way, oldest first */
    size_t results_waiting, results_under_way, bytes_under_way;
    bool is_hub_silent;
} rp_cluster_node;

/* Before the rooms open, which may have results from an earlier run, and before the bus starts. */
void rp_node_open(rp_cluster_node *node, uv_loop_t *loop);
rp_result_sink rp_node_sink(rp_cluster_node *node);
/* After the bus has closed. Results that are left go with the next start. */
void rp_node_close(rp_cluster_node *node);
