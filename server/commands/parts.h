/* The parts of a server, which its role decides: a hub has the accounts, a node has rooms, and a
 * server that is alone has both. */
#pragma once

#include "server/cluster/hub.h"
#include "server/cluster/node.h"
#include "server/commands/settings.h"
#include "server/lobby/lobby.h"
#include "server/progress/ledger.h"
#include "server/replays/retention.h"

/* Fill the first part and zero the rest. */
typedef struct {
    uv_loop_t *loop;
    rp_settings *settings;
    rp_reloader *reloader;
    rp_net *net;

    rp_bus *bus;
    rp_hub hub;
    rp_cluster_node node;

    rp_store *store;
    rp_ledger ledger;
    rp_sites sites;

    rp_rooms rooms;
    rp_desk desk;
    rp_retention retention;
    rp_address_text own_address;

    rp_admin admin;
    rp_lobby lobby;
} rp_parts;

/* The data folder is locked, and the net listens. On failure, nothing is left to close. */
bool rp_parts_open(rp_parts *parts, rp_error *error);
/* Stops the net too. Returns whether every match and result is stored. */
bool rp_parts_close(rp_parts *parts);
/* Once the loop has ended, whether they opened or not. */
void rp_parts_free(rp_parts *parts);
