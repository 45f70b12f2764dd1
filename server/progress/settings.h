/* A few named values that each account keeps for its clients. The server never looks inside. */
#pragma once

#include "proto/read.h"
#include "proto/write.h"
#include "server/store/database.h"

enum { RP_SETTINGS_MAX = 64, RP_SETTINGS_BYTES_MAX = 8192 };

typedef struct {
    const char *name;
    rp_bytes value; /* MessagePack; none, to remove the setting */
} rp_setting;

typedef RP_SLICE(rp_setting) rp_setting_changes;

/* Copies a client's map, in which nil removes a setting, into `pool`. */
bool rp_setting_changes_read(const rp_object *map, rp_pool *pool, rp_setting_changes *changes,
                             rp_refusal *refusal);

/* Makes all the changes or, if that would pass a limit, none. */
bool rp_settings_change(rp_database *database, int64_t account, const rp_setting_changes *changes,
                        rp_refusal *refusal);

/* As a map. */
void rp_settings_write(rp_database *database, int64_t account, rp_buffer *out);
