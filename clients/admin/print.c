#include "clients/admin/print.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <jansson.h>

static bool is_record(const rp_object *reply)
{
    const rp_object *record = rp_object_get(reply, "record");
    return rp_object_is(record, MSGPACK_OBJECT_BOOLEAN) && record->via.boolean;
}

static bool is_number(const rp_object *cell)
{
    return rp_object_is(cell, MSGPACK_OBJECT_POSITIVE_INTEGER) ||
           rp_object_is(cell, MSGPACK_OBJECT_NEGATIVE_INTEGER) ||
           rp_object_is(cell, MSGPACK_OBJECT_FLOAT64);
}

/* Replaces `text` with the cell as a C string, and returns its width on a terminal. */
static size_t format_cell(rp_buffer *text, const rp_object *cell)
{
    text->size = 0;
    rp_bytes bytes = rp_object_bytes(cell);
    size_t width = 0;
    if (rp_object_is(cell, MSGPACK_OBJECT_STR))
        width = rp_text_append_printable(text, bytes);
    else if (rp_object_is(cell, MSGPACK_OBJECT_FLOAT64))
        rp_buffer_printf(text, "%.15g", cell->via.f64);
    else if (is_number(cell))
        rp_buffer_printf(text, "%" PRId64, cell->via.i64);
    else if (rp_object_is_absent(cell))
        rp_buffer_printf(text, "NULL");
    else
        for (size_t i = 0; i < bytes.size; i++) rp_buffer_printf(text, "%02x", bytes.data[i]);
    rp_buffer_printf(text, "%s", "");
    return rp_object_is(cell, MSGPACK_OBJECT_STR) ? width : text->size;
}

typedef struct {
    size_t width;
    bool has_numbers;
} column;

static void measure_row(rp_buffer *text, const rp_object *row, column *columns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t width = format_cell(text, rp_object_at(row, i));
        columns[i].width = RP_MAX(columns[i].width, width);
        columns[i].has_numbers |= is_number(rp_object_at(row, i));
    }
}

static void print_row(rp_buffer *text, const rp_object *row, const column *columns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int padding = (int)(columns[i].width - format_cell(text, rp_object_at(row, i)));
        bool is_last = i + 1 == count;
        int before = columns[i].has_numbers ? padding : 0;
        printf("%*s%s%*s%s", before, "", (char *)text->data, is_last ? 0 : padding - before, "",
               is_last ? "\n" : "  ");
    }
}

static void print_rows(rp_buffer *text, const rp_object *names, const rp_object *rows)
{
    size_t count = rp_object_count(names);
    column *columns = rp_alloc(count * sizeof *columns);
    measure_row(text, names, columns, count);
    for (size_t i = 0; i < rp_object_count(rows); i++)
        measure_row(text, rp_object_at(rows, i), columns, count);

    print_row(text, names, columns, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t dash = 0; dash < columns[i].width; dash++) putchar('-');
        fputs(i + 1 == count ? "\n" : "  ", stdout);
    }
    for (size_t i = 0; i < rp_object_count(rows); i++)
        print_row(text, rp_object_at(rows, i), columns, count);
    printf("(%zu row%s)\n", rp_object_count(rows), rp_object_count(rows) == 1 ? "" : "s");
    free(columns);
}

static void print_record(rp_buffer *text, const rp_object *names, const rp_object *values)
{
    size_t widest = 0;
    for (size_t i = 0; i < rp_object_count(names); i++) {
        size_t width = format_cell(text, rp_object_at(names, i));
        widest = RP_MAX(widest, width);
    }
    for (size_t i = 0; i < rp_object_count(names); i++) {
        size_t width = format_cell(text, rp_object_at(names, i));
        printf("%s%*s  ", (char *)text->data, (int)(widest - width), "");
        format_cell(text, rp_object_at(values, i));
        puts((char *)text->data);
    }
}

void rp_print_table(const rp_object *reply)
{
    rp_buffer text = {0};
    const rp_object *names = rp_object_get(reply, "columns");
    const rp_object *rows = rp_object_get(reply, "rows");
    if (is_record(reply))
        print_record(&text, names, rp_object_at(rows, 0));
    else
        print_rows(&text, names, rows);
    rp_buffer_free(&text);
}

static json_t *json_of_cell(rp_buffer *text, const rp_object *cell)
{
    rp_bytes bytes = rp_object_bytes(cell);
    if (rp_object_is(cell, MSGPACK_OBJECT_STR))
        return json_stringn(bytes.size ? (const char *)bytes.data : "", bytes.size);
    if (rp_object_is(cell, MSGPACK_OBJECT_FLOAT64)) return json_real(cell->via.f64);
    if (is_number(cell)) return json_integer(cell->via.i64);
    if (rp_object_is_absent(cell)) return json_null();
    format_cell(text, cell);
    return json_string((char *)text->data);
}

/* A join can give two columns one name; the second becomes "name:2", so that neither is lost. */
static json_t *json_of_row(rp_buffer *text, const rp_object *names, const rp_object *row)
{
    json_t *object = json_object();
    for (size_t i = 0; i < rp_object_count(names); i++) {
        json_t *value = json_of_cell(text, rp_object_at(row, i));
        rp_bytes name = rp_object_bytes(rp_object_at(names, i));
        text->size = 0;
        rp_buffer_append(text, name);
        rp_buffer_printf(text, "%s", "");
        for (int copy = 2; json_object_get(object, (char *)text->data); copy++) {
            text->size = name.size;
            rp_buffer_printf(text, ":%d", copy);
        }
        json_object_set_new(object, (char *)text->data, value);
    }
    return object;
}

void rp_print_json(const rp_object *reply)
{
    rp_buffer text = {0};
    const rp_object *rows = rp_object_get(reply, "rows");
    json_t *all = json_array();
    for (size_t i = 0; i < rp_object_count(rows); i++)
        json_array_append_new(
            all, json_of_row(&text, rp_object_get(reply, "columns"), rp_object_at(rows, i)));
    /* ASCII, because JSON lets through the control characters above 127 that terminals obey. */
    json_dumpf(is_record(reply) ? json_array_get(all, 0) : all, stdout,
               JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(all);
    rp_buffer_free(&text);
}
