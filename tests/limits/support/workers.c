#include "tests/limits/support/workers.h"

#include "base/memory.h"
#include "server/admin/worker.h"
#include "tests/e2e/support/sandbox.h"
#include "tests/support/wrap.h"

#include <inttypes.h>
#include <sys/statvfs.h>

/* A worker is this program started again, so it learns of its disk from its environment. */
#define FREE_BYTES_VARIABLE "TEST_FREE_BYTES"

typedef struct {
    void (*done)(rp_worker *worker);
    void *context;
} caller;

static atomic_bool are_held;
static atomic_int rounds;
static int running;

static void on_done(rp_worker *worker)
{
    caller *original = worker->context;
    worker->done = original->done;
    worker->context = original->context;
    free(original);
    running--;
    worker->done(worker);
}

WRAP(void, rp_worker_start, rp_worker *worker, uv_loop_t *loop)
{
    caller *original = rp_alloc(sizeof *original);
    *original = (caller){worker->done, worker->context};
    worker->done = on_done;
    worker->context = original;
    running++;
    REAL(rp_worker_start)(worker, loop);
}

int workers_running(void)
{
    return running;
}

static void release(void *nothing)
{
    (void)nothing;
    workers_release();
}

void workers_hold(void)
{
    are_held = true;
    keep(NULL, release);
}

void workers_release(void)
{
    are_held = false;
}

bool workers_note_round(void)
{
    rounds++;
    return !are_held;
}

void workers_await_check(void)
{
    int before = rounds;
    WAIT_UNTIL(rounds >= before + 2);
}

void workers_set_free_bytes(int64_t bytes)
{
    setenv(FREE_BYTES_VARIABLE, formatted("%" PRId64, bytes), true);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
int statvfs(const char *path, struct statvfs *disk)
{
    (void)path;
    const char *bytes = getenv(FREE_BYTES_VARIABLE);
    *disk =
        (struct statvfs){.f_frsize = 1, .f_bavail = bytes ? strtoull(bytes, NULL, 10) : 1 << 30};
    return 0;
}
