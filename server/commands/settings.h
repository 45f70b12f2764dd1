/* What `riposte serve` was told, by its options, the environment and a file. */
#pragma once

#include "base/files.h"
#include "server/accounts/config.h"
#include "server/cluster/bus.h"
#include "server/net/net.h"

#include <jansson.h>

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
    bool logs_json;
    rp_pool strings;
} rp_settings;

/* Also sets up the log. Exits on --help, --version, and any setting that cannot be used. */
void rp_settings_read(rp_settings *settings, int argc, char **argv);
/* The same for `riposte config`, which appends them to `out` and leaves the log alone. */
void rp_settings_explain(rp_settings *settings, int argc, char **argv, rp_buffer *out);
void rp_settings_free(rp_settings *settings);

json_t *rp_settings_json_schema(void);

/* Its own, or the main one. */
const rp_address *rp_settings_http_address(const rp_settings *settings);
