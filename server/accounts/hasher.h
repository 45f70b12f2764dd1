/* Threads for hashing passwords. They are few, since each hash takes much memory; they give way to
 * the loop; and they are not libuv's, whose pool a rush of logins would otherwise fill. */
#pragma once

#include <stdbool.h>
#include <uv.h>

enum { RP_HASHER_THREADS_MAX = 64, RP_HASHER_QUEUE_MAX = 512 };

typedef struct rp_hash_job rp_hash_job;
struct rp_hash_job {
    /* On the loop, when its turn has come: whether it is still to be run. */
    bool (*is_wanted)(rp_hash_job *job);
    void (*run)(rp_hash_job *job);
    /* On the loop, exactly once. */
    void (*done)(rp_hash_job *job, bool has_run);

    rp_hash_job *prev, *next;
};

typedef struct rp_hasher rp_hasher;

rp_hasher *rp_hasher_open(uv_loop_t *loop, size_t threads);
/* Waits for the jobs that are running, and ends the rest unrun. The memory goes when the loop has
 * run once more. */
void rp_hasher_close(rp_hasher *hasher);

/* Fails, and leaves the job to the caller, when the queue is full. */
bool rp_hasher_submit(rp_hasher *hasher, rp_hash_job *job);
