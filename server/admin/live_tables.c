#include "server/admin/live_tables.h"

#include "base/files.h"
#include "proto/read.h"

#include <jansson.h>

extern const rp_files rp_live_table_files;

bool rp_live_tables_create(sqlite3 *database)
{
    const char *script = (const char *)rp_live_table_files.items[0].content.data;
    return sqlite3_exec(database, script, NULL, NULL, NULL) == SQLITE_OK;
}

/* Each parameter has the name of its column. */
static sqlite3_stmt *prepare_insert(sqlite3 *database, const char *table)
{
    sqlite3_stmt *wording;
    sqlite3_stmt *insert = NULL;
    sqlite3_prepare_v2(database,
                       "SELECT 'INSERT INTO ' || ?1 || ' VALUES (' || group_concat(':' || name) "
                       "|| ')' FROM pragma_table_info(?1, 'temp')",
                       -1, &wording, NULL);
    sqlite3_bind_text(wording, 1, table, -1, SQLITE_STATIC);
    if (sqlite3_step(wording) == SQLITE_ROW)
        sqlite3_prepare_v2(database, (const char *)sqlite3_column_text(wording, 0), -1, &insert,
                           NULL);
    sqlite3_finalize(wording);
    return insert;
}

static json_t *json_of_scalar(const rp_object *value)
{
    switch (value->type) {
    case MSGPACK_OBJECT_BOOLEAN: return json_boolean(value->via.boolean);
    case MSGPACK_OBJECT_FLOAT64: return json_real(value->via.f64);
    case MSGPACK_OBJECT_STR: return json_stringn(value->via.str.ptr, value->via.str.size);
    case MSGPACK_OBJECT_NIL: return json_null();
    default: return json_integer(rp_object_int_or(value, 0));
    }
}

static char *json_of_map(const msgpack_object_map *map)
{
    json_t *object = json_object();
    for (const msgpack_object_kv *pair = map->ptr; pair < map->ptr + map->size; pair++) {
        rp_bytes key = rp_object_bytes(&pair->key);
        json_object_setn_new(object, (const char *)key.data, key.size, json_of_scalar(&pair->val));
    }
    char *text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(object);
    return text;
}

static void bind_value(sqlite3_stmt *insert, int index, const rp_object *value)
{
    if (rp_object_is_absent(value))
        sqlite3_bind_null(insert, index);
    else if (value->type == MSGPACK_OBJECT_BOOLEAN)
        sqlite3_bind_int(insert, index, value->via.boolean);
    else if (value->type == MSGPACK_OBJECT_FLOAT64)
        sqlite3_bind_double(insert, index, value->via.f64);
    else if (value->type == MSGPACK_OBJECT_STR)
        sqlite3_bind_text(insert, index, value->via.str.ptr, (int)value->via.str.size,
                          SQLITE_STATIC);
    else if (value->type == MSGPACK_OBJECT_MAP)
        sqlite3_bind_text(insert, index, json_of_map(&value->via.map), -1, free);
    else
        sqlite3_bind_int64(insert, index, rp_object_int_or(value, 0));
}

static bool insert_row(sqlite3_stmt *insert, const char *node, const rp_object *row)
{
    for (int i = 1; i <= sqlite3_bind_parameter_count(insert); i++) {
        const char *column = sqlite3_bind_parameter_name(insert, i) + 1;
        if (strcmp(column, "node") == 0)
            sqlite3_bind_text(insert, i, node, -1, SQLITE_STATIC);
        else
            bind_value(insert, i, rp_object_get(row, column));
    }
    return sqlite3_step(insert) == SQLITE_DONE && sqlite3_reset(insert) == SQLITE_OK;
}

bool rp_live_tables_fill(sqlite3 *database, const char *table, const char *node, rp_bytes rows)
{
    sqlite3_stmt *insert = prepare_insert(database, table);
    rp_decoder decoder;
    rp_decoder_init(&decoder, 1);
    const rp_object *all = rp_decode(&decoder, rows, rows.size, &(rp_refusal){0});
    bool is_filled = insert != NULL;
    for (size_t i = 0; is_filled && i < rp_object_count(all); i++)
        is_filled = insert_row(insert, node, rp_object_at(all, i));
    rp_decoder_free(&decoder);
    sqlite3_finalize(insert);
    return is_filled;
}
