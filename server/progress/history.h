/* Finished matches, as clients are shown them. */
#pragma once

#include "proto/refusal.h"
#include "proto/write.h"
#include "server/store/database.h"

typedef struct {
    int64_t account;
    int64_t before; /* one of its matches, or 0 to begin with the latest */
    size_t limit;
} rp_history_page;

/* Adds `matches`, the latest first, and `more`. */
bool rp_history_write(rp_database *database, rp_history_page page, rp_map *reply,
                      rp_refusal *refusal);

/* Adds `match`. The asker is among its players, if they played, however many it had. */
bool rp_history_write_match(rp_database *database, int64_t match, int64_t asker, rp_map *reply,
                            rp_refusal *refusal);
