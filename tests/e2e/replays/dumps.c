#include "tests/e2e/replays/dumps.h"

#include "base/buffer.h"
#include "tests/e2e/support/database.h"
#include "tests/e2e/support/process.h"

#define EACH_DATABASE(name)                                                                        \
    for (const char *const *name = WORDS("riposte", "rooms", "secrets"); *name; name++)

/* Each row's first column is a line. */
static int add_line(void *out, int count, char **columns, char **names)
{
    (void)count, (void)names;
    rp_buffer_printf(out, "%s\n", columns[0]);
    return 0;
}

static const char *lines_of(sqlite3 *database, const char *queries)
{
    rp_buffer lines = {0};
    rp_buffer_printf(&lines, "%s", "");
    int status = sqlite3_exec(database, queries, add_line, &lines, NULL);
    keep(lines.data, free);
    REQUIRE(status == SQLITE_OK, "%s: %s", queries, sqlite3_errmsg(database));
    return (const char *)lines.data;
}

/* Triggers come after the rows, which already show what they did. */
static const char *dump(sqlite3 *database)
{
    const char *tables = lines_of(
        database,
        "SELECT 'PRAGMA auto_vacuum = ' || auto_vacuum || ';' FROM pragma_auto_vacuum;"
        "SELECT 'PRAGMA user_version = ' || user_version || ';' FROM pragma_user_version;"
        "SELECT 'BEGIN;';"
        "SELECT sql || ';' FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'");
    const char *row_queries = lines_of(
        database,
        "SELECT iif(t.name = 'sqlite_sequence', 'SELECT ''DELETE FROM sqlite_sequence;'';', '') || "
        "printf('SELECT ''INSERT INTO %s VALUES ('' || %s || '');'' FROM %s;', t.name, "
        "(SELECT group_concat('quote(\"' || name || '\")', ' || '', '' || ') "
        "FROM pragma_table_info(t.name)), t.name) "
        "FROM sqlite_schema AS t WHERE type = 'table' ORDER BY t.name = 'sqlite_sequence', t.name");
    const char *rest = lines_of(database, "SELECT sql || ';' FROM sqlite_schema "
                                          "WHERE type != 'table' AND sql NOT NULL");
    return formatted("%s%s%sCOMMIT;\n", tables, lines_of(database, row_queries), rest);
}

static void copy_key(const char *from, const char *to)
{
    write_file(formatted("%s/server.key", to), read_file(formatted("%s/server.key", from)));
}

void dump_data_folder(const char *data, const char *dumps)
{
    copy_key(data, dumps);
    EACH_DATABASE(name)
    {
        sqlite3 *database = database_lock(formatted("%s/%s.db", data, *name));
        write_file(formatted("%s/%s.sql", dumps, *name), dump(database));
        database_unlock(database);
    }
}

void load_data_folder(const char *dumps, const char *data)
{
    copy_key(dumps, data);
    EACH_DATABASE(name)
    database_change(formatted("%s/%s.db", data, *name),
                    read_file(formatted("%s/%s.sql", dumps, *name)));
}
