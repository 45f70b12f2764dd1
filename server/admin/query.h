/* An operator's SQL, run by a worker so that it can read riposte.db and the live tables, and do
 * nothing else. */
#pragma once

#include "proto/read.h"
#include "server/admin/worker.h"

enum {
    RP_QUERY_SECONDS_MAX = 5,
    RP_QUERY_MEMORY_MIB_MAX = 128,
    RP_QUERY_RESULT_MIB_MAX = 8,
    RP_QUERY_ROWS_MAX = 100000,
};

typedef struct {
    const char *database; /* its path; "" on a node, which has only the live tables */
    const char *sql;
    const char *argument; /* bound to ?1, unless it is "" */
    bool is_ours;         /* the console's own, which may read the schema through pragmas */
} rp_query;

/* A request is the query, and then any number of pages. */
void rp_query_write(rp_buffer *request, const rp_query *query);
/* `rows` is a MessagePack array. */
void rp_query_add_page(rp_buffer *request, const char *table, const char *node, rp_bytes rows);

/* The answer is a packed table. */
rp_work rp_query_work;
