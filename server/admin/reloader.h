/* The pack that new rooms get, and reading it again while the server runs. */
#pragma once

#include "base/error.h"
#include "server/content/pack.h"

#include <uv.h>

typedef enum { RP_RELOAD_CHANGED, RP_RELOAD_UNCHANGED, RP_RELOAD_FAILED } rp_reload_outcome;

typedef struct {
    rp_reload_outcome outcome;
    rp_error error;   /* if it failed */
    rp_buffer faults; /* a line for each */
} rp_reload;

typedef void rp_reload_done(void *context, const rp_reload *reload);

typedef struct {
    rp_reload_done *done;
    void *context;
} rp_reload_waiter;

typedef RP_LIST(rp_reload_waiter) rp_reload_waiters;

/* Fill the first part, and zero the rest. It owns one hold on `pack`. */
typedef struct {
    uv_loop_t *loop;
    const char *folder; /* NULL for the built-in pack */
    rp_pack *pack;
    void (*changed)(void *context);
    void *context;

    bool is_reading, must_read_again;
    rp_reload_waiters for_this_reading, for_next_reading;
    uv_work_t work;
    rp_pack *candidate;
    rp_reload reload;
} rp_reloader;

/* Reads the folder off the loop, and logs what came of it. `done`, unless it is NULL, is called
 * exactly once, at once or later, for a reading that began after this call. */
void rp_reloader_request(rp_reloader *reloader, rp_reload_done *done, void *context);

/* Once the loop has ended. */
void rp_reloader_free(rp_reloader *reloader);
