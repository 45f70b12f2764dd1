#include "tests/e2e/support/database.h"

static sqlite3 *open_database(const char *path)
{
    sqlite3 *database;
    REQUIRE(sqlite3_open(path, &database) == SQLITE_OK, "cannot open %s", path);
    sqlite3_busy_timeout(database, PATIENCE_MS);
    return database;
}

static void execute(sqlite3 *database, const char *sql)
{
    REQUIRE(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, "%s: %s", sql,
            sqlite3_errmsg(database));
}

static void close_database(void *database)
{
    sqlite3_close(database);
}

void database_change(const char *path, const char *sql)
{
    sqlite3 *database = open_database(path);
    execute(database, sql);
    sqlite3_close(database);
}

long long database_number(const char *path, const char *sql)
{
    sqlite3 *database = open_database(path);
    sqlite3_stmt *query;
    REQUIRE(sqlite3_prepare_v2(database, sql, -1, &query, NULL) == SQLITE_OK &&
                sqlite3_step(query) == SQLITE_ROW,
            "%s: %s", sql, sqlite3_errmsg(database));
    long long number = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(database);
    return number;
}

sqlite3 *database_lock(const char *path)
{
    sqlite3 *database = keep(open_database(path), close_database);
    execute(database, "BEGIN IMMEDIATE");
    return database;
}

void database_unlock(sqlite3 *database)
{
    execute(database, "ROLLBACK");
}
