#include "server/admin/queries.h"

#include "server/admin/query.h"
#include "server/admin/survey.h"

#include <utlist.h>

/* Of each kind, so that an operator's own queries never keep out the console's. */
enum { RUNNING_MAX = 2 };
enum { WAL_BYTES_BEFORE_REST = 16 << 20 };

struct rp_queries {
    rp_job rest;
    rp_admin *admin;
    rp_call *waiting, *running;
    int theirs, ours_running; /* the former are counted while they wait, too */
    bool must_rest, is_resting;
};

typedef struct {
    rp_survey_of_sites survey;
    rp_report report;
    rp_worker worker;
    bool has_worker;
} inquiry;

static void start_next(rp_queries *queries);

static void leave(rp_call *call)
{
    rp_queries *queries = call->admin->queries;
    inquiry *q = call->state;
    DL_DELETE(queries->running, call);
    queries->theirs -= q->report.is_theirs;
    queries->ours_running -= !q->report.is_theirs;
    queries->must_rest |= q->worker.wal_bytes > WAL_BYTES_BEFORE_REST;
    rp_buffer_free(&q->worker.request);
    rp_buffer_free(&q->worker.answer);
    start_next(queries);
}

static void on_worked(rp_worker *worker)
{
    rp_call *call = worker->context;
    const rp_report *report = &((inquiry *)call->state)->report;
    const char *failure = call->table.failure;
    if (worker->has_succeeded) call->table = rp_table_unpack(&worker->answer);
    call->table.failure = failure;
    call->table.is_record = report->is_record;
    leave(call);
    if (!worker->has_succeeded)
        RP_CALL_REFUSE(call, RP_QUERY_FAILED, "%s", worker->error.text);
    else if (report->if_empty && !failure && rp_table_rows(&call->table) == 0)
        RP_CALL_REFUSE(call, RP_NOT_FOUND, "there is no %s '%.64s'", report->if_empty,
                       call->arguments[0]);
    else
        rp_call_finish(call);
}

static void on_surveyed(rp_call *call)
{
    inquiry *q = call->state;
    if (call->admin->is_stopping) {
        rp_error_set(&q->worker.error, "the server is stopping");
        on_worked(&q->worker);
    } else if (q->survey.is_too_large) {
        rp_error_set(&q->worker.error, "the live tables that it names are over %d MiB",
                     RP_SURVEY_MIB_MAX);
        on_worked(&q->worker);
    } else {
        q->has_worker = true;
        rp_worker_start(&q->worker, call->admin->loop);
    }
}

static void start(rp_call *call)
{
    const rp_admin *admin = call->admin;
    inquiry *q = call->state;
    const rp_report *report = &q->report;
    q->worker = (rp_worker){RP_WORK_QUERY, admin->folder.text, .seconds_max = RP_QUERY_SECONDS_MAX,
                            .done = on_worked, .context = call};
    rp_query_write(&q->worker.request,
                   &(rp_query){admin->sites ? admin->database.text : "", report->sql,
                               report->argument ? report->argument : "", !report->is_theirs});
    q->survey = (rp_survey_of_sites){report->sql, report->room, &q->worker.request, on_surveyed};
    rp_call_later(call, 0, rp_survey_sites);
}

/* A WAL starts afresh only after a commit that no reader overlaps, which queries that overlap each
 * other would never allow. So once it has grown, they make way for one. */

static void commit_something(rp_job *job, rp_databases *databases)
{
    (void)job;
    rp_database_probe(&databases->main);
}

static void on_rested(rp_job *job, bool is_stored)
{
    (void)is_stored;
    rp_queries *queries = (rp_queries *)job;
    queries->must_rest = queries->is_resting = false;
    start_next(queries);
}

static bool rests(rp_queries *queries)
{
    const rp_sites *sites = queries->admin->sites;
    if (!queries->must_rest || !sites) return false;
    if (queries->running || queries->is_resting) return true;
    queries->rest = (rp_job){.run = commit_something, .done = on_rested};
    queries->must_rest = queries->is_resting = rp_store_submit(sites->store, &queries->rest);
    return queries->is_resting;
}

static void start_next(rp_queries *queries)
{
    if (rests(queries)) return;
    rp_call *call;
    rp_call *next;
    DL_FOREACH_SAFE (queries->waiting, call, next) {
        bool is_ours = !((inquiry *)call->state)->report.is_theirs;
        if (is_ours && queries->ours_running == RUNNING_MAX) continue;
        queries->ours_running += is_ours;
        DL_DELETE(queries->waiting, call);
        DL_APPEND(queries->running, call);
        start(call);
    }
}

void rp_call_report(rp_call *call, rp_report report)
{
    rp_queries *queries = call->admin->queries;
    if (report.is_theirs && queries->theirs == RUNNING_MAX) {
        RP_CALL_REFUSE(call, RP_UNAVAILABLE,
                       "%d queries are running already; try again when one has ended", RUNNING_MAX);
        return;
    }
    inquiry *q = call->state = rp_pool_alloc(&call->pool, sizeof *q);
    q->report = report;
    queries->theirs += report.is_theirs;
    DL_APPEND(queries->waiting, call);
    start_next(queries);
}

rp_queries *rp_queries_new(rp_admin *admin)
{
    rp_queries *queries = rp_alloc(sizeof *queries);
    queries->admin = admin;
    return queries;
}

/* Those that wait are refused as their turns come. */
void rp_queries_stop(rp_queries *queries)
{
    const rp_call *call;
    DL_FOREACH (queries->running, call) {
        inquiry *q = call->state;
        if (q->has_worker) rp_worker_cancel(&q->worker);
    }
}
