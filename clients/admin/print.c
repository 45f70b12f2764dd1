#include "clients/admin/print.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <jansson.h>

static bool is_record(const rp_object *reply)
{
    return rp_object_is_true(rp_object_get(reply, "record"));
}

static bool is_number(const rp_object *cell)
{
    return rp_object_is(cell, MSGPACK_OBJECT_POSITIVE_INTEGER) ||
           rp_object_is(cell, MSGPACK_OBJECT_NEGATIVE_INTEGER) ||
           rp_object_is(cell, MSGPACK_OBJECT_FLOAT64);
}

enum { JSON_STYLE = JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15) };

static json_t *json_of_cell(rp_buffer *text, const rp_object *cell);

static bool is_nested(const rp_object *cell)
{
    return rp_object_is(cell, MSGPACK_OBJECT_ARRAY) || rp_object_is(cell, MSGPACK_OBJECT_MAP);
}

static void format_nested(rp_buffer *text, const rp_object *cell)
{
    json_t *value = json_of_cell(text, cell);
    char *dumped = json_dumps(value, JSON_STYLE);
    text->size = 0;
    rp_buffer_printf(text, "%s", dumped ? dumped : "");
    free(dumped);
    json_decref(value);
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
    else if (is_nested(cell))
        format_nested(text, cell);
    else
        for (size_t i = 0; i < bytes.size; i++) rp_buffer_printf(text, "%02x", bytes.data[i]);
    rp_buffer_printf(text, "%s", "");
    return rp_object_is(cell, MSGPACK_OBJECT_STR) ? width : text->size;
}

typedef struct {
    FILE *out;
    const rp_object *names, *rows;
    size_t column_count, row_count;
    rp_buffer text;
} printer;

/* Tables */

typedef struct {
    size_t width;
    bool has_numbers;
} column;

static void measure_row(printer *p, const rp_object *row, column *columns)
{
    for (size_t i = 0; i < p->column_count; i++) {
        size_t width = format_cell(&p->text, rp_object_at(row, i));
        columns[i].width = RP_MAX(columns[i].width, width);
        columns[i].has_numbers |= is_number(rp_object_at(row, i));
    }
}

static void print_row(printer *p, const rp_object *row, const column *columns)
{
    for (size_t i = 0; i < p->column_count; i++) {
        int padding = (int)(columns[i].width - format_cell(&p->text, rp_object_at(row, i)));
        bool is_last = i + 1 == p->column_count;
        int before = columns[i].has_numbers ? padding : 0;
        fprintf(p->out, "%*s%s%*s%s", before, "", (char *)p->text.data,
                is_last ? 0 : padding - before, "", is_last ? "\n" : "  ");
    }
}

static void print_table(printer *p, bool with_heading)
{
    column *columns = rp_alloc(p->column_count * sizeof *columns);
    measure_row(p, p->names, columns);
    for (size_t i = 0; i < p->row_count; i++) measure_row(p, rp_object_at(p->rows, i), columns);

    if (with_heading) print_row(p, p->names, columns);
    for (size_t i = 0; with_heading && i < p->column_count; i++) {
        for (size_t dash = 0; dash < columns[i].width; dash++) fputc('-', p->out);
        fputs(i + 1 == p->column_count ? "\n" : "  ", p->out);
    }
    for (size_t i = 0; i < p->row_count; i++) print_row(p, rp_object_at(p->rows, i), columns);
    free(columns);
}

static void print_record(printer *p)
{
    size_t widest = 0;
    for (size_t i = 0; i < p->column_count; i++) {
        size_t width = format_cell(&p->text, rp_object_at(p->names, i));
        widest = RP_MAX(widest, width);
    }
    for (size_t i = 0; i < p->column_count; i++) {
        size_t width = format_cell(&p->text, rp_object_at(p->names, i));
        fprintf(p->out, "%s%*s  ", (char *)p->text.data, (int)(widest - width), "");
        format_cell(&p->text, rp_object_at(rp_object_at(p->rows, 0), i));
        fprintf(p->out, "%s\n", (char *)p->text.data);
    }
}

/* CSV */

/* Spreadsheets skip spaces, and some take the full-width signs for the usual ones. */
static bool looks_like_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " ");
    for (size_t i = 0; i < RP_COUNT(signs); i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0) return true;
    return false;
}

/* Where lists are written with semicolons, a spreadsheet begins a cell after each, quoted or not.
 */
static void print_csv_text(FILE *out, const char *text)
{
    bool is_quoted = !*text || strpbrk(text, ",;\"");
    if (is_quoted) fputc('"', out);
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && looks_like_formula(at)) fputc('\'', out);
        if (*at == '"') fputc('"', out);
        fputc(*at, out);
    }
    if (is_quoted) fputc('"', out);
}

static void print_csv_row(printer *p, const rp_object *row)
{
    for (size_t i = 0; i < p->column_count; i++) {
        const rp_object *cell = rp_object_at(row, i);
        format_cell(&p->text, cell);
        if (is_number(cell))
            fputs((char *)p->text.data, p->out);
        else if (!rp_object_is_absent(cell))
            print_csv_text(p->out, (char *)p->text.data);
        fputc(i + 1 == p->column_count ? '\n' : ',', p->out);
    }
}

static void print_csv(printer *p, bool with_heading)
{
    if (with_heading) print_csv_row(p, p->names);
    for (size_t i = 0; i < p->row_count; i++) print_csv_row(p, rp_object_at(p->rows, i));
}

/* JSON */

static json_t *json_of_nested(rp_buffer *text, const rp_object *cell)
{
    bool is_map = rp_object_is(cell, MSGPACK_OBJECT_MAP);
    json_t *all = is_map ? json_object() : json_array();
    for (size_t i = 0; i < rp_object_count(cell); i++)
        json_array_append_new(all, json_of_cell(text, rp_object_at(cell, i)));
    for (size_t i = 0; is_map && i < cell->via.map.size; i++) {
        const msgpack_object_kv *pair = &cell->via.map.ptr[i];
        json_t *value = json_of_cell(text, &pair->val);
        format_cell(text, &pair->key);
        json_object_set_new(all, (char *)text->data, value);
    }
    return all;
}

static json_t *json_of_cell(rp_buffer *text, const rp_object *cell)
{
    if (is_nested(cell)) return json_of_nested(text, cell);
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

/* ASCII, because JSON lets through the control characters above 127 that terminals obey. */
static void print_json_line(FILE *out, json_t *value)
{
    json_dumpf(value, out, JSON_STYLE);
    fputc('\n', out);
    json_decref(value);
}

static void print_json(printer *p, bool as_array)
{
    json_t *all = as_array ? json_array() : NULL;
    for (size_t i = 0; i < p->row_count; i++) {
        json_t *row = json_of_row(&p->text, p->names, rp_object_at(p->rows, i));
        if (all)
            json_array_append_new(all, row);
        else
            print_json_line(p->out, row);
    }
    if (all) print_json_line(p->out, all);
}

static printer printer_of(FILE *out, const rp_object *reply)
{
    printer p = {out, rp_object_get(reply, "columns"), rp_object_get(reply, "rows")};
    p.column_count = rp_object_count(p.names);
    p.row_count = rp_object_count(p.rows);
    return p;
}

void rp_print(FILE *out, const rp_object *reply, rp_format format)
{
    printer p = printer_of(out, reply);
    if (format == RP_FORMAT_JSON) {
        print_json(&p, !is_record(reply));
    } else if (format == RP_FORMAT_CSV) {
        print_csv(&p, true);
    } else if (is_record(reply)) {
        print_record(&p);
    } else {
        print_table(&p, true);
        fprintf(out, "(%zu row%s)\n", p.row_count, p.row_count == 1 ? "" : "s");
    }
    rp_buffer_free(&p.text);
}

void rp_print_stretch(FILE *out, const rp_object *reply, rp_format format, bool is_first)
{
    printer p = printer_of(out, reply);
    if (format == RP_FORMAT_JSON)
        print_json(&p, false);
    else if (format == RP_FORMAT_CSV)
        print_csv(&p, is_first);
    else
        print_table(&p, is_first);
    rp_buffer_free(&p.text);
}
