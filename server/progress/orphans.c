#include "server/progress/orphans.h"

#include "base/log.h"

#include <inttypes.h>

enum { LISTED_MAX = 20 };

typedef struct {
    rp_job job;
    rp_pack *pack;
    rp_orphans_found *found;
    void *context;
    rp_buffer list;
    size_t count;
} search;

/* Each id is one step in an index, however many accounts have it. */
#define REFERENCE(section, table, column, condition)                                               \
    {                                                                                              \
        section,                                                                                   \
            "SELECT " column " FROM " table " WHERE " condition " AND " column " > ? "             \
            "ORDER BY " column " LIMIT 1",                                                         \
            "SELECT count(*) FROM " table " WHERE " condition " AND " column " = ?"                \
    }

static const struct reference {
    const char *section, *next_id, *count;
} references[] = {
    REFERENCE("goods", "possessions", "goods", "count > 0"),
    REFERENCE("achievements", "achievements", "achievement", "true"),
    REFERENCE("costumes", "accounts", "costume", "costume > ''"),
    REFERENCE("levels", "records", "level", "true"),
    REFERENCE("rules", "ratings", "board", "true"),
};

static sqlite3_stmt *ask(rp_database *database, const char *sql, const char *id)
{
    return rp_database_run(database, sql, (const rp_argument[]){RP_SQL_TEXT(id), {0}});
}

static void look_through(search *s, rp_database *database, const struct reference *reference)
{
    rp_pool ids = {0};
    const char *id = "";
    for (sqlite3_stmt *row; (row = ask(database, reference->next_id, id));) {
        rp_bytes found = rp_column_bytes(row, 0);
        id = rp_pool_copy(&ids, found.data, found.size);
        if (rp_catalog_find(&s->pack->catalog, reference->section, rp_bytes_of_text(id)) ||
            s->count++ >= LISTED_MAX || !(row = ask(database, reference->count, id)))
            continue;
        rp_buffer_printf(&s->list, "%s'%s' in '%s' (%" PRId64 " stored)", s->list.size ? ", " : "",
                         id, reference->section, (int64_t)sqlite3_column_int64(row, 0));
    }
    rp_pool_free(&ids);
}

static void run(rp_job *job, rp_databases *databases)
{
    search *s = (search *)job;
    s->list.size = s->count = 0;
    for (size_t i = 0; i < RP_COUNT(references); i++)
        look_through(s, &databases->main, &references[i]);
    if (s->count > LISTED_MAX) rp_buffer_printf(&s->list, " and %zu more", s->count - LISTED_MAX);
}

static void finish(rp_job *job, bool is_stored)
{
    (void)is_stored;
    search *s = (search *)job;
    const char *list = s->list.size ? (const char *)s->list.data : "";
    if (s->found)
        s->found(s->context, list);
    else if (list[0])
        RP_LOG_WARNING("the pack '%s' lacks what players have; it is kept, and hidden until the "
                       "pack has it again: %s",
                       s->pack->entry.id, list);
    rp_buffer_free(&s->list);
    rp_pack_release(s->pack);
    free(s);
}

void rp_store_find_orphans(rp_store *store, rp_pack *pack, rp_orphans_found *found, void *context)
{
    search *s = rp_alloc(sizeof *s);
    *s = (search){{.run = run, .done = finish}, rp_pack_hold(pack), found, context};
    if (!rp_store_submit(store, &s->job)) finish(&s->job, false);
}
