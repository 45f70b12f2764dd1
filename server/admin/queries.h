/* Answering a call with a query: waiting for a turn, gathering its live tables, and running it. */
#pragma once

#include "server/admin/call.h"

typedef struct rp_queries rp_queries;

/* Release with free(), once the loop has ended. */
rp_queries *rp_queries_new(rp_admin *admin);
void rp_queries_stop(rp_queries *queries);

/* Its texts last as long as the call. */
typedef struct {
    const char *sql;
    const char *argument; /* for ?1, or NULL */
    bool is_theirs;       /* the operator wrote it */
    bool is_record;
    int64_t room;         /* the only one that it is about, or 0 */
    const char *if_empty; /* "there is no THIS", or NULL if no rows are an answer too */
} rp_report;

void rp_call_report(rp_call *call, rp_report report);
