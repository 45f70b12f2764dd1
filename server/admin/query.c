#include "server/admin/query.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <sqlite3.h>
#include <strings.h>

enum {
    VALUE_BYTES_MAX = 64 * 1024,
    PATTERN_BYTES_MAX = 100,
    STEPS_BETWEEN_CHECKS = 100,
    BUSY_WAIT_MS = 1000
};

/* The deadline cannot interrupt a function, so printf and format, which can be asked for any amount
 * of work, are not here. Nor is anything that reaches outside the database. */
/* clang-format off */
static const char *const allowed_functions[] = {
    "->", "->>", "abs", "avg", "ceil", "ceiling", "char", "coalesce", "count", "cume_dist",
    "current_date", "current_time", "current_timestamp", "date", "datetime", "dense_rank", "exp",
    "first_value", "floor", "glob", "group_concat", "hex", "ifnull", "iif", "instr", "json",
    "json_array", "json_extract", "json_group_array", "json_group_object", "json_object",
    "julianday", "lag", "last_value", "lead", "length", "like", "ln", "log", "log10", "log2",
    "lower", "ltrim", "max", "min", "mod", "nth_value", "ntile", "nullif", "percent_rank", "pow",
    "power", "quote", "random", "rank", "replace", "round", "row_number", "rtrim", "sign",
    "sqlite_version", "sqrt", "strftime", "substr", "substring", "sum", "time", "total", "trim",
    "trunc", "typeof", "unicode", "unixepoch", "upper",
};
/* clang-format on */

typedef struct {
    int64_t deadline_ms;
    const atomic_bool *cancelled;
    bool tried_more_than_reading;
} guard;

/* A read-only connection would still allow ATTACH, VACUUM INTO, PRAGMA and temporary tables. */
static int authorise(void *context, int action, const char *first, const char *second,
                     const char *database, const char *view)
{
    (void)first, (void)database, (void)view;
    if (action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE)
        return SQLITE_OK;
    ((guard *)context)->tried_more_than_reading |= action != SQLITE_FUNCTION;
    for (size_t i = 0; action == SQLITE_FUNCTION && i < RP_COUNT(allowed_functions); i++)
        if (strcasecmp(second, allowed_functions[i]) == 0) return SQLITE_OK;
    return SQLITE_DENY;
}

static int must_stop(void *context)
{
    const guard *limits = context;
    return *limits->cancelled || rp_clock_ms() >= limits->deadline_ms;
}

/* The protocol carries neither broken text nor infinities, and SQL can make both. */
static void write_cell(rp_buffer *out, sqlite3_stmt *row, int column)
{
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL) {
        rp_write_nil(out);
    } else if (type == SQLITE_INTEGER) {
        rp_write_int(out, sqlite3_column_int64(row, column));
    } else if (type == SQLITE_FLOAT && isfinite(sqlite3_column_double(row, column))) {
        rp_write_float(out, sqlite3_column_double(row, column));
    } else {
        rp_bytes bytes = {.data = sqlite3_column_blob(row, column)};
        bytes.size = (size_t)sqlite3_column_bytes(row, column);
        if (type != SQLITE_BLOB && rp_text_is_valid(bytes))
            rp_write_string(out, bytes);
        else
            rp_write_binary(out, bytes);
    }
}

static bool collect_rows(sqlite3_stmt *statement, rp_table *table, rp_error *error)
{
    int columns = sqlite3_column_count(statement);
    for (int i = 0; i < columns; i++) rp_table_column(table, sqlite3_column_name(statement, i));
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        for (int i = 0; i < columns; i++) {
            write_cell(rp_table_cell(table), statement, i);
            if (table->names.size + table->cells.size > RP_QUERY_RESULT_BYTES_MAX)
                return RP_FAIL(error, "the result is over %d MiB; ask for fewer rows with LIMIT",
                               RP_QUERY_RESULT_BYTES_MAX >> 20);
        }
    }
    if (status == SQLITE_INTERRUPT)
        return RP_FAIL(error, "the query was stopped after %d s", RP_QUERY_SECONDS_MAX);
    return status == SQLITE_DONE ||
           RP_FAIL(error, "%s", sqlite3_errmsg(sqlite3_db_handle(statement)));
}

static bool run(sqlite3 *database, const char *sql, const guard *limits, rp_table *table,
                rp_error *error)
{
    sqlite3_stmt *statement = NULL;
    sqlite3_stmt *second = NULL;
    const char *rest;
    int status = sqlite3_prepare_v2(database, sql, -1, &statement, &rest);
    bool is_done = false;
    if (limits->tried_more_than_reading || !sqlite3_stmt_readonly(statement))
        rp_error_set(error, "the console's SQL is read-only: only SELECT is allowed");
    else if (status != SQLITE_OK)
        rp_error_set(error, "%s", sqlite3_errmsg(database));
    else if (!statement)
        rp_error_set(error, "the query is empty");
    else if (sqlite3_prepare_v2(database, rest, -1, &second, NULL) != SQLITE_OK || second)
        rp_error_set(error, "give one statement at a time");
    else
        is_done = collect_rows(statement, table, error);
    sqlite3_finalize(statement);
    sqlite3_finalize(second);
    return is_done;
}

bool rp_query_run(const char *path, const char *sql, const atomic_bool *cancelled, rp_table *table,
                  rp_error *error)
{
    sqlite3 *database;
    bool is_done = false;
    if (sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK) {
        guard limits = {.deadline_ms = rp_clock_ms() + RP_QUERY_SECONDS_MAX * INT64_C(1000),
                        .cancelled = cancelled};
        sqlite3_busy_timeout(database, BUSY_WAIT_MS);
        sqlite3_limit(database, SQLITE_LIMIT_ATTACHED, 0);
        sqlite3_limit(database, SQLITE_LIMIT_LENGTH, VALUE_BYTES_MAX);
        sqlite3_limit(database, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, PATTERN_BYTES_MAX);
        sqlite3_set_authorizer(database, authorise, &limits);
        sqlite3_progress_handler(database, STEPS_BETWEEN_CHECKS, must_stop, &limits);
        is_done = run(database, sql, &limits, table, error);
    } else {
        rp_error_set(error, "cannot open the database: %s", sqlite3_errmsg(database));
    }
    sqlite3_close(database);
    return is_done;
}
