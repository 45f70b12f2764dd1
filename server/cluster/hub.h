/* The hub's end of the cluster: it makes a site of each node that reports, and takes their results.
 */
#pragma once

#include "server/cluster/bus.h"
#include "server/sites/sites.h"
#include "server/store/matches.h"

/* Fill the first part and zero the rest. */
typedef struct {
    rp_bus *bus;
    rp_sites *sites;
    rp_result_sink results;

    rp_decoder decoder;
} rp_hub;

/* Before the bus starts. */
void rp_hub_open(rp_hub *hub);
/* After the bus has closed. */
void rp_hub_close(rp_hub *hub);
