/* All that riposte.db holds about an account: its own row, and its rows in every table that has an
 * `account_id` column. The tables are found in the schema, so a new one cannot be forgotten. These
 * run on the store's thread. */
#pragma once

#include "server/store/database.h"

enum { RP_EXPORT_ROWS_MAX = 1000, RP_EXPORT_BYTES = 256 * 1024 };

/* Writes one page, as a map from the names of tables to arrays of rows, leaving out the first
 * `after` rows. Returns where the next page begins, or 0 if this was the last. */
int64_t rp_records_export(rp_database *database, int64_t account, int64_t after, rp_buffer *out);

/* No account will get an id as high, and those below 0 are the AI's. */
#define RP_FIRST_STAND_IN (INT64_C(1) << 52)

/* The account's part in finished matches stays, under ids that lead nowhere. */
void rp_records_erase(rp_database *database, int64_t account);
