/* A server's database files, as an outsider would get at them. */
#pragma once

#include "tests/e2e/support/sandbox.h"

#include <sqlite3.h>

void database_change(const char *path, const char *sql);
/* The first column of the query's first row. */
long long database_number(const char *path, const char *sql);

/* Keeps every other writer out. */
sqlite3 *database_lock(const char *path);
void database_unlock(sqlite3 *database);
