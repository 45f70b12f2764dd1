#include "server/lobby/hints.h"

static rp_hints hints;
static uv_check_t *watch;

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

/* Runs after each turn of the loop, for as long as there is a search to cut short. */
static void watch_for_stop(uv_check_t *check)
{
    const rp_lobby *lobby = check->data;
    if (lobby->admin->is_stopping) rp_hints_stop(&hints);
    if (hints.queue) return;
    uv_close((uv_handle_t *)watch, free_handle);
    watch = NULL;
}

rp_hints *rp_lobby_hints(rp_lobby *lobby)
{
    hints.loop = lobby->loop;
    if (watch) return &hints;
    watch = rp_alloc(sizeof *watch);
    uv_check_init(lobby->loop, watch);
    watch->data = lobby;
    uv_check_start(watch, watch_for_stop);
    uv_unref((uv_handle_t *)watch);
    return &hints;
}
