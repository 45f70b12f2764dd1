#include "server/replays/retention.h"

#include <time.h>

enum { LOOK_MS = 10000, STEP_MS = 20 };

static void take_step(rp_job *job, rp_databases *databases)
{
    rp_retention *retention = (rp_retention *)job;
    bool had_pruned = retention->has_pruned;
    retention->has_pruned = rp_prune(&databases->rooms, retention->limits, time(NULL));
    /* On a quiet server nothing else would make the file as small as it now can be. */
    if (had_pruned && !retention->has_pruned) rp_database_checkpoint(&databases->rooms);
}

static void on_step_taken(rp_job *job, bool is_stored)
{
    const rp_retention *retention = (rp_retention *)job;
    if (retention->alarm)
        rp_alarm_set(retention->alarm, is_stored && retention->has_pruned ? STEP_MS : LOOK_MS);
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
