#include "server/commands/settings.h"

#include "base/log.h"
#include "proto/protocol.h"
#include "server/accounts/hasher.h"
#include "server/content/config.h"
#include "server/room/rewind.h"

#include <unistd.h>

enum { HTTP_PORT = RP_DEFAULT_PORT + 1, METRICS_PORT = 9780 };

/* The option table, and the values that need more work before they are settings. */
typedef struct {
    rp_option options[RP_OPTIONS_MAX];
    bool given[RP_OPTIONS_MAX];
    rp_command command;

    const char *config, *listen, *http_listen, *metrics_listen, *data, *role;
    const char *log_level, *log_format;
    rp_option_values proxies, jwt_keys;
    int64_t timeout_s;
} form;

static bool check_address(const char *value, rp_error *error)
{
    return rp_address_parse(value, 0, &(rp_address){0}, error);
}

static bool check_subnet(const char *value, rp_error *error)
{
    return rp_subnet_parse(value, &(rp_subnet){0}, error);
}

static bool check_host(const char *value, rp_error *error)
{
    return !strpbrk(value, ":/*; ") ||
           RP_FAIL(error, "give only a name, such as game.example.com, not '%s'", value);
}

static bool check_origin(const char *value, rp_error *error)
{
    const char *scheme_end = strstr(value, "://");
    return strcmp(value, "null") == 0 || (scheme_end && !strchr(scheme_end + strlen("://"), '/')) ||
           RP_FAIL(error,
                   "give a scheme and a host but no path, as in https://example.com, not '%s'",
                   value);
}

static bool check_room_url(const char *value, rp_error *error)
{
    return strncmp(value, "ws://", strlen("ws://")) == 0 ||
           strncmp(value, "wss://", strlen("wss://")) == 0 ||
           RP_FAIL(error, "it begins with ws:// or wss://");
}

/* A row is a flag, a variable and a key. After changing one, run ./dev schemas. */
static void lay_out(form *f, rp_settings *settings)
{
    *settings = (rp_settings){0};
    rp_net_config *net = &settings->net;
    rp_bus_config *bus = &settings->bus;
    rp_accounts_config *accounts = &settings->accounts;
    const rp_accounts_config *usual = &rp_accounts_defaults;
    *accounts = *usual;
    /* clang-format off */
    const rp_option options[] = {
        {"config", "FILE", "read settings from this YAML file", .text = &f->config, .heading = "The server"},
        {"listen", "HOST:PORT", "where to listen; port 0 takes a free one", .text = &f->listen, .otherwise_text = RP_DEFAULT_ADDRESS, .check = check_address},
        {"data", "DIR", "keys and databases (~/.local/share/riposte)", .text = &f->data},
        {"pack", "DIR", "the game's content (the built-in starter pack)", .text = &settings->pack_folder},
        {"no-udp", NULL, "play over TCP alone", .flag = &net->refuses_udp},
        {"udp-buffer", "KIB", "ask the system for UDP buffers of this size", .integer = &net->udp_buffer_kib, 1, 1024 * 1024 - 1, 4096},

        {"grace", "SECONDS", "hold a dropped player's seat this long", .integer = &settings->grace_s, 0, 3600, 30, .heading = "Matches"},
        {"rewind", "MS", "the most that lag compensation looks back", .integer = &net->rewind_ms, 0, RP_REWIND_CAP_MS_MAX, RP_REWIND_CAP_MS_DEFAULT},
        {"replay-space", "MIB", "drop old replays to keep rooms.db within this", .integer = &settings->replay_mib, 0, 100000000, 2048},
        {"replay-days", "N", "keep a replay this long", .integer = &settings->replay_days, 0, 36500, 14},

        {"http-listen", "HOST:PORT", "serve HTTP and WebSocket here, and not on the main port", .text = &f->http_listen, .check = check_address, .heading = "HTTP and proxies"},
        {"allow-host", "NAME", "a name that HTTP may reach the server by; repeatable", .texts = &net->hosts, .check = check_host},
        {"allow-origin", "URL", "another site whose pages may connect; repeatable", .texts = &net->origins, .check = check_origin},
        {"trust-proxy", "IP[/BITS]", "believe its X-Forwarded-For and -Proto; repeatable", .texts = &f->proxies, .check = check_subnet},
        {"allow-plain-passwords", NULL, "take passwords over WebSocket without TLS", .flag = &net->allows_plain_passwords},

        {"timeout", "SECONDS", "drop a client that is silent this long; longer with no seat", .integer = &f->timeout_s, 1, 3600, RP_SILENCE_MS_MAX / 1000, .heading = "Limits"},
        {"max-connections", "N", "connections in all", .integer = &net->connections_max, 1, 1000000, 16384},
        {"max-per-address", "N", "connections from one address", .integer = &net->connections_per_address_max, 1, 1000000, 64},
        {"max-backlog", "MIB", "what may wait to be sent, to all clients together", .integer = &net->backlog_mib_max, 8, 1000000, 256},
        {"guests-per-hour", "N", "new guests from one address", .integer = &net->guests_per_address_hour_max, 1, 1000000, 120},
        {"passwords-per-minute", "N", "requests with a password from one address", .integer = &net->passwords_per_address_minute_max, 1, 60000, 60},
        {"failures-per-hour", "N", "wrong passwords from one address", .integer = &accounts->failures_per_address_hour_max, 1, 1000000, usual->failures_per_address_hour_max},

        {"password-threads", "N", "passwords that are hashed at once", .integer = &accounts->password_threads, 1, RP_HASHER_THREADS_MAX, usual->password_threads, .heading = "Accounts"},
        {"password-memory", "MIB", "what hashing one takes", .integer = &accounts->password_mib, 1, 1024, usual->password_mib},
        {"token-days", "N", "how long a password's login lasts", .integer = &accounts->token_days, 1, 36500, usual->token_days},
        {"guest-days", "N", "how long a guest's token lasts unused", .integer = &accounts->guest_days, 1, 36500, usual->guest_days},
        {"jwt-key", "FILE", "your backend's Ed25519 public key; repeatable", .texts = &f->jwt_keys},
        {"jwt-issuer", "TEXT", "the 'iss' that a JWT must have", .text = &accounts->jwt.issuer},
        {"jwt-audience", "TEXT", "the 'aud' that a JWT must have", .text = &accounts->jwt.audience},
        {"jwt-lifetime", "SECONDS", "the longest that a JWT may last", .integer = &accounts->jwt.lifetime_s_max, 1, 86400, usual->jwt.lifetime_s_max},

        {"metrics-listen", "HOST:PORT", "serve /metrics here, to all who can reach it", .text = &f->metrics_listen, .check = check_address, .heading = "Monitoring"},
        {"log-level", "debug|info|warning|error", "the least that is logged", .text = &f->log_level, .otherwise_text = "info"},
        {"log-format", "text|json", "what each line of the log is", .text = &f->log_format, .otherwise_text = "text"},

        {"role", "hub|node", "be one part of a cluster, not a whole server", .text = &f->role, .heading = "The cluster"},
        {"cluster", "NAME", "tells clusters on one NATS apart", .text = &bus->cluster, .otherwise_text = "main"},
        {"node-name", "NAME", "what the console calls this node (its address)", .text = &settings->node_name},
        {"room-address", "HOST:PORT", "send players here to take their seats", .text = &settings->room_address, .check = check_address},
        {"room-url", "URL", "the same for browsers, if it is not ws:// and that address", .text = &settings->room_url, .check = check_room_url},
        {"nats", "URL", "a NATS server that joins the cluster; repeatable", .texts = &bus->urls},
        {"nats-user", "NAME", "log in to NATS as this user", .text = &bus->user},
        {"nats-password-file", "FILE", "has that user's password", .text = &bus->password_file},
        {"nats-token-file", "FILE", "has a token for NATS", .text = &bus->token_file},
        {"nats-credentials", "FILE", "a NATS .creds file", .text = &bus->credentials_file},
        {"nats-authority", "FILE", "use TLS to NATS, trusting these certificates", .text = &bus->authority_file},
        {"nats-certificate", "FILE", "our own certificate for NATS", .text = &bus->certificate_file},
        {"nats-key", "FILE", "that certificate's key", .text = &bus->key_file},
    };
    /* clang-format on */
    _Static_assert(sizeof options <= sizeof f->options, "raise RP_OPTIONS_MAX");
    f->command.options.items = memcpy(f->options, options, sizeof options);
    f->command.options.count = RP_COUNT(options);
    f->command.given = f->given;
}

static void read_addresses(const form *f, rp_settings *settings)
{
    rp_net_config *net = &settings->net;
    rp_address *http = &net->side_addresses[RP_LISTENER_HTTP];
    rp_address *metrics = &net->side_addresses[RP_LISTENER_METRICS];
    rp_error checked;
    rp_address_parse(f->listen, RP_DEFAULT_PORT, &settings->address, &checked);
    if (f->http_listen) rp_address_parse(f->http_listen, HTTP_PORT, http, &checked);
    if (f->metrics_listen) rp_address_parse(f->metrics_listen, METRICS_PORT, metrics, &checked);
    for (size_t i = 0; i < f->proxies.count; i++)
        rp_subnet_parse(f->proxies.items[i], &net->proxies.items[net->proxies.count++], &checked);
    /* Any of these three means that a proxy may be passing on the world's requests. */
    net->is_private = rp_address_is_loopback(rp_settings_http_address(settings)) &&
                      !net->hosts.count && !net->origins.count && !net->proxies.count;
}

static void read_role(const form *f, rp_settings *settings)
{
    if (!f->role != (settings->bus.urls.count == 0))
        rp_cli_wrong_call(&f->command, "--role and --nats go together");
    if (f->role) settings->role = strcmp(f->role, "hub") == 0 ? RP_HUB : RP_NODE;
    if (settings->role == RP_NODE && !settings->room_address &&
        rp_address_is_everywhere(&settings->address))
        rp_cli_wrong_call(&f->command,
                          "a node that listens on %s needs --room-address, where players reach it",
                          settings->address.host);
    if (f->http_listen && !settings->room_url &&
        (settings->room_address || settings->role == RP_NODE))
        rp_cli_wrong_call(&f->command,
                          "with --http-listen, browsers need --room-url to reach their seats");
}

static void read_jwt_keys(const form *f, rp_jwt_config *jwt)
{
    const rp_option_values *paths = &f->jwt_keys;
    bool has_any = paths->count || jwt->issuer || jwt->audience;
    if (has_any && !(paths->count && jwt->issuer && jwt->audience))
        rp_cli_wrong_call(&f->command, "--jwt-key, --jwt-issuer and --jwt-audience go together");
    rp_error error;
    for (size_t i = 0; i < paths->count; i++) {
        if (rp_jwt_keys_load(&jwt->keys, paths->items[i], &error)) continue;
        rp_complain("riposte", "cannot use the JWT key %s: %s", paths->items[i], error.text);
        exit(EXIT_FAILURE);
    }
}

static rp_config read_sources(form *f, rp_settings *settings, int argc, char **argv)
{
    lay_out(f, settings);
    int operand = rp_cli_parse(&f->command, argc, argv);
    if (operand < argc && f->config) rp_cli_wrong_call(&f->command, "only one file can be given");
    rp_config config = {&f->command, .strings = &settings->strings};
    rp_config_read_environment(&config, environ);
    if (operand < argc) f->config = argv[operand];
    if (f->config) rp_config_read_file(&config, f->config);
    if (config.faults.count > 0) {
        rp_faults_print(&config.faults, stderr);
        rp_faults_free(&config.faults);
        rp_settings_free(settings);
        exit(EXIT_FAILURE);
    }
    return config;
}

static void work_out(const form *f, rp_settings *settings)
{
    read_addresses(f, settings);
    read_role(f, settings);
    read_jwt_keys(f, &settings->accounts.jwt);
    settings->has_default_data = !f->data;
    settings->data = f->data ? rp_path_join("", f->data) : rp_path_default_data();
    settings->net.timeout_ms = f->timeout_s * 1000;
}

void rp_settings_read(rp_settings *settings, int argc, char **argv)
{
    form f = {
        .command = {"riposte serve", "[OPTIONS]",
                    "Hosts matches until it gets SIGINT or SIGTERM. SIGHUP reloads the pack.\n"
                    "Each option is also a key of the --config file, and a variable such "
                    "as\n" RP_VARIABLE_PREFIX
                    "MAX_CONNECTIONS. An option outranks a variable, and that the file."}};
    read_sources(&f, settings, argc, argv);
    settings->logs_json = strcmp(f.log_format, "json") == 0;
    rp_log_configure(f.log_level, settings->logs_json);
    work_out(&f, settings);
}

void rp_settings_explain(rp_settings *settings, int argc, char **argv, rp_buffer *out)
{
    form f = {
        .command = {
            "riposte config", "[FILE] [OPTIONS]",
            "Checks the settings and the pack that 'riposte serve' would get from this file,\n"
            "the environment and these options. Prints each setting, and where it came from.",
            .operands_max = 1}};
    rp_config config = read_sources(&f, settings, argc, argv);
    work_out(&f, settings);
    f.data = settings->data.text;
    rp_config_format(&config, out);
}

json_t *rp_settings_json_schema(void)
{
    form f = {0};
    rp_settings unused;
    lay_out(&f, &unused);
    return rp_config_json_schema(&f.command);
}

const rp_address *rp_settings_http_address(const rp_settings *settings)
{
    const rp_address *own = &settings->net.side_addresses[RP_LISTENER_HTTP];
    return own->host[0] ? own : &settings->address;
}

void rp_settings_free(rp_settings *settings)
{
    rp_pool_free(&settings->strings);
}
