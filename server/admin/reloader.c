#include "server/admin/reloader.h"

#include "base/heap.h"
#include "base/log.h"
#include "server/content/folder.h"

enum { WAITERS_MAX = 64 };

static void start_reading(rp_reloader *reloader);

static void read_off_loop(uv_work_t *work)
{
    rp_reloader *reloader = work->data;
    rp_faults faults = {0};
    reloader->candidate = rp_pack_load(reloader->folder, &faults, &reloader->reload.error);
    rp_faults_format(&faults, &reloader->reload.faults);
    rp_faults_free(&faults);
    rp_heap_trim();
}

static void log_failure(const rp_reload *reload)
{
    for (rp_bytes rest = rp_buffer_bytes(&reload->faults); rest.size > 0;) {
        rp_bytes line = rp_bytes_take_line(&rest);
        RP_LOG_WARNING("%.*s", (int)line.size, (const char *)line.data);
    }
    RP_LOG_WARNING("nothing was reloaded: %s", reload->error.text);
}

static rp_reload_outcome adopt(rp_reloader *reloader, rp_pack *candidate)
{
    if (!candidate) {
        log_failure(&reloader->reload);
        return RP_RELOAD_FAILED;
    }
    /* Newcomers share only rooms of the present pack, so an equal one must not displace it. */
    if (memcmp(candidate->hash, reloader->pack->hash, RP_HASH_BYTES) == 0) {
        RP_LOG_INFO("the pack '%s' is unchanged", candidate->entry.id);
        rp_pack_release(candidate);
        return RP_RELOAD_UNCHANGED;
    }
    rp_pack_release(reloader->pack);
    reloader->pack = candidate;
    reloader->changed(reloader->context);
    RP_LOG_INFO("reloaded the pack '%s'; new rooms get it", candidate->entry.id);
    return RP_RELOAD_CHANGED;
}

static void after_reading(uv_work_t *work, int status)
{
    (void)status;
    rp_reloader *reloader = work->data;
    reloader->reload.outcome = adopt(reloader, reloader->candidate);
    RP_EACH (const rp_reload_waiter, waiter, &reloader->for_this_reading)
        waiter->done(waiter->context, &reloader->reload);
    RP_LIST_FREE(&reloader->for_this_reading);
    rp_buffer_free(&reloader->reload.faults);
    reloader->is_reading = false;
    if (reloader->must_read_again) start_reading(reloader);
}

static void start_reading(rp_reloader *reloader)
{
    reloader->is_reading = true;
    reloader->must_read_again = false;
    reloader->for_this_reading = reloader->for_next_reading;
    reloader->for_next_reading = (rp_reload_waiters){0};
    reloader->work.data = reloader;
    uv_queue_work(reloader->loop, &reloader->work, read_off_loop, after_reading);
}

static void refuse(rp_reload_done *done, void *context, const char *why)
{
    rp_reload reload = {.outcome = RP_RELOAD_FAILED};
    rp_error_set(&reload.error, "%s", why);
    log_failure(&reload);
    if (done) done(context, &reload);
}

void rp_reloader_request(rp_reloader *reloader, rp_reload_done *done, void *context)
{
    if (!reloader->folder) {
        refuse(done, context,
               "this server plays the built-in pack; write it out with 'riposte init DIR', and "
               "serve it with --pack DIR");
    } else if (done && reloader->for_next_reading.count == WAITERS_MAX) {
        refuse(done, context, "too many reloads are waiting already");
    } else {
        if (done) *RP_LIST_ADD(&reloader->for_next_reading) = (rp_reload_waiter){done, context};
        /* A reading that is under way may have passed the file that has just been saved. */
        reloader->must_read_again = true;
        if (!reloader->is_reading) start_reading(reloader);
    }
}

void rp_reloader_free(rp_reloader *reloader)
{
    rp_pack_release(reloader->pack);
}
