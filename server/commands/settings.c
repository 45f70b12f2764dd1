#include "server/commands/settings.h"

#include "base/log.h"
#include "proto/protocol.h"
#include "server/accounts/hasher.h"
#include "server/room/rewind.h"

static void read_proxies(const rp_command *command, const rp_option_values *texts,
                         rp_proxies *proxies)
{
    rp_error error;
    for (size_t i = 0; i < texts->count; i++)
        if (!rp_subnet_parse(texts->items[i], &proxies->items[proxies->count++], &error))
            rp_cli_wrong_call(command, "--trust-proxy: %s", error.text);
}

static void read_jwt_keys(const rp_command *command, const rp_option_values *paths,
                          rp_jwt_config *jwt)
{
    bool has_any = paths->count || jwt->issuer || jwt->audience;
    if (has_any && !(paths->count && jwt->issuer && jwt->audience))
        rp_cli_wrong_call(command, "--jwt-key, --jwt-issuer and --jwt-audience go together");
    rp_error error;
    for (size_t i = 0; i < paths->count; i++) {
        if (rp_jwt_keys_load(&jwt->keys, paths->items[i], &error)) continue;
        rp_complain("riposte", "cannot use the JWT key %s: %s", paths->items[i], error.text);
        exit(EXIT_FAILURE);
    }
}

static void read_role(const rp_command *command, const char *role, rp_settings *settings)
{
    const char *url = settings->room_url;
    if (url && strncmp(url, "ws://", strlen("ws://")) != 0 &&
        strncmp(url, "wss://", strlen("wss://")) != 0)
        rp_cli_wrong_call(command, "--room-url begins with ws:// or wss://");
    if (!role != (settings->bus.urls.count == 0))
        rp_cli_wrong_call(command, "--role and --nats go together");
    if (!role) return;
    if (strcmp(role, "hub") != 0 && strcmp(role, "node") != 0)
        rp_cli_wrong_call(command, "--role is hub or node, not '%s'", role);
    settings->role = strcmp(role, "hub") == 0 ? RP_HUB : RP_NODE;
    const char *host = settings->address.host;
    if (settings->role == RP_NODE && !settings->room_address &&
        (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0))
        rp_cli_wrong_call(command,
                          "a node that listens on %s needs --room-address, where players reach it",
                          host);
}

void rp_settings_read(rp_settings *settings, int argc, char **argv)
{
    const char *listen = RP_DEFAULT_ADDRESS;
    const char *data = NULL;
    rp_option_values proxies = {0}, jwt_keys = {0};
    int64_t timeout_s = RP_SILENCE_MS_MAX / 1000;
    *settings = (rp_settings){.grace_s = 30, .replay_mib = 2048, .replay_days = 14};
    rp_net_config *net = &settings->net;
    *net = (rp_net_config){.connections_max = 16384,
                           .connections_per_address_max = 64,
                           .guests_per_address_hour_max = 120,
                           .passwords_per_address_minute_max = 60,
                           .udp_buffer_kib = 4096,
                           .rewind_ms = RP_REWIND_CAP_MS_DEFAULT};
    rp_accounts_config *accounts = &settings->accounts;
    *accounts = rp_accounts_defaults;
    const char *role = NULL;
    rp_bus_config *bus = &settings->bus;
    bus->cluster = "main";
    const rp_option options[] = {
        {"listen", "HOST:PORT", "where to listen (" RP_DEFAULT_ADDRESS "); port 0 takes a free one",
         .text = &listen},
        {"data", "DIR", "keys and databases (~/.local/share/riposte)", .text = &data},
        {"pack", "DIR", "the game's content (the built-in starter pack)",
         .text = &settings->pack_folder},
        {"room-address", "HOST:PORT", "send players here to take their seats",
         .text = &settings->room_address},
        {"room-url", "URL", "the same for browsers, if it is not ws:// and that address",
         .text = &settings->room_url},
        {"role", "hub|node", "be one part of a cluster, not a whole server", .text = &role},
        {"node-name", "NAME", "what the console calls this node (its address)",
         .text = &settings->node_name},
        {"nats", "URL", "a NATS server that joins the cluster; repeatable", .texts = &bus->urls},
        {"cluster", "NAME", "tells clusters on one NATS apart (main)", .text = &bus->cluster},
        {"nats-user", "NAME", "log in to NATS as this user", .text = &bus->user},
        {"nats-password-file", "FILE", "has that user's password", .text = &bus->password_file},
        {"nats-token-file", "FILE", "has a token for NATS", .text = &bus->token_file},
        {"nats-credentials", "FILE", "a NATS .creds file", .text = &bus->credentials_file},
        {"nats-authority", "FILE", "use TLS to NATS, trusting these certificates",
         .text = &bus->authority_file},
        {"nats-certificate", "FILE", "our own certificate for NATS",
         .text = &bus->certificate_file},
        {"nats-key", "FILE", "that certificate's key", .text = &bus->key_file},
        {"allow-host", "NAME", "a name that HTTP may reach the server by; repeatable",
         .texts = &net->hosts},
        {"allow-origin", "URL", "another site whose pages may connect; repeatable",
         .texts = &net->origins},
        {"trust-proxy", "IP[/BITS]", "believe its X-Forwarded-For and -Proto; repeatable",
         .texts = &proxies},
        {"allow-plain-passwords", NULL, "take passwords over WebSocket without TLS",
         .flag = &net->allows_plain_passwords},
        {"no-udp", NULL, "play over TCP alone", .flag = &net->refuses_udp},
        {"udp-buffer", "KIB", "ask the system for UDP buffers of this size (4096)",
         .integer = &net->udp_buffer_kib, 1, 1024 * 1024 - 1},
        {"timeout", "SECONDS", "drop a client that is silent this long (20)", .integer = &timeout_s,
         1, 3600},
        {"max-connections", "N", "in all (16384)", .integer = &net->connections_max, 1, 1000000},
        {"max-per-address", "N", "connections from one address (64)",
         .integer = &net->connections_per_address_max, 1, 1000000},
        {"guests-per-hour", "N", "new guests from one address (120)",
         .integer = &net->guests_per_address_hour_max, 1, 1000000},
        {"passwords-per-minute", "N", "requests with a password from one address (60)",
         .integer = &net->passwords_per_address_minute_max, 1, 60000},
        {"failures-per-hour", "N", "wrong passwords from one address (60)",
         .integer = &accounts->failures_per_address_hour_max, 1, 1000000},
        {"password-threads", "N", "passwords that are hashed at once (2)",
         .integer = &accounts->password_threads, 1, RP_HASHER_THREADS_MAX},
        {"password-memory", "MIB", "what hashing one takes (64)",
         .integer = &accounts->password_mib, 1, 1024},
        {"token-days", "N", "how long a password's login lasts (30)",
         .integer = &accounts->token_days, 1, 36500},
        {"guest-days", "N", "how long a guest's token lasts unused (365)",
         .integer = &accounts->guest_days, 1, 36500},
        {"jwt-key", "FILE", "your backend's Ed25519 public key; repeatable", .texts = &jwt_keys},
        {"jwt-issuer", "TEXT", "the 'iss' that a JWT must have", .text = &accounts->jwt.issuer},
        {"jwt-audience", "TEXT", "the 'aud' that a JWT must have", .text = &accounts->jwt.audience},
        {"jwt-lifetime", "SECONDS", "the longest that a JWT may last (900)",
         .integer = &accounts->jwt.lifetime_s_max, 1, 86400},
        {"grace", "SECONDS", "hold a dropped player's seat this long (30)",
         .integer = &settings->grace_s, 0, 3600},
        {"rewind", "MS", "the most that lag compensation looks back (350)",
         .integer = &net->rewind_ms, 0, RP_REWIND_CAP_MS_MAX},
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
    read_role(&command, role, settings);
    read_proxies(&command, &proxies, &net->proxies);
    read_jwt_keys(&command, &jwt_keys, &accounts->jwt);
    settings->has_default_data = !data;
    settings->data = data ? rp_path_join("", data) : rp_path_default_data();
    net->timeout_ms = timeout_s * 1000;
}
