#include "server/admin/table.h"

#include "base/text.h"

void rp_table_column(rp_table *table, const char *name)
{
    rp_bytes text = rp_bytes_of_text(name);
    rp_write_string(&table->names, rp_bytes_take(&text, rp_text_valid_size(text)));
    table->column_count++;
}

void rp_table_columns(rp_table *table, const char *const *names)
{
    for (; *names; names++) rp_table_column(table, *names);
}

static void begin_row(rp_table *table)
{
    const rp_table_mark here = {rp_table_rows(table), table->cells.size};
    size_t pages = table->pages.count;
    if (pages == 0 || here.offset - table->pages.items[pages - 1].offset >= RP_TABLE_PAGE_BYTES)
        *RP_LIST_ADD(&table->pages) = here;
    rp_write_array(&table->cells, table->column_count);
}

rp_buffer *rp_table_cell(rp_table *table)
{
    if (table->cell_count % table->column_count == 0) begin_row(table);
    table->cell_count++;
    return &table->cells;
}

rp_buffer *rp_table_field(rp_table *table, const char *name)
{
    table->is_record = true;
    table->cell_count++;
    rp_table_column(table, name);
    return &table->cells;
}

bool rp_table_write(const rp_table *table, size_t page, rp_map *reply)
{
    bool has_more = page + 1 < table->pages.count;
    rp_table_mark from = page ? table->pages.items[page] : (rp_table_mark){0};
    rp_table_mark to = has_more ? table->pages.items[page + 1]
                                : (rp_table_mark){rp_table_rows(table), table->cells.size};
    if (table->failure) rp_map_text(reply, "failure", table->failure);
    if (table->next) rp_map_int(reply, "next", table->next);
    if (has_more) rp_map_bool(reply, "more", true);
    rp_map_bool(reply, "record", table->is_record);
    rp_buffer *out = rp_map_key(reply, "columns");
    rp_write_array(out, table->column_count);
    rp_buffer_append(out, rp_buffer_bytes(&table->names));
    rp_write_array(rp_map_key(reply, "rows"), to.row - from.row);
    /* A record that was made field by field had no count to begin with. */
    if (table->is_record && table->pages.count == 0) rp_write_array(out, table->column_count);
    if (to.offset > from.offset)
        rp_buffer_append(out, (rp_bytes){table->cells.data + from.offset, to.offset - from.offset});
    return has_more;
}

void rp_table_free(rp_table *table)
{
    rp_buffer_free(&table->names);
    rp_buffer_free(&table->cells);
    free(table->pages.items);
    *table = (rp_table){0};
}

/* The cells, the names, the marks, and last this. Both ends are the same program. */
typedef struct {
    size_t names_size, page_count, column_count, cell_count;
} trailer;

rp_buffer rp_table_pack(rp_table *table)
{
    trailer end = {table->names.size, table->pages.count, table->column_count, table->cell_count};
    rp_buffer packed = table->cells;
    rp_buffer_append(&packed, rp_buffer_bytes(&table->names));
    rp_buffer_append(&packed, (rp_bytes){(const uint8_t *)table->pages.items,
                                         end.page_count * sizeof(rp_table_mark)});
    rp_buffer_append(&packed, (rp_bytes){(const uint8_t *)&end, sizeof end});
    table->cells = (rp_buffer){0};
    rp_table_free(table);
    return packed;
}

static void take_from_end(rp_buffer *buffer, void *into, size_t size)
{
    buffer->size -= size;
    if (size) memcpy(into, buffer->data + buffer->size, size);
}

rp_table rp_table_unpack(rp_buffer *packed)
{
    trailer end;
    take_from_end(packed, &end, sizeof end);
    rp_table table = {.column_count = end.column_count, .cell_count = end.cell_count};
    RP_LIST_RESERVE(&table.pages, end.page_count);
    table.pages.count = end.page_count;
    take_from_end(packed, table.pages.items, end.page_count * sizeof(rp_table_mark));
    take_from_end(packed, rp_buffer_extend(&table.names, end.names_size), end.names_size);
    table.cells = *packed;
    *packed = (rp_buffer){0};
    return table;
}
