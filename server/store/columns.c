#include "server/store/columns.h"

#include "base/text.h"

void rp_column_write(rp_buffer *out, sqlite3_stmt *row, int column)
{
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL)
        rp_write_nil(out);
    else if (type == SQLITE_INTEGER)
        rp_write_int(out, sqlite3_column_int64(row, column));
    else if (type == SQLITE_FLOAT)
        rp_write_float(out, sqlite3_column_double(row, column));
    else if (type == SQLITE_TEXT && rp_text_is_valid(rp_column_bytes(row, column)))
        rp_write_string(out, rp_column_bytes(row, column));
    else
        rp_write_binary(out, rp_column_bytes(row, column));
}

void rp_columns_write(rp_map *map, sqlite3_stmt *row)
{
    for (int i = 0; i < sqlite3_column_count(row); i++)
        rp_column_write(rp_map_key(map, sqlite3_column_name(row, i)), row, i);
}
