#include "server/replays/retention.h"

#include "server/store/recordings.h"

#include <time.h>

enum { LOOK_MS = 10000, STEP_MS = 20 };

/* While nothing is written, no frame can have become needless. */
static void sweep(rp_retention *retention, rp_database *database)
{
    if (retention->swept_to == 0) {
        int64_t changes = sqlite3_total_changes64(database->handle);
        if (changes == retention->changes_at_sweep) return;
        retention->changes_at_sweep = changes;
    }
    retention->swept_to = rp_loose_frames_sweep(database, retention->swept_to);
}

static void take_step(rp_job *job, rp_databases *databases)
{
    rp_retention *retention = (rp_retention *)job;
    bool had_pruned = retention->has_pruned;
    retention->has_pruned = rp_prune(&databases->rooms, retention->limits, time(NULL));
    /* On a quiet server nothing else would make the file as small as it now can be. */
    if (had_pruned && !retention->has_pruned) rp_database_checkpoint(&databases->rooms);
    sweep(retention, &databases->rooms);
}

static void on_step_taken(rp_job *job, bool is_stored)
{
    const rp_retention *retention = (rp_retention *)job;
    bool has_more = is_stored && (retention->has_pruned || retention->swept_to);
    if (retention->alarm) rp_alarm_set(retention->alarm, has_more ? STEP_MS : LOOK_MS);
}

static void on_alarm(void *context)
{
    rp_retention *retention = context;
    if (!rp_store_submit(retention->store, &retention->job)) on_step_taken(&retention->job, false);
}

void rp_retention_start(rp_retention *retention, uv_loop_t *loop, rp_store *store,
                        rp_retention_limits limits)
{
    *retention = (rp_retention){{.run = take_step, .done = on_step_taken},
                                store,
                                limits,
                                rp_alarm_new(loop, on_alarm, retention)};
    rp_alarm_set(retention->alarm, 0);
}

void rp_retention_stop(rp_retention *retention)
{
    rp_alarm_free(retention->alarm);
    retention->alarm = NULL;
}
