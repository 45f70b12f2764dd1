/* Work that is done in a process of its own: this program, started again. There it has a low
 * priority and limits of its own, holds none of the server's secrets, and can be killed. */
#pragma once

#include "base/error.h"
#include "base/files.h"

#include <stdatomic.h>
#include <uv.h>

/* A reader keeps a database's WAL from being used again from its start. */
#define RP_WAL_GROWTH_BYTES_MAX (INT64_C(1) << 30)

/* A request is a row of parts, each of which is followed by a NUL that its size leaves out. */
void rp_part_add(rp_buffer *request, rp_bytes part);
/* Empty once there are no more. */
rp_bytes rp_part_take(rp_bytes *request);

static inline void rp_part_add_text(rp_buffer *request, const char *text)
{
    rp_part_add(request, rp_bytes_of_text(text));
}

static inline const char *rp_part_take_text(rp_bytes *request)
{
    return (const char *)rp_part_take(request).data;
}

typedef enum { RP_WORK_QUERY, RP_WORK_BACKUP, RP_WORK_KINDS } rp_work_kind;

/* What the process does. It may leave memory and files for its end to free. */
typedef bool rp_work(rp_bytes request, rp_buffer *answer, rp_error *error);

/* Fill the first part and zero the rest. */
typedef struct rp_worker rp_worker;
struct rp_worker {
    rp_work_kind kind;
    const char *data_folder; /* whose WALs are watched */
    rp_buffer request;
    int seconds_max;
    void (*done)(rp_worker *worker); /* on the loop, exactly once, and never at once */
    void *context;

    bool has_succeeded;
    rp_buffer answer; /* the caller's to free */
    rp_error error;
    int64_t wal_bytes; /* of the largest: at the start, and then at the end */

    int sockets[2];
    uv_async_t finished;
    atomic_bool is_over; /* hands the rest back to the loop, where ThreadSanitizer can see it */
};

void rp_worker_start(rp_worker *worker, uv_loop_t *loop);
/* For one whose `done` has not been called. It fails soon. */
void rp_worker_cancel(rp_worker *worker);
