/* The databases, behind a thread of their own so that the event loop never waits for the disk.
 * Jobs that are waiting together share one commit. */
#pragma once

#include "server/store/database.h"

#include <uv.h>

/* Secrets have a file of their own, since SQLite cannot hide a column from whoever writes SQL. A
 * store has either the first two or the third, so that a turn never waits behind a login. */
typedef struct {
    rp_database main, secrets, rooms;
} rp_databases;

typedef struct rp_job rp_job;
struct rp_job {
    /* On the store's thread. It may run more than once, if a commit fails. */
    void (*run)(rp_job *job, rp_databases *databases);
    /* On the loop, exactly once; it frees the job. */
    void (*done)(rp_job *job, bool is_stored);
    /* Tried until it is stored or the server stops, and never turned away. */
    bool is_vital;

    bool is_stored;
    rp_job *prev, *next;
};

typedef struct rp_store rp_store;

enum { RP_STORE_QUEUE_MAX = 8192 };

/* What a player is told whose job has failed. */
#define RP_WHY_NOT_STORED "the server cannot reach its database; try again soon"

/* Open the main store first: it checks the version of every file before any is changed. */
rp_store *rp_store_open(uv_loop_t *loop, const char *folder, rp_error *error);
rp_store *rp_store_open_rooms(uv_loop_t *loop, const char *folder, rp_error *error);

/* For reading at the start. Until it has had a job, the store's thread leaves them alone. */
rp_databases *rp_store_before_jobs(rp_store *store);

/* Waits for what is queued, giving a failing database a few seconds. Returns whether every vital
 * job was stored. The memory goes when the loop has run once more. */
bool rp_store_close(rp_store *store);

/* Fails, and leaves the job to the caller, when the queue is full or the store is closing. */
bool rp_store_submit(rp_store *store, rp_job *job);

/* Jobs submitted while it is corked share a commit. */
void rp_store_cork(rp_store *store, bool is_corked);

size_t rp_store_backlog(const rp_store *store);
/* Why the last commit failed, or NULL if it did not. */
const char *rp_store_trouble(const rp_store *store);
