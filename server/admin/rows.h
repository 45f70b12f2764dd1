/* This process's rows of the live tables, a page at a time so that no tick waits for them. */
#pragma once

#include "server/admin/admin.h"

typedef enum {
    RP_LIVE_NODES,
    RP_LIVE_ROOMS,
    RP_LIVE_PLAYERS,
    RP_LIVE_SESSIONS,
    RP_LIVE_ENTITIES,
    RP_LIVE_TABLES
} rp_live_table;

extern const char *const rp_live_table_names[RP_LIVE_TABLES];

typedef struct {
    rp_live_table table;
    int64_t after; /* the cursor that the page before gave, or 0 */
    int64_t room;  /* the only one wanted, or 0 */
    bool shows_addresses;
} rp_page_request;

/* Writes an array of maps. Returns the cursor of the next page, or 0 if this was the last. */
int64_t rp_rows_write(const rp_admin *admin, const rp_page_request *request, rp_buffer *out);

/* The answer has that array as the binary `rows`, and the cursor as `next`. */
rp_map rp_rows_order_begin(rp_buffer *out, const rp_page_request *request);
rp_clerk rp_clerk_rows;

/* Enough of it to tell packs apart. */
void rp_row_add_pack_hash(rp_map *row, const rp_pack *pack);
