/* The answer to an admin command: named columns and rows of values. */
#pragma once

#include "proto/write.h"

/* Zeroed, it is empty. Add the columns first, then the cells row by row. */
typedef struct {
    rp_buffer names, cells;
    size_t column_count, cell_count;
    bool is_record;      /* one row, best shown as a list of names and values */
    const char *failure; /* set if the command failed, and the rows are the details */
} rp_table;

void rp_table_column(rp_table *table, const char *name);

/* Returns the buffer, to which the caller writes one value. */
rp_buffer *rp_table_cell(rp_table *table);

/* Makes the table a record, and adds a column with its one cell. */
rp_buffer *rp_table_field(rp_table *table, const char *name);

/* Adds the keys of the reply. */
void rp_table_write(const rp_table *table, rp_map *reply);
void rp_table_free(rp_table *table);
