/* The console's queries, run in this process instead of in one of their own. That is many times
 * faster, and the fuzzer sees their coverage. */
#include "server/admin/query.h"
#include "tests/support/wrap.h"

#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/time.h>

enum { INSTRUCTIONS_MAX = 200000 };

static _Thread_local bool is_querying;
static sqlite3 *opened;

/* The limits that a query sets on its process are not for this one. */

int setrlimit(__rlimit_resource_t resource, const struct rlimit *limits) /* NOLINT: as libc's */
{
    return is_querying ? 0 : prlimit(0, resource, limits, NULL);
}

WRAP(int, setitimer, int which, const struct itimerval *value, struct itimerval *old)
{
    return is_querying ? 0 : REAL(setitimer)(which, value, old);
}

static int interrupt(void *context)
{
    (void)context;
    return 1;
}

WRAP(int, sqlite3_open_v2, const char *path, sqlite3 **database, int flags, const char *vfs)
{
    int status = REAL(sqlite3_open_v2)(path, database, flags, vfs);
    if (is_querying)
        sqlite3_progress_handler(opened = *database, INSTRUCTIONS_MAX, interrupt, NULL);
    return status;
}

/* What the end of its process would do. */
static void clear_up(void)
{
    for (sqlite3_stmt *left; opened && (left = sqlite3_next_stmt(opened, NULL));)
        sqlite3_finalize(left);
    sqlite3_close(opened);
    opened = NULL;
    sqlite3_hard_heap_limit64(0);
}

static void finish(uv_handle_t *finished)
{
    rp_worker *worker = finished->data;
    worker->done(worker);
}

WRAP(void, rp_worker_start, rp_worker *worker, uv_loop_t *loop)
{
    if (worker->kind != RP_WORK_QUERY) {
        REAL(rp_worker_start)(worker, loop);
        return;
    }
    is_querying = true;
    worker->has_succeeded =
        rp_query_work(rp_buffer_bytes(&worker->request), &worker->answer, &worker->error);
    is_querying = false;
    clear_up();
    rp_buffer_free(&worker->request);

    worker->sockets[0] = -1;
    uv_async_init(loop, &worker->finished, NULL);
    worker->finished.data = worker;
    uv_close((uv_handle_t *)&worker->finished, finish);
}
