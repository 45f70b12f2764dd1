#include "server/store/database.h"

#include "base/files.h"

#include <stdio.h>

enum { BUSY_WAIT_MS = 1000, WAL_BYTES_KEPT = 8 << 20 };

/* schema/DATABASE/NUMBER_purpose.sql, in order. A file's version is how many it has had. */
extern const rp_files rp_migration_files;

static bool check(rp_database *database, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return true;
    database->failed = true;
    return RP_FAIL(&database->error, "%s.db: %s", database->name, sqlite3_errmsg(database->handle));
}

static bool execute(rp_database *database, const char *script)
{
    return !database->failed &&
           check(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(rp_database *database, const char *sql)
{
    RP_EACH (const rp_prepared, known, &database->prepared)
        if (known->sql == sql) return known->statement;
    sqlite3_stmt *statement;
    if (!check(database, sqlite3_prepare_v3(database->handle, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                            &statement, NULL)))
        return NULL;
    *RP_LIST_ADD(&database->prepared) = (rp_prepared){sql, statement};
    return statement;
}

static int bind_argument(sqlite3_stmt *statement, int index, const rp_argument *argument)
{
    const void *data = argument->bytes.data ? (const void *)argument->bytes.data : "";
    switch (argument->type) {
    case SQLITE_INTEGER: return sqlite3_bind_int64(statement, index, argument->integer);
    case SQLITE_FLOAT: return sqlite3_bind_double(statement, index, argument->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, data, (int)argument->bytes.size,
                                 SQLITE_TRANSIENT);
    case SQLITE_BLOB:
        return sqlite3_bind_blob(statement, index, data, (int)argument->bytes.size,
                                 SQLITE_TRANSIENT);
    default: return sqlite3_bind_null(statement, index);
    }
}

/* A statement left standing on a row keeps a snapshot open, and the WAL from shrinking. */
static void reset_statements(rp_database *database)
{
    RP_EACH (const rp_prepared, known, &database->prepared) sqlite3_reset(known->statement);
}

static bool begin(rp_database *database)
{
    return !sqlite3_get_autocommit(database->handle) || execute(database, "BEGIN IMMEDIATE");
}

sqlite3_stmt *rp_database_run(rp_database *database, const char *sql, const rp_argument *arguments)
{
    sqlite3_stmt *statement = database->failed ? NULL : prepare(database, sql);
    if (!statement) return NULL;
    sqlite3_reset(statement);
    if (!sqlite3_stmt_readonly(statement) && !begin(database)) return NULL;
    for (int i = 0; arguments[i].type; i++)
        if (!check(database, bind_argument(statement, i + 1, &arguments[i]))) return NULL;
    return rp_database_next(database, statement);
}

sqlite3_stmt *rp_database_next(rp_database *database, sqlite3_stmt *statement)
{
    if (database->failed) return NULL;
    int status = sqlite3_step(statement);
    return check(database, status) && status == SQLITE_ROW ? statement : NULL;
}

rp_bytes rp_column_bytes(sqlite3_stmt *row, int column)
{
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (rp_bytes){data, (size_t)sqlite3_column_bytes(row, column)};
}

const char *rp_column_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

bool rp_database_commit(rp_database *database)
{
    reset_statements(database);
    return !database->failed &&
           (sqlite3_get_autocommit(database->handle) || execute(database, "COMMIT"));
}

void rp_database_rollback(rp_database *database)
{
    reset_statements(database);
    if (!sqlite3_get_autocommit(database->handle))
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    database->failed = false;
}

void rp_database_checkpoint(rp_database *database)
{
    if (!sqlite3_get_autocommit(database->handle)) return;
    reset_statements(database);
    sqlite3_wal_checkpoint(database->handle, NULL);
}

static int read_version(rp_database *database)
{
    sqlite3_stmt *row = RP_SQL(database, "PRAGMA user_version", {0});
    int version = row ? sqlite3_column_int(row, 0) : 0;
    reset_statements(database);
    return version;
}

static bool write_version(rp_database *database, int version)
{
    char sql[64];
    snprintf(sql, sizeof sql, "PRAGMA user_version = %d", version);
    return begin(database) && execute(database, sql);
}

void rp_database_probe(rp_database *database)
{
    write_version(database, read_version(database));
}

static bool is_migration_of(const rp_database *database, const rp_file *file)
{
    size_t length = strlen(database->name);
    return strncmp(file->name, database->name, length) == 0 && file->name[length] == '/';
}

static bool open_file(rp_database *database, const char *folder, const char *name, int flags)
{
    char file[64];
    snprintf(file, sizeof file, "%s.db", name);
    *database = (rp_database){.name = name};
    flags |= SQLITE_OPEN_NOMUTEX;
    if (!check(database,
               sqlite3_open_v2(rp_path_join(folder, file).text, &database->handle, flags, NULL)))
        return false;
    sqlite3_busy_timeout(database->handle, BUSY_WAIT_MS);

    int newest = 0;
    RP_EACH (const rp_file, migration, &rp_migration_files)
        newest += is_migration_of(database, migration);
    int version = read_version(database);
    if (version > newest)
        return RP_FAIL(&database->error,
                       "%s is from a newer Riposte (version %d; this one knows up to %d)", file,
                       version, newest);
    if (!database->failed && version < newest && (flags & SQLITE_OPEN_READONLY))
        return RP_FAIL(&database->error,
                       "%s is from an older Riposte; serve it once to bring it up to date", file);
    return !database->failed;
}

bool rp_database_open(rp_database *database, const char *folder, const char *name)
{
    return open_file(database, folder, name, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}

bool rp_database_open_to_read(rp_database *database, const char *folder, const char *name)
{
    return open_file(database, folder, name, SQLITE_OPEN_READONLY);
}

bool rp_database_migrate(rp_database *database)
{
    int applied = read_version(database);
    if (database->can_shrink && applied == 0) execute(database, "PRAGMA auto_vacuum = INCREMENTAL");
    /* Some builds of SQLite write every page that is freed once more, as zeros. */
    if (database->can_shrink) execute(database, "PRAGMA secure_delete = FAST");
    /* What is written there is seldom read again, and would only fill the usual 2 MB of cache. */
    if (database->can_shrink) execute(database, "PRAGMA cache_size = -256");

    /* FULL, because NORMAL can lose a commit that has been acknowledged when the power fails. */
    char settings[160];
    snprintf(settings, sizeof settings,
             "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; "
             "PRAGMA journal_size_limit = %d",
             WAL_BYTES_KEPT);
    execute(database, settings);

    int version = 0;
    RP_EACH (const rp_file, migration, &rp_migration_files) {
        if (!is_migration_of(database, migration) || ++version <= applied) continue;
        if (begin(database) && execute(database, (const char *)migration->content.data) &&
            write_version(database, version))
            rp_database_commit(database);
    }
    return !database->failed;
}

void rp_database_close(rp_database *database)
{
    RP_EACH (const rp_prepared, known, &database->prepared) sqlite3_finalize(known->statement);
    free(database->prepared.items);
    sqlite3_close(database->handle);
}
