/* The processes of queries and backups, made to take as long as a test likes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* From the first to the second, they get no request and give no answer. */
void workers_hold(void);
void workers_release(void);

int workers_running(void);
/* Returns once the one that is running has been checked against its limits again. */
void workers_await_check(void);
/* For the rig, when a worker's watcher is about to look at it. Returns whether it may. */
bool workers_note_round(void);

/* What those that start from now on find free on the disk. */
void workers_set_free_bytes(int64_t bytes);
