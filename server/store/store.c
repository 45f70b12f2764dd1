#include "server/store/store.h"

#include "base/clock.h"
#include "base/log.h"

#include <utlist.h>

enum {
    BATCH_JOBS_MAX = 512,
    RETRY_MS = 500,
    CLOSING_PATIENCE_MS = 5000,
    MATCHES_PER_RUN = 1000000000
};

struct rp_store {
    rp_databases databases;
    uv_thread_t thread;
    uv_async_t finished_signal;

    /* The loop's own. */
    size_t backlog;
    int64_t last_match_id;
    rp_error reported_trouble;
    bool has_lost_vital_job;

    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t wake;
    rp_job *waiting, *finished;
    rp_error trouble;      /* "" while commits succeed */
    int64_t give_up_at_ms; /* 0 until closing */
};

/* An account comes before its token, so a crash between the two leaves only an unused account. */
static bool commit_batch(rp_databases *databases, rp_job *batch, rp_error *trouble)
{
    rp_database *in_order[] = {&databases->main, &databases->secrets};
    for (rp_job *job = batch; job; job = job->next) job->run(job, databases);
    bool is_stored = true;
    for (size_t i = 0; i < RP_COUNT(in_order); i++) {
        if (trouble->text[0]) rp_database_probe(in_order[i]);
        is_stored &= !in_order[i]->failed;
    }

    trouble->text[0] = '\0';
    for (size_t i = 0; i < RP_COUNT(in_order); i++) {
        is_stored = is_stored && rp_database_commit(in_order[i]);
        if (in_order[i]->failed) *trouble = in_order[i]->error;
        if (!is_stored) rp_database_rollback(in_order[i]);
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
        bool is_stored = commit_batch(&store->databases, batch, &trouble);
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
            RP_LOG_WARNING("cannot store: %s; results are kept and tried again", trouble.text);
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

static bool record_run(rp_store *store)
{
    rp_database *main_database = &store->databases.main;
    RP_SQL(main_database, "INSERT INTO runs (started_at, version) VALUES (datetime(), ?)",
           RP_SQL_TEXT(RP_VERSION));
    store->last_match_id = sqlite3_last_insert_rowid(main_database->handle) * MATCHES_PER_RUN;
    return rp_database_commit(main_database);
}

static void close_databases(rp_databases *databases)
{
    rp_database_close(&databases->main);
    rp_database_close(&databases->secrets);
}

rp_store *rp_store_open(uv_loop_t *loop, const char *folder, rp_error *error)
{
    rp_store *store = rp_alloc(sizeof *store);
    rp_databases *databases = &store->databases;
    /* Every file's version is checked before any is changed. */
    if (!rp_database_open(&databases->main, folder, "riposte") ||
        !rp_database_open(&databases->secrets, folder, "secrets") ||
        !rp_database_migrate(&databases->main) || !rp_database_migrate(&databases->secrets) ||
        !record_run(store)) {
        const rp_error *cause =
            databases->main.error.text[0] ? &databases->main.error : &databases->secrets.error;
        rp_error_set(error, "cannot use the data folder %s: %s", folder, cause->text);
        close_databases(databases);
        free(store);
        return NULL;
    }

    store->finished_signal.data = store;
    if (uv_mutex_init(&store->mutex) || uv_cond_init(&store->wake) ||
        uv_async_init(loop, &store->finished_signal, on_finished) ||
        uv_thread_create(&store->thread, work, store))
        abort();
    return store;
}

static void on_closed(uv_handle_t *signal)
{
    free(signal->data);
}

bool rp_store_close(rp_store *store)
{
    uv_mutex_lock(&store->mutex);
    store->give_up_at_ms = rp_clock_ms() + CLOSING_PATIENCE_MS;
    uv_cond_signal(&store->wake);
    uv_mutex_unlock(&store->mutex);
    uv_thread_join(&store->thread);
    on_finished(&store->finished_signal);

    close_databases(&store->databases);
    uv_cond_destroy(&store->wake);
    uv_mutex_destroy(&store->mutex);
    uv_close((uv_handle_t *)&store->finished_signal, on_closed);
    return !store->has_lost_vital_job;
}

bool rp_store_submit(rp_store *store, rp_job *job)
{
    if (store->backlog >= RP_STORE_QUEUE_MAX && !job->is_vital) return false;
    store->backlog++;
    uv_mutex_lock(&store->mutex);
    DL_APPEND(store->waiting, job);
    uv_cond_signal(&store->wake);
    uv_mutex_unlock(&store->mutex);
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

int64_t rp_store_new_match_id(rp_store *store)
{
    return ++store->last_match_id;
}
