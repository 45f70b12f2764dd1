#include "server/admin/table.h"

#include "base/text.h"

void rp_table_column(rp_table *table, const char *name)
{
    rp_bytes text = rp_bytes_of_text(name);
    rp_write_string(&table->names, rp_bytes_take(&text, rp_text_valid_size(text)));
    table->column_count++;
}

rp_buffer *rp_table_cell(rp_table *table)
{
    if (table->cell_count++ % table->column_count == 0)
        rp_write_array(&table->cells, table->column_count);
    return &table->cells;
}

rp_buffer *rp_table_field(rp_table *table, const char *name)
{
    table->is_record = true;
    table->cell_count++;
    rp_table_column(table, name);
    return &table->cells;
}

void rp_table_write(const rp_table *table, rp_map *reply)
{
    if (table->failure) rp_map_text(reply, "failure", table->failure);
    rp_buffer *out = rp_map_key(reply, "columns");
    rp_write_array(out, table->column_count);
    rp_buffer_append(out, rp_buffer_bytes(&table->names));
    rp_write_array(rp_map_key(reply, "rows"),
                   table->column_count ? table->cell_count / table->column_count : 0);
    if (table->is_record) rp_write_array(out, table->column_count);
    rp_buffer_append(out, rp_buffer_bytes(&table->cells));
    rp_map_bool(reply, "record", table->is_record);
}

void rp_table_free(rp_table *table)
{
    rp_buffer_free(&table->names);
    rp_buffer_free(&table->cells);
}
