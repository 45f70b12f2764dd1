#include "server/accounts/records.h"

#include "server/store/columns.h"

typedef RP_LIST(const char *) table_names;

static table_names find_tables(rp_database *database, rp_pool *pool)
{
    table_names tables = {0};
    RP_EACH_ROW (row, database,
                 "SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c "
                 "WHERE t.type = 'table' AND c.name = 'account_id' ORDER BY t.name",
                 {0}) {
        rp_bytes name = rp_column_bytes(row, 0);
        *RP_LIST_ADD(&tables) = rp_pool_copy(pool, name.data, name.size);
    }
    return tables;
}

/* RP_SQL is for literals. The caller finalizes this, and may step it even if it is NULL. */
static sqlite3_stmt *prepare(rp_database *database, const char *verb, const char *table,
                             const char *column, int64_t account)
{
    char *sql =
        sqlite3_mprintf("%s FROM \"%w\" WHERE %s = %lld", verb, table, column, (long long)account);
    sqlite3_stmt *statement = NULL;
    if (!database->failed &&
        sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL) != SQLITE_OK) {
        database->failed = true;
        rp_error_set(&database->error, "%s.db: %s", database->name,
                     sqlite3_errmsg(database->handle));
    }
    sqlite3_free(sql);
    return statement;
}

static void write_row(rp_buffer *out, sqlite3_stmt *row)
{
    rp_map columns = rp_map_begin(out);
    rp_columns_write(&columns, row);
    rp_map_end(&columns);
}

typedef struct {
    rp_database *database;
    int64_t account, after;
    rp_map tables;
    int64_t rows_passed;
    bool has_more;
} page;

static void export_table(page *export, const char *table, const char *column)
{
    if (export->has_more) return;
    sqlite3_stmt *row = prepare(export->database, "SELECT *", table, column, export->account);
    rp_array rows = rp_array_begin(rp_map_key(&export->tables, table));
    for (; rp_database_next(export->database, row); export->rows_passed++) {
        int64_t written = export->rows_passed - export->after;
        export->has_more = written == RP_EXPORT_ROWS_MAX || rows.out->size >= RP_EXPORT_BYTES;
        if (export->has_more) break;
        if (written >= 0) write_row(rp_array_item(&rows), row);
    }
    rp_array_end(&rows);
    sqlite3_finalize(row);
}

int64_t rp_records_export(rp_database *database, int64_t account, int64_t after, rp_buffer *out)
{
    rp_pool pool = {0};
    table_names tables = find_tables(database, &pool);
    page export = {database, account, after, rp_map_begin(out)};
    export_table(&export, "accounts", "id");
    RP_EACH (const char *, table, &tables) export_table(&export, *table, "account_id");
    rp_map_end(&export.tables);
    RP_LIST_FREE(&tables);
    rp_pool_free(&pool);
    return export.has_more ? export.rows_passed : 0;
}

static void erase_from(rp_database *database, const char *table, const char *column,
                       int64_t account)
{
    sqlite3_stmt *statement = prepare(database, "DELETE", table, column, account);
    rp_database_next(database, statement);
    sqlite3_finalize(statement);
}

void rp_records_erase(rp_database *database, int64_t account)
{
    /* Stand-ins are numbered within each match, since one for them all would still trace a career.
     * Being a write, this also begins the transaction for what follows. */
    RP_SQL(database,
           "UPDATE match_players AS own SET account_id = (SELECT max(max(account_id) + 1, ?) "
           "FROM match_players WHERE match_id = own.match_id) WHERE account_id = ?",
           RP_SQL_INT(RP_FIRST_STAND_IN), RP_SQL_INT(account));
    rp_pool pool = {0};
    table_names tables = find_tables(database, &pool);
    RP_EACH (const char *, table, &tables) erase_from(database, *table, "account_id", account);
    erase_from(database, "accounts", "id", account);
    RP_LIST_FREE(&tables);
    rp_pool_free(&pool);
}
