#include "server/store/store.h"

#include "base/clock.h"
#include "base/log.h"
#include "server/metrics/metrics.h"

#include <utlist.h>

enum {
    BATCH_JOBS_MAX = 512,
    RETRY_MS = 500,
    CLOSING_PATIENCE_MS = 5000,
};

struct rp_store {
    rp_databases databases;
    RP_LIST(rp_database *) in_order; /* those that are open, as they commit */
    uv_thread_t thread;
    uv_async_t finished_signal;

    /* The loop's own. */
    size_t backlog;
    rp_error reported_trouble;
    bool has_lost_vital_job, is_corked, is_closed;
    rp_job *submitted; /* and not yet handed to the thread */

    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t wake;
    rp_job *waiting, *finished;
    rp_error trouble;      /* "" while commits succeed */
    int64_t give_up_at_ms; /* 0 until closing */
};

static bool commit_batch(rp_store *store, rp_job *batch, rp_error *trouble)
{
    for (rp_job *job = batch; job; job = job->next) job->run(job, &store->databases);
    bool is_stored = true;
    RP_EACH (rp_database *, database, &store->in_order) {
        if (trouble->text[0]) rp_database_probe(*database);
        is_stored &= !(*database)->failed;
    }

    trouble->text[0] = '\0';
    RP_EACH (rp_database *, database, &store->in_order) {
        is_stored = is_stored && rp_database_commit(*database);
        if ((*database)->failed) *trouble = (*database)->error;
        if (!is_stored) rp_database_rollback(*database);
    }
    return is_stored;
}

static rp_job *take_batch(rp_store *store)
{
    rp_job *batch = NULL;
    for (int count = 0; store->waiting && count < BATCH_JOBS_MAX; count++) {
        rp_job *job = store->waiting;
        DL_DELETE(store->waiting, job);
        DL_APPEND(batch, job);
    }
    return batch;
}

static void settle_batch(rp_store *store, rp_job *batch, bool is_stored)
{
    bool gives_up = store->give_up_at_ms && rp_clock_ms() >= store->give_up_at_ms;
    rp_job *again = NULL;
    while (batch) {
        rp_job *job = batch;
        DL_DELETE(batch, job);
        job->is_stored = is_stored;
        if (!is_stored && job->is_vital && !gives_up)
            DL_APPEND(again, job);
        else
            DL_APPEND(store->finished, job);
    }
    DL_CONCAT(again, store->waiting);
    store->waiting = again;
    uv_async_send(&store->finished_signal);
}

static void work(void *context)
{
    rp_store *store = context;
    uv_mutex_lock(&store->mutex);
    for (;;) {
        /* In trouble, it tries now and then even with nothing to do, and so recovers by itself. */
        if (store->trouble.text[0])
            uv_cond_timedwait(&store->wake, &store->mutex, RETRY_MS * RP_NS_PER_MS);
        else
            while (!store->waiting && !store->give_up_at_ms)
                uv_cond_wait(&store->wake, &store->mutex);
        if (!store->waiting && store->give_up_at_ms) break;

        rp_job *batch = take_batch(store);
        rp_error trouble = store->trouble;
        uv_mutex_unlock(&store->mutex);
        int64_t began_ns = rp_clock_ns();
        bool is_stored = commit_batch(store, batch, &trouble);
        rp_metric_observe_since(RP_METRIC_COMMIT,
                                store->databases.main.handle ? RP_LABEL_MAIN_DATABASE
                                                             : RP_LABEL_ROOMS_DATABASE,
                                began_ns);
        uv_mutex_lock(&store->mutex);
        store->trouble = trouble;
        settle_batch(store, batch, is_stored);
    }
    uv_mutex_unlock(&store->mutex);
}

static void on_finished(uv_async_t *signal)
{
    rp_store *store = signal->data;
    uv_mutex_lock(&store->mutex);
    rp_job *finished = store->finished;
    store->finished = NULL;
    rp_error trouble = store->trouble;
    uv_mutex_unlock(&store->mutex);

    if (strcmp(trouble.text, store->reported_trouble.text) != 0) {
        if (trouble.text[0])
            RP_LOG_WARNING("cannot store: %s; matches and results are kept and tried again",
                           trouble.text);
        else
            RP_LOG_INFO("storing works again");
        store->reported_trouble = trouble;
    }
    while (finished) {
        rp_job *job = finished;
        finished = job->next;
        store->backlog--;
        store->has_lost_vital_job |= job->is_vital && !job->is_stored;
        job->done(job, job->is_stored);
    }
}

static bool open_database(rp_store *store, rp_database *database, const char *folder,
                          const char *name)
{
    *RP_LIST_ADD(&store->in_order) = database;
    return rp_database_open(database, folder, name);
}

static bool migrate_databases(rp_store *store)
{
    RP_EACH (rp_database *, database, &store->in_order)
        if (!rp_database_migrate(*database)) return false;
    return true;
}

static void close_databases(rp_store *store)
{
    RP_EACH (rp_database *, database, &store->in_order) rp_database_close(*database);
    RP_LIST_FREE(&store->in_order);
}

static rp_store *give_up_opening(rp_store *store, const char *folder, rp_error *error)
{
    RP_EACH (rp_database *, database, &store->in_order)
        if ((*database)->error.text[0])
            rp_error_set(error, "cannot use the data folder %s: %s", folder,
                         (*database)->error.text);
    close_databases(store);
    free(store);
    return NULL;
}

static rp_store *start(rp_store *store, uv_loop_t *loop)
{
    store->finished_signal.data = store;
    if (uv_mutex_init(&store->mutex) || uv_cond_init(&store->wake) ||
        uv_async_init(loop, &store->finished_signal, on_finished) ||
        uv_thread_create(&store->thread, work, store))
        abort();
    return store;
}

/* An account commits before its token, so a crash between the two leaves only an unused account. */
rp_store *rp_store_open(uv_loop_t *loop, const char *folder, rp_error *error)
{
    rp_store *store = rp_alloc(sizeof *store);
    rp_databases *databases = &store->databases;
    if (!open_database(store, &databases->main, folder, "riposte") ||
        !open_database(store, &databases->secrets, folder, "secrets") ||
        !open_database(store, &databases->rooms, folder, "rooms"))
        return give_up_opening(store, folder, error);
    rp_database_close(store->in_order.items[--store->in_order.count]);
    return migrate_databases(store) ? start(store, loop) : give_up_opening(store, folder, error);
}

rp_store *rp_store_open_rooms(uv_loop_t *loop, const char *folder, rp_error *error)
{
    rp_store *store = rp_alloc(sizeof *store);
    bool is_open = open_database(store, &store->databases.rooms, folder, "rooms");
    store->databases.rooms.can_shrink = true;
    return is_open && migrate_databases(store) ? start(store, loop)
                                               : give_up_opening(store, folder, error);
}

rp_databases *rp_store_before_jobs(rp_store *store)
{
    return &store->databases;
}

static void on_closed(uv_handle_t *signal)
{
    free(signal->data);
}

bool rp_store_close(rp_store *store)
{
    store->is_closed = true;
    uv_mutex_lock(&store->mutex);
    store->give_up_at_ms = rp_clock_ms() + CLOSING_PATIENCE_MS;
    DL_CONCAT(store->waiting, store->submitted); /* if it is corked */
    uv_cond_signal(&store->wake);
    uv_mutex_unlock(&store->mutex);
    uv_thread_join(&store->thread);
    on_finished(&store->finished_signal);

    close_databases(store);
    uv_cond_destroy(&store->wake);
    uv_mutex_destroy(&store->mutex);
    uv_close((uv_handle_t *)&store->finished_signal, on_closed);
    return !store->has_lost_vital_job;
}

void rp_store_cork(rp_store *store, bool is_corked)
{
    store->is_corked = is_corked;
    if (is_corked || !store->submitted) return;
    uv_mutex_lock(&store->mutex);
    DL_CONCAT(store->waiting, store->submitted);
    uv_cond_signal(&store->wake);
    uv_mutex_unlock(&store->mutex);
    store->submitted = NULL;
}

bool rp_store_submit(rp_store *store, rp_job *job)
{
    if (store->is_closed || (store->backlog >= RP_STORE_QUEUE_MAX && !job->is_vital)) return false;
    store->backlog++;
    DL_APPEND(store->submitted, job);
    rp_store_cork(store, store->is_corked);
    return true;
}

size_t rp_store_backlog(const rp_store *store)
{
    return store->backlog;
}

const char *rp_store_trouble(const rp_store *store)
{
    return store->reported_trouble.text[0] ? store->reported_trouble.text : NULL;
}
