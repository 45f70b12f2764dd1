/* The tables of live.sql, in a query's connection. After a failure, that has the cause. */
#pragma once

#include "base/buffer.h"

#include <sqlite3.h>

bool rp_live_tables_create(sqlite3 *database);

/* `rows` is a MessagePack array of maps. Keys that name no column are passed over, so a node may be
 * of another release. */
bool rp_live_tables_fill(sqlite3 *database, const char *table, const char *node, rp_bytes rows);
