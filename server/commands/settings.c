#include "server/commands/settings.h"

#include "proto/protocol.h"

void rp_settings_read(rp_settings *settings, int argc, char **argv)
{
    const char *listen = RP_DEFAULT_ADDRESS;
    const char *data = NULL;
    int64_t timeout_s = RP_SILENCE_MS_MAX / 1000;
    *settings =
        (rp_settings){.grace_s = 30, .replay_mib = 2048, .replay_days = 14, .rewind_ms = 350};
    rp_net_config *net = &settings->net;
    *net = (rp_net_config){.connections_max = 16384,
                           .connections_per_address_max = 64,
                           .guests_per_address_hour_max = 120};
    const rp_option options[] = {
        {"listen", "HOST:PORT", "where to listen (" RP_DEFAULT_ADDRESS "); port 0 takes a free one",
         .text = &listen},
        {"data", "DIR", "keys and databases (~/.local/share/riposte)", .text = &data},
        {"pack", "DIR", "the game's content (the built-in starter pack)",
         .text = &settings->pack_folder},
        {"room-address", "HOST:PORT", "send players here to take their seats",
         .text = &settings->room_address},
        {"allow-host", "NAME", "a name that HTTP may reach the server by; repeatable",
         .texts = &net->hosts},
        {"allow-origin", "URL", "another site whose pages may connect; repeatable",
         .texts = &net->origins},
        {"timeout", "SECONDS", "drop a client that is silent this long (20)", .integer = &timeout_s,
         1, 3600},
        {"max-connections", "N", "in all (16384)", .integer = &net->connections_max, 1, 1000000},
        {"max-per-address", "N", "connections from one address (64)",
         .integer = &net->connections_per_address_max, 1, 1000000},
        {"guests-per-hour", "N", "new guests from one address (120)",
         .integer = &net->guests_per_address_hour_max, 1, 1000000},
        {"grace", "SECONDS", "hold a dropped player's seat this long (30)",
         .integer = &settings->grace_s, 0, 3600},
        {"rewind", "MS", "the most that lag compensation looks back (350)",
         .integer = &settings->rewind_ms, 0, 1000},
        {"replay-space", "MIB", "the most disk that replays may take (2048)",
         .integer = &settings->replay_mib, 0, 100000000},
        {"replay-days", "N", "keep a replay this long (14)", .integer = &settings->replay_days, 0,
         36500},
    };
    const rp_command command = {
        "riposte serve", "[OPTIONS]",
        "Hosts matches until it gets SIGINT or SIGTERM. SIGHUP reloads the pack.",
        RP_SLICE_OF(options), 0};
    rp_cli_parse(&command, argc, argv);

    rp_error error;
    if (!rp_address_parse(listen, RP_DEFAULT_PORT, &settings->address, &error) ||
        (settings->room_address &&
         !rp_address_parse(settings->room_address, RP_DEFAULT_PORT, &(rp_address){0}, &error)))
        rp_cli_wrong_call(&command, "%s", error.text);
    settings->has_default_data = !data;
    settings->data = data ? rp_path_join("", data) : rp_path_default_data();
    net->timeout_ms = timeout_s * 1000;
}
