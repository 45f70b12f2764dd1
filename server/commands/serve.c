/* Runs a server until a signal ends it. */
#include "base/log.h"
#include "server/commands/commands.h"
#include "server/commands/parts.h"
#include "server/commands/readings.h"
#include "server/commands/supervisor.h"
#include "server/commands/welcome.h"
#include "server/metrics/process.h"
#include "server/progress/orphans.h"
#include "server/store/data_folder.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* For the databases, the loop, the console, scrapers, and those being told that the server is full.
 */
enum { SPARE_DESCRIPTORS = 96 };

static const int handled_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    rp_settings settings;
    uv_loop_t loop;
    uv_signal_t signals[RP_COUNT(handled_signals)];
    int lock;
    rp_reloader reloader;
    rp_net_handler handler;
    rp_net *net;
    rp_parts parts;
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
    rp_supervisor_tell("STOPPING=1");
    RP_LOG_INFO("stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    s->has_lost_results = !rp_parts_close(&s->parts);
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
    if (s->is_stopping) return;
    rp_lobby_announce_pack(&s->parts.lobby);
    rp_hints_keep_only(&s->parts.lobby.hints, s->reloader.pack);
    if (s->parts.store) rp_store_find_orphans(s->parts.store, s->reloader.pack, NULL, NULL);
}

static bool listen_everywhere(server *s, rp_error *error)
{
    if (!rp_net_listen(s->net, &s->settings.address, error)) return false;
    for (rp_side_listener i = 0; i < RP_SIDE_LISTENERS; i++)
        if (!rp_net_listen_aside(s->net, i, &s->settings.net.side_addresses[i], error))
            return false;
    return true;
}

static bool start(server *s, rp_error *error)
{
    s->parts = (rp_parts){&s->loop, &s->settings, &s->reloader, s->net};
    s->handler = rp_lobby_handler(&s->parts.lobby);
    s->handler.measure = rp_parts_measure;
    s->handler.measured = &s->parts;
    return listen_everywhere(s, error) &&
           (s->lock = rp_data_folder_lock(s->settings.data.text, error)) >= 0 &&
           rp_parts_open(&s->parts, error);
}

static void run(server *s)
{
    for (size_t i = 0; i < RP_COUNT(handled_signals); i++) {
        uv_signal_init(&s->loop, &s->signals[i]);
        s->signals[i].data = s;
        uv_signal_start(&s->signals[i], on_signal, handled_signals[i]);
        /* They stay armed while the rest winds down, so that a second Ctrl-C does no harm. */
        uv_unref((uv_handle_t *)&s->signals[i]);
    }
    rp_welcome_print(&s->settings, s->reloader.pack->entry.id);
    rp_supervisor_tell("READY=1");
    uv_run(&s->loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < RP_COUNT(handled_signals); i++)
        uv_close((uv_handle_t *)&s->signals[i], NULL);
}

int rp_command_serve(int argc, char **argv)
{
    server s = {.lock = -1};
    rp_settings_read(&s.settings, argc, argv);
    rp_pack *pack =
        rp_pack_load_or_report(s.settings.pack_folder, s.settings.logs_json ? NULL : stderr);
    if (!pack) {
        rp_settings_free(&s.settings);
        return EXIT_FAILURE;
    }
    s.reloader = (rp_reloader){&s.loop, s.settings.pack_folder, pack, on_pack_changed, &s};

    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a file that cannot grow is an error to report, like a full disk */
    umask(S_IRWXG | S_IRWXO);
    fit_descriptor_limit(&s.settings.net);
    if (uv_loop_init(&s.loop) != 0) abort();
    rp_process_begin_measuring(&s.loop);
    s.net = rp_net_new(&s.loop, &s.settings.net, &s.handler);

    rp_error error;
    bool has_started = start(&s, &error);
    if (has_started) {
        run(&s);
    } else {
        rp_complain("riposte", "%s", error.text);
        rp_net_stop(s.net);
    }

    uv_run(&s.loop, UV_RUN_DEFAULT);
    uv_loop_close(&s.loop);
    rp_parts_free(&s.parts);
    rp_net_free(s.net);
    rp_reloader_free(&s.reloader);
    rp_settings_free(&s.settings);
    if (s.lock >= 0) close(s.lock);
    return has_started && !s.has_lost_results ? EXIT_SUCCESS : EXIT_FAILURE;
}
