#include "tests/limits/support/rig.h"

#include "base/list.h"
#include "server/commands/commands.h"
#include "tests/limits/support/workers.h"
#include "tests/support/wrap.h"

#include <poll.h>
#include <pthread.h>

enum { IDLE_MS = 2, TEST_MS_MAX = 100000 };

test_rig rig;

static pthread_t test_thread;
static int64_t gives_up_at_ms;

WRAP(int, poll, struct pollfd *watched, nfds_t count, int timeout_ms)
{
    if (!gives_up_at_ms || timeout_ms == 0) return REAL(poll)(watched, count, timeout_ms);
    if (!pthread_equal(pthread_self(), test_thread)) {
        if (workers_note_round()) return REAL(poll)(watched, count, timeout_ms);
        watched->revents = 0;
        return REAL(poll)(NULL, 0, IDLE_MS);
    }
    REQUIRE(clock_real_ms() < gives_up_at_ms, "gave up waiting");
    rig_pass_ms(rig.lets_time_pass && workers_running() == 0);
    int ready = REAL(poll)(watched, count, 0);
    if (!ready && uv_backend_timeout(&rig.loop) != 0)
        REAL(poll)(&(struct pollfd){uv_backend_fd(&rig.loop), POLLIN}, 1, IDLE_MS);
    return ready;
}

void rig_pass_ms(int64_t ms)
{
    clock_pass_ns(ms * RP_NS_PER_MS);
    uv_run(&rig.loop, UV_RUN_NOWAIT);
}

void rig_settle(void)
{
    do poll(NULL, 0, IDLE_MS);
    while (rp_store_backlog(rig.parts.store) > 0 || rp_store_backlog(rig.parts.rooms.saves) > 0 ||
           uv_backend_timeout(&rig.loop) == 0);
}

rp_connection *rig_newest_connection(void)
{
    return rig.parts.net->connections->prev;
}

static void announce_pack(void *lobby)
{
    rp_lobby_announce_pack(lobby);
}

static void open_server(void)
{
    cr_assert_eq(uv_loop_init(&rig.loop), 0);
    rp_pack *pack = rp_pack_load_or_report("game", stderr);
    cr_assert_not_null(pack);
    rig.reloader = (rp_reloader){&rig.loop, "game", pack, announce_pack, &rig.parts.lobby};
    rig.handler = rp_lobby_handler(&rig.parts.lobby);
    rig.parts = (rp_parts){&rig.loop, &rig.settings, &rig.reloader,
                           rp_net_new(&rig.loop, &rig.settings.net, &rig.handler)};
    rig.settings.address.port = 0;
    rp_error error;
    REQUIRE(rp_net_listen(rig.parts.net, &rig.settings.address, &error) &&
                rp_parts_open(&rig.parts, &error),
            "%s", error.text);
    rig.host = (server){.address = rig.settings.address, .data = "data"};
    rig_settle();
}

static void close_server(void)
{
    rp_parts_close(&rig.parts);
    while (uv_run(&rig.loop, UV_RUN_NOWAIT)) {
        clock_pass_ns(100 * RP_NS_PER_MS);
        uv_sleep(1);
    }
    uv_loop_close(&rig.loop);
    rp_parts_free(&rig.parts);
    rp_net_free(rig.parts.net);
    rp_reloader_free(&rig.reloader);
}

static void take_down(void *nothing)
{
    (void)nothing;
    close_server();
    rp_settings_free(&rig.settings);
}

const server *rig_launch(const char *const *options)
{
    RP_LIST(const char *) words = {0};
    while (*options) *RP_LIST_ADD(&words) = *options++;
    for (options = WORDS("--listen=127.0.0.1:0", "--data=data", "--log-level=error"); *options;)
        *RP_LIST_ADD(&words) = *options++;
    *RP_LIST_ADD(&words) = NULL;
    rp_settings_read(&rig.settings, (int)words.count - 1, keep((void *)words.items, free));

    write_game();
    cr_assert(rp_folder_make("data"));
    signal(SIGPIPE, SIG_IGN);
    test_thread = pthread_self();
    gives_up_at_ms = clock_real_ms() + TEST_MS_MAX;
    clock_stop();
    open_server();
    keep(NULL, take_down);
    return &rig.host;
}

const server *rig_start(void)
{
    return rig_launch(WORDS("serve"));
}

void rig_restart(void)
{
    close_server();
    open_server();
}
