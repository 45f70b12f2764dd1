/* Jobs go to the threads and back through pipes. With a lock, or uv_async_send and its spinning,
 * the loop could be left waiting for a thread that the scheduler has put last. */
#include "server/accounts/hasher.h"

#include "base/heap.h"
#include "base/memory.h"

#include <errno.h>
#include <unistd.h>
#include <utlist.h>

enum { READ_END, WRITE_END };

/* About a tenth of a contested core: the least would let a busy machine stop logins altogether. */
enum { NICENESS = 10 };

struct rp_hasher {
    uv_thread_t threads[RP_HASHER_THREADS_MAX];
    size_t thread_count;
    uv_file begun[2], finished[2];
    uv_poll_t finished_poll;

    /* The loop's own. */
    rp_hash_job *waiting;
    size_t waiting_count, running_count;
};

/* Never waits, since a pipe holds no more jobs than there are threads. */
static void pass_job(uv_file pipe, rp_hash_job *job)
{
    while (write(pipe, &job, sizeof job) < 0)
        if (errno != EINTR) abort();
}

/* NULL if the pipe is closed, or is empty and does not block. */
static rp_hash_job *take_job(uv_file pipe)
{
    rp_hash_job *job = NULL;
    while (read(pipe, &job, sizeof job) < 0 && errno == EINTR) continue;
    return job;
}

static void work(void *context)
{
    const rp_hasher *hasher = context;
#ifdef __linux__ /* elsewhere this would lower the whole process */
    int niceness = nice(NICENESS);
    (void)niceness;
#endif
    for (rp_hash_job *job; (job = take_job(hasher->begun[READ_END]));) {
        job->run(job);
        pass_job(hasher->finished[WRITE_END], job);
    }
}

static rp_hash_job *take_waiting(rp_hasher *hasher)
{
    rp_hash_job *job = hasher->waiting;
    DL_DELETE(hasher->waiting, job);
    hasher->waiting_count--;
    return job;
}

static void begin_jobs(rp_hasher *hasher)
{
    while (hasher->waiting && hasher->running_count < hasher->thread_count) {
        rp_hash_job *job = take_waiting(hasher);
        if (job->is_wanted(job)) {
            hasher->running_count++;
            pass_job(hasher->begun[WRITE_END], job);
        } else {
            job->done(job, false);
        }
    }
}

static void finish_jobs(rp_hasher *hasher)
{
    for (rp_hash_job *job; (job = take_job(hasher->finished[READ_END]));) {
        job->done(job, true);
        hasher->running_count--;
    }
}

static void on_finished(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    finish_jobs(poll->data);
    begin_jobs(poll->data);
}

rp_hasher *rp_hasher_open(uv_loop_t *loop, size_t threads)
{
    /* While libsodium has the kernel fill a hash's memory, which takes longer than a tick, no
     * thread can resize the heap. */
    rp_heap_steady();
    rp_hasher *hasher = rp_alloc(sizeof *hasher);
    hasher->thread_count = threads;
    hasher->finished_poll.data = hasher;
    if (uv_pipe(hasher->begun, 0, 0) || uv_pipe(hasher->finished, UV_NONBLOCK_PIPE, 0) ||
        uv_poll_init(loop, &hasher->finished_poll, hasher->finished[READ_END]) ||
        uv_poll_start(&hasher->finished_poll, UV_READABLE, on_finished))
        abort();
    for (size_t i = 0; i < threads; i++)
        if (uv_thread_create(&hasher->threads[i], work, hasher)) abort();
    return hasher;
}

static void on_closed(uv_handle_t *poll)
{
    rp_hasher *hasher = poll->data;
    close(hasher->begun[READ_END]);
    close(hasher->finished[READ_END]);
    close(hasher->finished[WRITE_END]);
    free(hasher);
}

void rp_hasher_close(rp_hasher *hasher)
{
    close(hasher->begun[WRITE_END]);
    for (size_t i = 0; i < hasher->thread_count; i++) uv_thread_join(&hasher->threads[i]);
    hasher->thread_count = 0;
    finish_jobs(hasher);
    while (hasher->waiting) {
        rp_hash_job *job = take_waiting(hasher);
        job->done(job, false);
    }
    uv_close((uv_handle_t *)&hasher->finished_poll, on_closed);
}

bool rp_hasher_submit(rp_hasher *hasher, rp_hash_job *job)
{
    if (hasher->waiting_count == RP_HASHER_QUEUE_MAX) return false;
    DL_APPEND(hasher->waiting, job);
    hasher->waiting_count++;
    begin_jobs(hasher);
    return true;
}
