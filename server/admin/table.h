/* The answer to an admin command: named columns and rows of values. A long one goes out in pages,
 * since sealing megabytes at once would hold up a tick. */
#pragma once

#include "base/list.h"
#include "proto/write.h"

enum { RP_TABLE_PAGE_BYTES = 128 * 1024 };

/* Where a page begins. */
typedef struct {
    size_t row, offset;
} rp_table_mark;

/* Zeroed, it is empty. Add the columns first, then the cells row by row. */
typedef struct {
    rp_buffer names, cells;
    size_t column_count, cell_count;
    RP_LIST(rp_table_mark) pages;
    bool is_record;      /* one row, best shown as a list of names and values */
    const char *failure; /* set if the command failed, and the rows are the details */
    int64_t next;        /* a cursor to ask again with, or 0 */
} rp_table;

void rp_table_column(rp_table *table, const char *name);
#define RP_TABLE_COLUMNS(table, ...)                                                               \
    rp_table_columns(table, (const char *const[]){__VA_ARGS__, NULL})
void rp_table_columns(rp_table *table, const char *const *names);

/* Returns the buffer, to which the caller writes one value. */
rp_buffer *rp_table_cell(rp_table *table);

/* Makes the table a record, and adds a column with its one cell. */
rp_buffer *rp_table_field(rp_table *table, const char *name);

static inline size_t rp_table_rows(const rp_table *table)
{
    return table->column_count ? table->cell_count / table->column_count : 0;
}

/* Adds the keys of a reply with that page. Returns whether there is a later one. */
bool rp_table_write(const rp_table *table, size_t page, rp_map *reply);
void rp_table_free(rp_table *table);

/* For crossing from a worker to its server. Each takes over the other's memory, and copies no cell.
 */
rp_buffer rp_table_pack(rp_table *table);
rp_table rp_table_unpack(rp_buffer *packed);
