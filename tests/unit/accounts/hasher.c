#include "server/accounts/hasher.h"
#include "base/memory.h"
#include "tests/support/expect.h"

#include <stdatomic.h>
#include <sys/resource.h>

enum { THREADS = 2, ROOM = THREADS + RP_HASHER_QUEUE_MAX };

static uv_loop_t loop;
static rp_hasher *hasher;
static rp_hash_job jobs[ROOM + 1];
static uv_sem_t entered, gate;
static atomic_int begun, niceness;
static int run_count, unrun_count;
static const rp_hash_job *unwanted;

static bool is_wanted(rp_hash_job *job)
{
    return job != unwanted;
}

static void wait_at_gate(rp_hash_job *job)
{
    (void)job;
    niceness = getpriority(PRIO_PROCESS, 0);
    begun++;
    uv_sem_post(&entered);
    uv_sem_wait(&gate);
}

static void count(rp_hash_job *job, bool has_run)
{
    (void)job;
    ++*(has_run ? &run_count : &unrun_count);
}

static void fill_hasher(void)
{
    cr_assert(!uv_loop_init(&loop) && !uv_sem_init(&entered, 0) && !uv_sem_init(&gate, 0));
    hasher = rp_hasher_open(&loop, THREADS);
    int taken = 0;
    for (size_t i = 0; i < RP_COUNT(jobs); i++) {
        jobs[i] = (rp_hash_job){is_wanted, wait_at_gate, count};
        taken += rp_hasher_submit(hasher, &jobs[i]);
    }
    EXPECT_EQ(taken, ROOM);
    for (int i = 0; i < THREADS; i++) uv_sem_wait(&entered);
}

static void open_gate(void)
{
    for (int i = 0; i < ROOM; i++) uv_sem_post(&gate);
}

static void close_hasher(void)
{
    rp_hasher_close(hasher);
    uv_run(&loop, UV_RUN_DEFAULT);
    EXPECT_EQ(uv_loop_close(&loop), 0);
}

SUITE(hasher);

Test(hasher, runs_a_few_at_once_and_skips_what_is_no_longer_wanted)
{
    fill_hasher();
    uv_run(&loop, UV_RUN_NOWAIT);
    EXPECT_EQ(begun, THREADS);
    unwanted = &jobs[ROOM / 2];
    open_gate();
    while (run_count + unrun_count < ROOM) uv_run(&loop, UV_RUN_ONCE);
    EXPECT_EQ(begun, ROOM - 1);
    EXPECT_EQ(unrun_count, 1);
    close_hasher();
}

Test(hasher, finishes_only_what_has_begun_when_it_closes)
{
    fill_hasher();
    open_gate();
    close_hasher();
    EXPECT_EQ(run_count, THREADS);
    EXPECT_EQ(unrun_count, RP_HASHER_QUEUE_MAX);
}

#ifdef __linux__
Test(hasher, lowers_the_priority_of_its_own_threads_alone)
{
    int own = getpriority(PRIO_PROCESS, 0);
    fill_hasher();
    open_gate();
    close_hasher();
    EXPECT_EQ(niceness, RP_MIN(own + 10, 19));
    EXPECT_EQ(getpriority(PRIO_PROCESS, 0), own);
}
#endif
