#include "server/accounts/task.h"

#include <inttypes.h>

#define TASK_OF(job, member) ((rp_task *)(void *)((char *)(job)-offsetof(rp_task, member)))

static void begin_step(rp_task *task);

static void finish(rp_task *task, bool has_passed)
{
    const rp_asker *asker = &task->asker;
    has_passed |= task->has_taken_effect;
    asker->done(asker->context, has_passed ? NULL : &task->refusal, &task->answer);
    if (has_passed && task->why_revoked)
        asker->accounts->on_revoked(asker->accounts->context, &task->revoked, task->why_revoked);
    rp_buffer_free(&task->answer.listing);
    sodium_memzero(task, sizeof *task);
    free(task);
}

static void end_step(rp_task *task, bool has_passed)
{
    if (!has_passed) {
        finish(task, false);
        return;
    }
    task->step++;
    begin_step(task);
}

static void run_on_store(rp_job *job, rp_databases *databases)
{
    rp_task *task = TASK_OF(job, store_job);
    task->has_step_passed = task->step->on_store(task, databases);
}

static void on_stored(rp_job *job, bool is_stored)
{
    rp_task *task = TASK_OF(job, store_job);
    if (!is_stored) RP_REFUSAL_SET(&task->refusal, RP_UNAVAILABLE, RP_WHY_NOT_STORED);
    end_step(task, is_stored && task->has_step_passed);
}

static int64_t now_ms(const rp_task *task)
{
    return (int64_t)uv_now(task->asker.accounts->loop);
}

static bool check_throttle(rp_task *task)
{
    if (!task->step->is_guess) return true;
    int64_t wait_ms = rp_throttle_wait_ms(&task->asker.accounts->throttle, task->name.key,
                                          task->asker.address, now_ms(task));
    return wait_ms == 0 ||
           RP_REFUSE(&task->refusal, RP_RATE_LIMITED,
                     "there have been too many wrong passwords; try again in %" PRId64 " s",
                     (wait_ms + 999) / 1000);
}

/* The throttle is asked again, or guesses that were sent together would all get through. */
static bool is_hash_wanted(rp_hash_job *job)
{
    rp_task *task = TASK_OF(job, hash_job);
    if (task->asker.has_gone && task->asker.has_gone(task->asker.context))
        return RP_REFUSE(&task->refusal, RP_TIMED_OUT, "nobody is waiting for the answer");
    return check_throttle(task);
}

static void run_on_hasher(rp_hash_job *job)
{
    rp_task *task = TASK_OF(job, hash_job);
    task->has_step_passed = task->step->on_hasher(task);
}

static bool check_running(rp_task *task)
{
    return !task->asker.accounts->is_stopping ||
           RP_REFUSE(&task->refusal, RP_SHUTTING_DOWN, "the server is stopping");
}

static void on_hashed(rp_hash_job *job, bool has_run)
{
    rp_task *task = TASK_OF(job, hash_job);
    bool has_passed = has_run && task->has_step_passed;
    if (task->step->is_guess && !has_passed && task->refusal.code == RP_BAD_LOGIN)
        rp_throttle_count_failure(&task->asker.accounts->throttle, task->name.key,
                                  task->asker.address, now_ms(task));
    end_step(task, check_running(task) && has_passed);
}

static bool submit(rp_task *task)
{
    const rp_accounts *accounts = task->asker.accounts;
    bool is_queued = task->step->on_store ? rp_store_submit(accounts->store, &task->store_job)
                                          : rp_hasher_submit(accounts->hasher, &task->hash_job);
    return is_queued ||
           RP_REFUSE(&task->refusal, RP_UNAVAILABLE, "the server is too busy; try again soon");
}

static void begin_step(rp_task *task)
{
    task->has_taken_effect |= task->step->is_tidying;
    if (!task->step->on_store && !task->step->on_hasher)
        finish(task, true);
    else if (!check_running(task) || !check_throttle(task) || !submit(task))
        finish(task, false);
}

rp_task *rp_task_new(rp_asker asker)
{
    rp_task *task = rp_alloc(sizeof *task);
    task->store_job = (rp_job){.run = run_on_store, .done = on_stored};
    task->hash_job = (rp_hash_job){is_hash_wanted, run_on_hasher, on_hashed};
    task->asker = asker;
    task->config = asker.accounts->config;
    return task;
}

void rp_task_run(rp_task *task, bool is_sound, const rp_step *steps)
{
    task->step = steps;
    if (is_sound)
        begin_step(task);
    else
        finish(task, false);
}
