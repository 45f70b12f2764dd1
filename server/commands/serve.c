/* Puts the server together, runs it, and takes it apart. */
#include "base/log.h"
#include "server/commands/commands.h"
#include "server/commands/settings.h"
#include "server/lobby/lobby.h"
#include "server/replays/retention.h"
#include "server/room/secret.h"
#include "server/store/data_folder.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* For the databases, the loop, the console, and those being told that the server is full. */
enum { SPARE_DESCRIPTORS = 96 };
enum { SECONDS_PER_DAY = 24 * 3600 };

static const int handled_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    rp_settings settings;
    uv_loop_t loop;
    uv_signal_t signals[RP_COUNT(handled_signals)];
    int lock;
    rp_reloader reloader;
    rp_net_handler handler;
    rp_net *net;
    rp_store *store;
    rp_rooms rooms;
    rp_retention retention;
    rp_admin admin;
    rp_lobby lobby;
    bool is_stopping, has_lost_results;
} server;

/* Out of descriptors, libuv drops newcomers without a word, and SQLite fails. */
static void fit_descriptor_limit(rp_net_config *net)
{
    int64_t room = RP_MAX((int64_t)rp_raise_descriptor_limit() - SPARE_DESCRIPTORS, 1);
    if (room >= net->connections_max) return;
    RP_LOG_WARNING("the limit on open files allows only %" PRId64
                   " connections; raise it with 'ulimit -n'",
                   room);
    net->connections_max = room;
}

static void stop(server *s, int number)
{
    s->is_stopping = true;
    RP_LOG_INFO("stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    s->admin.is_stopping = true;
    rp_lobby_stop(&s->lobby);
    rp_retention_stop(&s->retention);
    s->has_lost_results = !rp_rooms_close(&s->rooms);
    rp_net_stop(s->net);
    s->has_lost_results |= !rp_store_close(s->store);
}

static void on_signal(uv_signal_t *handle, int number)
{
    server *s = handle->data;
    if (s->is_stopping) return;
    if (number == SIGHUP)
        rp_reloader_request(&s->reloader, NULL, NULL);
    else
        stop(s, number);
}

static void on_pack_changed(void *context)
{
    server *s = context;
    if (!s->is_stopping) rp_lobby_announce_pack(&s->lobby);
}

static bool open_rooms(server *s, const rp_key *secret, rp_error *error)
{
    s->rooms = (rp_rooms){
        .loop = &s->loop,
        .store = s->store,
        .pack = &s->reloader.pack,
        .secret_key = rp_secret_key_derive(secret),
        .grace_ms = s->settings.grace_s * 1000,
        .keeps_replays = s->settings.replay_mib > 0 && s->settings.replay_days > 0,
    };
    return rp_rooms_open(&s->rooms, s->settings.data.text, error);
}

static bool open_data(server *s, rp_error *error)
{
    const char *folder = s->settings.data.text;
    rp_key secret;
    if ((s->lock = rp_data_folder_lock(folder, error)) < 0 ||
        !(s->store = rp_store_open(&s->loop, folder, error)))
        return false;
    if (rp_data_folder_secret(folder, &secret, error) &&
        rp_net_listen_for_admin(s->net, folder, error) && open_rooms(s, &secret, error)) {
        s->settings.net.key = rp_keypair_from_secret(secret);
        return true;
    }
    rp_store_close(s->store);
    return false;
}

static void connect_parts(server *s)
{
    const rp_settings *set = &s->settings;
    s->admin = (rp_admin){
        .loop = &s->loop,
        .net = s->net,
        .rooms = &s->rooms,
        .reloader = &s->reloader,
        .address = set->address,
        .key = set->net.key.public,
        .database = rp_path_join(set->data.text, "riposte.db"),
        .started_at_ms = (int64_t)uv_now(&s->loop),
    };
    s->lobby = (rp_lobby){
        .loop = &s->loop,
        .store = s->store,
        .rooms = &s->rooms,
        .admin = &s->admin,
        .reloader = &s->reloader,
        .key = &set->net.key,
        .room_address = set->room_address,
        .accounts_config = &set->accounts,
    };
    rp_lobby_init(&s->lobby);
    s->handler = rp_lobby_handler(&s->lobby);
    rp_retention_start(
        &s->retention, &s->loop, s->rooms.saves,
        (rp_retention_limits){set->replay_mib << 20, set->replay_days * SECONDS_PER_DAY});
}

static void print_welcome(const server *s)
{
    const rp_settings *set = &s->settings;
    rp_address reachable = set->address;
    if (strcmp(reachable.host, "0.0.0.0") == 0 || strcmp(reachable.host, "::") == 0)
        snprintf(reachable.host, sizeof reachable.host, "127.0.0.1");
    rp_address_text at = rp_address_format(&reachable);
    bool has_default_address = strcmp(at.text, RP_DEFAULT_ADDRESS) == 0;

    printf("Riposte %s is listening on %s, with the pack '%s'.\n\n", RP_VERSION,
           rp_address_format(&set->address).text, s->reloader.pack->entry.id);
    printf("  Native stream  %s\n", at.text);
    printf("  Server key     %s\n", rp_key_format(&set->net.key.public).text);
    printf("  WebSocket      ws://%s" RP_WEBSOCKET_PATH "\n", at.text);
    printf("  Health         http://%s/healthz\n", at.text);
    printf("  Data           %s\n\n", set->data.text);
    printf("  Play           riposte-bot%s%s --mode arena --bots 64 --seconds 30\n",
           has_default_address ? "" : " --server ", has_default_address ? "" : at.text);
    printf("  Look           riposte-admin%s%s sql \"select * from matches\"\n\n",
           set->has_default_data ? "" : " --data ", set->has_default_data ? "" : set->data.text);
    fflush(stdout);
}

static void run(server *s)
{
    connect_parts(s);
    for (size_t i = 0; i < RP_COUNT(handled_signals); i++) {
        uv_signal_init(&s->loop, &s->signals[i]);
        s->signals[i].data = s;
        uv_signal_start(&s->signals[i], on_signal, handled_signals[i]);
        /* They stay armed while the rest winds down, so that a second Ctrl-C does no harm. */
        uv_unref((uv_handle_t *)&s->signals[i]);
    }
    print_welcome(s);
    uv_run(&s->loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < RP_COUNT(handled_signals); i++)
        uv_close((uv_handle_t *)&s->signals[i], NULL);
    rp_lobby_free(&s->lobby);
}

int rp_command_serve(int argc, char **argv)
{
    server s = {.lock = -1};
    rp_settings_read(&s.settings, argc, argv);
    rp_pack *pack = rp_pack_load_or_report(s.settings.pack_folder, stderr);
    if (!pack) return EXIT_FAILURE;
    s.reloader = (rp_reloader){&s.loop, s.settings.pack_folder, pack, on_pack_changed, &s};

    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a file that cannot grow is an error to report, like a full disk */
    umask(S_IRWXG | S_IRWXO);
    fit_descriptor_limit(&s.settings.net);
    if (uv_loop_init(&s.loop) != 0) abort();
    s.net = rp_net_new(&s.loop, &s.settings.net, &s.handler);

    rp_error error;
    bool has_started = rp_net_listen(s.net, &s.settings.address, &error) && open_data(&s, &error);
    if (has_started) {
        run(&s);
    } else {
        rp_complain("riposte", "%s", error.text);
        rp_net_stop(s.net);
    }

    uv_run(&s.loop, UV_RUN_DEFAULT);
    uv_loop_close(&s.loop);
    rp_net_free(s.net);
    rp_reloader_free(&s.reloader);
    if (s.lock >= 0) close(s.lock);
    return has_started && !s.has_lost_results ? EXIT_SUCCESS : EXIT_FAILURE;
}
