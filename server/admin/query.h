/* An operator's SQL, run so that it can read one database and do nothing else. */
#pragma once

#include "base/error.h"
#include "server/admin/table.h"

#include <stdatomic.h>

enum { RP_QUERY_SECONDS_MAX = 5, RP_QUERY_RESULT_BYTES_MAX = 4 * 1024 * 1024 };

/* Blocks, so call it off the loop. Setting `cancelled` ends it early. */
bool rp_query_run(const char *path, const char *sql, const atomic_bool *cancelled, rp_table *table,
                  rp_error *error);
