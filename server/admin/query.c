#include "server/admin/query.h"

#include "base/text.h"
#include "server/admin/live_tables.h"
#include "server/admin/table.h"

#include <math.h>
#include <sched.h>
#include <signal.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/time.h>

enum {
    VALUE_BYTES_MAX = 64 * 1024,
    ROW_BYTES_MAX = 256 * 1024, /* a page ends only between rows */
    PATTERN_BYTES_MAX = 100,
    BUSY_WAIT_MS = 1000,
    BRIEF_CPU_MS = 500,
};

void rp_query_write(rp_buffer *request, const rp_query *query)
{
    rp_part_add_text(request, query->database);
    rp_part_add_text(request, query->sql);
    rp_part_add_text(request, query->argument);
    rp_part_add_text(request, query->is_ours ? "ours" : "");
}

void rp_query_add_page(rp_buffer *request, const char *table, const char *node, rp_bytes rows)
{
    rp_part_add_text(request, table);
    rp_part_add_text(request, node);
    rp_part_add(request, rows);
}

static rp_query take_query(rp_bytes *request)
{
    rp_query query = {.database = rp_part_take_text(request)};
    query.sql = rp_part_take_text(request);
    query.argument = rp_part_take_text(request);
    query.is_ours = rp_part_take(request).size > 0;
    return query;
}

static bool load_pages(sqlite3 *database, rp_bytes pages)
{
    while (pages.size > 0) {
        const char *table = rp_part_take_text(&pages);
        const char *node = rp_part_take_text(&pages);
        if (!rp_live_tables_fill(database, table, node, rp_part_take(&pages))) return false;
    }
    return true;
}

/* Confinement */

/* Nothing that reaches outside the database is here. Nor are printf and format, which can be asked
 * for any amount of work. */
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

/* A read-only connection would still allow ATTACH, VACUUM INTO, PRAGMA and temporary tables. */
static int authorise(void *tried_more_than_reading, int action, const char *first,
                     const char *second, const char *database, const char *view)
{
    (void)first, (void)database, (void)view;
    if (action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE)
        return SQLITE_OK;
    *(bool *)tried_more_than_reading |= action != SQLITE_FUNCTION;
    for (size_t i = 0; action == SQLITE_FUNCTION && i < RP_COUNT(allowed_functions); i++)
        if (strcasecmp(second, allowed_functions[i]) == 0) return SQLITE_OK;
    return SQLITE_DENY;
}

static void stand_back(int signal_number)
{
    (void)signal_number;
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): it is a bare system call */
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
}

/* A brief query is answered even by a busy machine. A longer one gets only time that is spare. */
static void stand_back_later(void)
{
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = stand_back, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = BRIEF_CPU_MS * 1000L}, NULL);
}

static bool open_database(const rp_query *query, sqlite3 **database)
{
    /* Setting up a table-valued function counts as changing the schema, so it is done here. Reading
     * opens the WAL too, which is the last file that this process will open. */
    static const char set_up[] = "PRAGMA temp_store = MEMORY; BEGIN; PRAGMA main.user_version; "
                                 "SELECT * FROM json_each('[]'), json_tree('[]')";
    sqlite3_hard_heap_limit64((int64_t)RP_QUERY_MEMORY_MIB_MAX << 20);
    return sqlite3_open_v2(query->database[0] ? query->database : ":memory:", database,
                           SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
           sqlite3_busy_timeout(*database, BUSY_WAIT_MS) == SQLITE_OK &&
           sqlite3_exec(*database, set_up, NULL, NULL, NULL) == SQLITE_OK;
}

static void confine(sqlite3 *database, bool *tried_more_than_reading)
{
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0});
    sqlite3_limit(database, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, VALUE_BYTES_MAX);
    sqlite3_limit(database, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, PATTERN_BYTES_MAX);
    sqlite3_set_authorizer(database, authorise, tried_more_than_reading);
}

/* Running */

static bool fail(sqlite3 *database, rp_error *error)
{
    if (sqlite3_errcode(database) == SQLITE_NOMEM)
        return RP_FAIL(error, "the query needs more than %d MiB of memory",
                       RP_QUERY_MEMORY_MIB_MAX);
    return RP_FAIL(error, "%s", sqlite3_errmsg(database));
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
        size_t row_start = table->cells.size;
        for (int i = 0; i < columns; i++) {
            write_cell(rp_table_cell(table), statement, i);
            if (table->names.size + table->cells.size - row_start > ROW_BYTES_MAX)
                return RP_FAIL(error, "a row is over %d KiB; ask for fewer columns",
                               ROW_BYTES_MAX >> 10);
        }
        if (table->cells.size > RP_QUERY_RESULT_MIB_MAX << 20 ||
            rp_table_rows(table) > RP_QUERY_ROWS_MAX)
            return RP_FAIL(error,
                           "the result is over %d rows or %d MiB; ask for fewer rows with LIMIT",
                           RP_QUERY_ROWS_MAX, RP_QUERY_RESULT_MIB_MAX);
    }
    return status == SQLITE_DONE || fail(sqlite3_db_handle(statement), error);
}

static bool run(sqlite3 *database, const rp_query *query, rp_table *table, rp_error *error)
{
    bool tried_more_than_reading = false;
    if (!query->is_ours) confine(database, &tried_more_than_reading);
    sqlite3_stmt *statement = NULL;
    sqlite3_stmt *second = NULL;
    const char *rest;
    int status = sqlite3_prepare_v2(database, query->sql, -1, &statement, &rest);
    if (tried_more_than_reading || !sqlite3_stmt_readonly(statement))
        return RP_FAIL(error, "the console's SQL is read-only: only SELECT is allowed");
    if (status != SQLITE_OK) return fail(database, error);
    if (!statement) return RP_FAIL(error, "the query is empty");
    if (sqlite3_prepare_v2(database, rest, -1, &second, NULL) != SQLITE_OK || second)
        return RP_FAIL(error, "give one statement at a time");
    if (query->argument[0]) sqlite3_bind_text(statement, 1, query->argument, -1, SQLITE_STATIC);
    return collect_rows(statement, table, error);
}

bool rp_query_work(rp_bytes request, rp_buffer *answer, rp_error *error)
{
    rp_query query = take_query(&request);
    if (!query.is_ours) stand_back_later();
    sqlite3 *database;
    if (!open_database(&query, &database) || !rp_live_tables_create(database) ||
        !load_pages(database, request))
        return fail(database, error);
    rp_table table = {0};
    bool is_done = run(database, &query, &table, error);
    *answer = rp_table_pack(&table);
    return is_done;
}
