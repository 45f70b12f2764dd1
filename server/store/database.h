/* One SQLite file and its only writing connection. A write opens a transaction, which lasts until
 * rp_database_commit. After a failure every call does nothing, so check once, at the end. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

#include <sqlite3.h>

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} rp_prepared;

typedef struct {
    const char *name; /* "riposte" for riposte.db and schema/riposte/ */
    sqlite3 *handle;
    RP_LIST(rp_prepared) prepared;
    bool can_shrink; /* set before it is first migrated */
    bool failed;
    rp_error error;
} rp_database;

/* Opens the file, changing nothing. Fails if a newer release wrote it. */
bool rp_database_open(rp_database *database, const char *folder, const char *name);
/* For a look from outside, whether or not a server has the file. It must be of this release. */
bool rp_database_open_to_read(rp_database *database, const char *folder, const char *name);
bool rp_database_migrate(rp_database *database);
void rp_database_close(rp_database *database);

typedef struct {
    int type; /* SQLITE_INTEGER and so on; 0 for none */
    int64_t integer;
    double real;
    rp_bytes bytes;
} rp_argument;

#define RP_SQL_INT(value) ((rp_argument){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define RP_SQL_REAL(value) ((rp_argument){.type = SQLITE_FLOAT, .real = (value)})
#define RP_SQL_TEXT(text) ((rp_argument){.type = SQLITE_TEXT, .bytes = rp_bytes_of_text(text)})
#define RP_SQL_BLOB(data, size) ((rp_argument){.type = SQLITE_BLOB, .bytes = {(data), (size)}})
#define RP_SQL_NULL ((rp_argument){.type = SQLITE_NULL})

/* Runs a statement, given as a string literal and followed by its arguments. Returns it standing
 * on its first row, or NULL if it gave none. */
#define RP_SQL(database, sql, ...)                                                                 \
    rp_database_run(database, "" sql, (const rp_argument[]){__VA_ARGS__, {0}})
sqlite3_stmt *rp_database_run(rp_database *database, const char *sql, const rp_argument *arguments);

/* The statement on its next row, or NULL. */
sqlite3_stmt *rp_database_next(rp_database *database, sqlite3_stmt *statement);

#define RP_EACH_ROW(row, database, ...)                                                            \
    for (sqlite3_stmt *row = RP_SQL(database, __VA_ARGS__); row;                                   \
         row = rp_database_next(database, row))

/* Both last until the statement moves on. A NULL is empty. */
rp_bytes rp_column_bytes(sqlite3_stmt *row, int column);
const char *rp_column_text(sqlite3_stmt *row, int column);

/* Writes something that changes nothing, to learn whether writing works. */
void rp_database_probe(rp_database *database);

/* Outside a transaction, moves what it can from the WAL to the file, which may then shrink. */
void rp_database_checkpoint(rp_database *database);

bool rp_database_commit(rp_database *database);
/* Undoes the transaction and forgets the failure. */
void rp_database_rollback(rp_database *database);
