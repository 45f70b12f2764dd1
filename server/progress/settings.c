#include "server/progress/settings.h"

#include "proto/requests.h"

static rp_bytes encode(const rp_object *value, rp_pool *pool)
{
    rp_buffer encoded = {0};
    rp_object_write(&encoded, value);
    rp_bytes kept = {rp_pool_copy(pool, encoded.data, encoded.size), encoded.size};
    rp_buffer_free(&encoded);
    return kept;
}

bool rp_setting_changes_read(const rp_object *map, rp_pool *pool, rp_setting_changes *changes,
                             rp_refusal *refusal)
{
    size_t count = map->via.map.size;
    rp_setting *settings = rp_pool_alloc(pool, count * sizeof *settings);
    for (size_t i = 0; i < count; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        rp_bytes name = rp_object_bytes(&pair->key);
        if (name.size == 0 || name.size > RP_NAME_BYTES_MAX)
            return RP_REFUSE(refusal, RP_BAD_FIELD, "a setting's name must have 1 to %d bytes",
                             RP_NAME_BYTES_MAX);
        settings[i].name = rp_pool_copy(pool, name.data, name.size);
        if (!rp_object_is_absent(&pair->val)) settings[i].value = encode(&pair->val, pool);
    }
    *changes = (rp_setting_changes){settings, count};
    return true;
}

static bool is_changed(const rp_setting_changes *changes, const char *name)
{
    RP_EACH (const rp_setting, change, changes)
        if (strcmp(change->name, name) == 0) return true;
    return false;
}

static bool check_limits(rp_database *database, int64_t account, const rp_setting_changes *changes,
                         rp_refusal *refusal)
{
    size_t count = 0;
    size_t bytes = 0;
    RP_EACH_ROW (row, database, "SELECT name, value FROM settings WHERE account_id = ?",
                 RP_SQL_INT(account)) {
        if (is_changed(changes, rp_column_text(row, 0))) continue;
        count++;
        bytes += rp_column_bytes(row, 0).size + rp_column_bytes(row, 1).size;
    }
    RP_EACH (const rp_setting, change, changes) {
        if (change->value.size == 0) continue;
        count++;
        bytes += strlen(change->name) + change->value.size;
    }
    if (count > RP_SETTINGS_MAX)
        return RP_REFUSE(refusal, RP_TOO_LARGE,
                         "an account may keep %d settings, and this would make %zu",
                         RP_SETTINGS_MAX, count);
    return bytes <= RP_SETTINGS_BYTES_MAX ||
           RP_REFUSE(refusal, RP_TOO_LARGE,
                     "an account's settings may take %d bytes, and this would make %zu",
                     RP_SETTINGS_BYTES_MAX, bytes);
}

bool rp_settings_change(rp_database *database, int64_t account, const rp_setting_changes *changes,
                        rp_refusal *refusal)
{
    if (!check_limits(database, account, changes, refusal)) return false;
    RP_EACH (const rp_setting, change, changes) {
        if (change->value.size == 0)
            RP_SQL(database, "DELETE FROM settings WHERE account_id = ? AND name = ?",
                   RP_SQL_INT(account), RP_SQL_TEXT(change->name));
        else
            RP_SQL(database,
                   "REPLACE INTO settings (account_id, name, value) "
                   "SELECT id, ?, ? FROM accounts WHERE id = ?",
                   RP_SQL_TEXT(change->name), RP_SQL_BLOB(change->value.data, change->value.size),
                   RP_SQL_INT(account));
    }
    return true;
}

void rp_settings_write(rp_database *database, int64_t account, rp_buffer *out)
{
    rp_map settings = rp_map_begin(out);
    RP_EACH_ROW (row, database, "SELECT name, value FROM settings WHERE account_id = ?",
                 RP_SQL_INT(account))
        rp_buffer_append(rp_map_key(&settings, rp_column_text(row, 0)), rp_column_bytes(row, 1));
    rp_map_end(&settings);
}
