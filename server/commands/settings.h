/* What `riposte serve` was told. */
#pragma once

#include "base/files.h"
#include "server/accounts/config.h"
#include "server/cluster/bus.h"
#include "server/net/net.h"

typedef enum { RP_ALONE, RP_HUB, RP_NODE } rp_server_role;

typedef struct {
    rp_server_role role;
    rp_address address;
    rp_path data;
    bool has_default_data;
    const char *pack_folder, *room_address, *room_url, *node_name;
    rp_bus_config bus;
    rp_net_config net;
    rp_accounts_config accounts;
    int64_t grace_s;
    int64_t replay_mib, replay_days;
} rp_settings;

/* Exits on --help, --version, a wrong call and a key file that cannot be used. */
void rp_settings_read(rp_settings *settings, int argc, char **argv);
