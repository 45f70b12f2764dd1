#include "tests/fuzz/support/server.h"

#include "base/log.h"
#include "server/admin/copy.h"
#include "server/admin/query.h"
#include "server/replays/verifier.h"
#include "tests/fuzz/support/bus.h"
#include "tests/fuzz/support/system.h"
#include "tests/support/wrap.h"

#include <poll.h>

#define NODE_FOLDER "node"

enum { IDLE_MS = 10, DATABASE_BYTES_MAX = 16 << 20 };

/* No input may choose where something is written, even if the server's own checks should fail. */

WRAP(void, rp_copy_request_write, rp_buffer *out, const rp_copy_request *request)
{
    rp_copy_request confined = *request;
    rp_path inside = rp_path_join(fuzz_folder(), "copy");
    if (request->destination && request->destination[0]) confined.destination = inside.text;
    REAL(rp_copy_request_write)(out, &confined);
}

WRAP(void, rp_query_write, rp_buffer *out, const rp_query *query)
{
    rp_query confined = *query;
    if (strcasestr(query->sql, "attach") || strcasestr(query->sql, "vacuum")) confined.sql = "";
    REAL(rp_query_write)(out, &confined);
}

/* Turning the loop */

static bool has_news(fuzz_server *server, int wait_ms)
{
    return poll(&(struct pollfd){uv_backend_fd(&server->loop), POLLIN}, 1, wait_ms) > 0;
}

void fuzz_server_idle(fuzz_server *server, int rounds)
{
    enum { HASTY_ROUNDS = 600 }; /* most waits are for a timer, and then sleeping is of no use */
    /* The console pauses this long between the pages of a live table. */
    if (uv_backend_timeout(&server->loop) == 1)
        fuzz_time_pass(1);
    else if (!has_news(server, rounds < HASTY_ROUNDS ? 1 : IDLE_MS))
        fuzz_time_pass(IDLE_MS);
}

/* A job that fails would take down all that share its commit, and a vital one would for ever. */
static bool is_storing(const rp_store *store)
{
    if (rp_store_trouble(store)) fuzz_fail(__FILE__, __LINE__, rp_store_trouble(store));
    return rp_store_backlog(store) > 0;
}

void fuzz_server_settle(fuzz_server *server)
{
    bool is_waiting;
    do {
        uv_run(&server->loop, UV_RUN_NOWAIT);
        is_waiting = is_storing(server->main.parts.store) ||
                     is_storing(fuzz_host_of_rooms(server)->parts.rooms.saves);
    } while (fuzz_bus_deliver() || uv_backend_timeout(&server->loop) == 0 ||
             has_news(server, is_waiting ? IDLE_MS : 0) || is_waiting);
}

/* Starting and stopping */

static const rp_settings *usual_settings(void)
{
    static rp_settings settings;
    char *words[] = {"serve",     "--listen=127.0.0.1:0", "--password-memory=1",
                     "--grace=2", "--log-level=error",    "--password-threads=1",
                     "--data",    (char *)fuzz_folder(),  NULL};
    if (settings.data.text[0]) return &settings;
    rp_settings_read(&settings, RP_COUNT(words) - 1, words);
    /* The environment could still name one. */
    settings.room_address = NULL;
    return &settings;
}

static void announce_pack(void *process)
{
    rp_lobby_announce_pack(&((fuzz_process *)process)->parts.lobby);
}

static void start_process(fuzz_server *server, fuzz_process *process, rp_server_role role)
{
    const fuzz_example *example = server->example;
    *process = (fuzz_process){*usual_settings()};
    rp_settings *settings = &process->settings;
    settings->role = role;
    if (role == RP_NODE) {
        settings->data = rp_path_join(fuzz_folder(), NODE_FOLDER);
        settings->node_name = "node";
    }
    process->reloader = (rp_reloader){&server->loop, example->folder.text,
                                      rp_pack_hold(example->pack), announce_pack, process};
    process->handler = rp_lobby_handler(&process->parts.lobby);
    rp_net *net = rp_net_new(&server->loop, &settings->net, &process->handler);
    process->parts = (rp_parts){&server->loop, settings, &process->reloader, net};
    rp_error error;
    if (!rp_net_listen(net, &settings->address, &error) || !rp_parts_open(&process->parts, &error))
        fuzz_fail(__FILE__, __LINE__, error.text);
}

static void start(fuzz_server *server)
{
    FUZZ_REQUIRE(uv_loop_init(&server->loop) == 0);
    server->example->pack->is_stored = false;
    start_process(server, &server->main, server->is_cluster ? RP_HUB : RP_ALONE);
    if (server->is_cluster) start_process(server, &server->node, RP_NODE);
    fuzz_server_settle(server);
}

static void free_process(fuzz_process *process)
{
    rp_parts_free(&process->parts);
    rp_net_free(process->parts.net);
    rp_reloader_free(&process->reloader);
}

static void stop(fuzz_server *server, void (*hang_up)(void *context), void *context)
{
    FUZZ_REQUIRE(rp_parts_close(&server->main.parts));
    FUZZ_REQUIRE(!server->is_cluster || rp_parts_close(&server->node.parts));
    if (hang_up) hang_up(context);
    for (int rounds = 0; uv_run(&server->loop, UV_RUN_NOWAIT);)
        if (uv_backend_timeout(&server->loop) != 0) fuzz_server_idle(server, rounds++);
    FUZZ_REQUIRE(uv_loop_close(&server->loop) == 0);
    free_process(&server->main);
    if (server->is_cluster) free_process(&server->node);
}

/* Migrating takes longer than most inputs, so it is done once, and the files are copied. */
static void lay_databases(const fuzz_example *example, bool has_node)
{
    static rp_buffer migrated[RP_COUNT(rp_database_files)];
    if (!migrated[0].size) {
        fuzz_server first = {example};
        start(&first);
        stop(&first, NULL, NULL);
        for (size_t i = 0; i < RP_COUNT(migrated); i++)
            FUZZ_REQUIRE(rp_file_read(rp_path_join(fuzz_folder(), rp_database_files[i]).text,
                                      DATABASE_BYTES_MAX, &migrated[i]));
    }
    fuzz_folder_empty();
    FUZZ_REQUIRE(!has_node || rp_folder_make(rp_path_join(fuzz_folder(), NODE_FOLDER).text));
    for (size_t i = 0; i < RP_COUNT(migrated); i++) {
        const char *name = rp_database_files[i];
        bool is_nodes = has_node && strcmp(name, "rooms.db") == 0;
        fuzz_file_write(is_nodes ? NODE_FOLDER "/rooms.db" : name, rp_buffer_bytes(&migrated[i]));
    }
}

static fuzz_server *new_server(const fuzz_example *example, bool is_cluster)
{
    fuzz_server *server = rp_alloc(sizeof *server);
    server->example = example;
    server->is_cluster = is_cluster;
    lay_databases(example, is_cluster);
    fuzz_system_reset(0);
    start(server);
    return server;
}

fuzz_server *fuzz_server_new(const fuzz_example *example)
{
    return new_server(example, false);
}

fuzz_server *fuzz_cluster_new(const fuzz_example *example)
{
    return new_server(example, true);
}

/* The one sign of a match that could not be restored is a warning. */
void fuzz_server_restart(fuzz_server *server, void (*hang_up)(void *context), void *context)
{
    stop(server, hang_up, context);
    uint64_t warnings = rp_log_count(RP_LEVEL_WARNING);
    start(server);
    FUZZ_REQUIRE(server->is_cluster || rp_log_count(RP_LEVEL_WARNING) == warnings);
}

/* As `riposte replay verify --all` does. */
static void verify_matches(rp_pack *pack)
{
    rp_verifier verifier;
    FUZZ_REQUIRE(rp_verifier_open(&verifier, fuzz_folder(), &(rp_error){0}));
    rp_stored_packs_add(&verifier.packs, pack);
    for (int64_t match = 0; (match = rp_verifier_next_match(&verifier, match));) {
        rp_verification verification;
        if (rp_verify(&verifier, match, &verification) && verification.finding == RP_DIFFERS)
            fuzz_fail(__FILE__, __LINE__, verification.why.text);
    }
    rp_verifier_close(&verifier);
}

void fuzz_server_free(fuzz_server *server, void (*hang_up)(void *context), void *context)
{
    stop(server, hang_up, context);
    if (!server->is_cluster) verify_matches(server->example->pack);
    free(server);
}
