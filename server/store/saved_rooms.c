#include "server/store/saved_rooms.h"

#include <sodium.h>

static const char *const state_names[] = {"live", "suspended", "over"};

rp_bytes rp_saved_room_keep(rp_saved_room *room, rp_bytes bytes)
{
    if (bytes.size == 0) return (rp_bytes){0};
    return (rp_bytes){rp_pool_copy(&room->pool, bytes.data, bytes.size), bytes.size};
}

void rp_saved_room_free(rp_saved_room *room)
{
    free(room->pages.items);
    rp_pool_free(&room->pool);
    *room = (rp_saved_room){0};
}

/* SQLite does not notice a changed byte within a blob, and the rules trust what they are given. */
static int64_t checksum_of(rp_bytes bytes)
{
    static const uint8_t no_key[crypto_shorthash_KEYBYTES];
    uint8_t digest[crypto_shorthash_BYTES];
    crypto_shorthash(digest, bytes.size ? bytes.data : no_key, bytes.size, no_key);
    int64_t checksum = 0;
    for (size_t i = 0; i < sizeof checksum - 1; i++) checksum = checksum << 8 | digest[i];
    return checksum;
}

static rp_argument blob_or_null(rp_bytes bytes)
{
    return bytes.size ? RP_SQL_BLOB(bytes.data, bytes.size) : RP_SQL_NULL;
}

/* A match that is over has no use for its players' names. */
static void write_standing(rp_database *database, const rp_saved_room *room)
{
    RP_SQL(database,
           "INSERT INTO rooms (id, pack, mode, rules, state, changed_at, roll, owner, summary, "
           "result, is_pending, kept_since) VALUES (?, ?, ?, ?, ?, strftime('%s'), ?, "
           "nullif(?, 0), ?, ?, ?, iif(?5 = 'live', strftime('%s'), NULL)) "
           "ON CONFLICT DO UPDATE SET state = excluded.state, changed_at = excluded.changed_at, "
           "roll = excluded.roll, owner = excluded.owner, summary = excluded.summary, "
           "result = excluded.result, is_pending = excluded.is_pending, "
           "kept_since = iif(state = excluded.state, kept_since, excluded.kept_since)",
           RP_SQL_INT(room->id), RP_SQL_BLOB(room->pack, sizeof room->pack),
           RP_SQL_TEXT(room->mode), RP_SQL_TEXT(room->rules), RP_SQL_TEXT(state_names[room->state]),
           room->state == RP_SAVED_OVER ? RP_SQL_NULL : blob_or_null(room->roll),
           RP_SQL_INT(room->owner), blob_or_null(room->summary), blob_or_null(room->result),
           RP_SQL_INT(room->result.size > 0));
}

static void forget_checkpoint(rp_database *database, int64_t id)
{
    RP_SQL(database, "DELETE FROM checkpoints WHERE room_id = ?", RP_SQL_INT(id));
}

static void forget(rp_database *database, int64_t id)
{
    rp_recording_forget(database, id);
    forget_checkpoint(database, id);
    RP_SQL(database, "DELETE FROM journals WHERE room_id = ?", RP_SQL_INT(id));
    RP_SQL(database, "DELETE FROM rooms WHERE id = ?", RP_SQL_INT(id));
}

static bool is_worth_keeping(rp_database *database, const rp_saved_room *room)
{
    if (room->state == RP_SAVED_OVER) return room->result.size > 0;
    return !room->owner || !rp_saved_rooms_is_erased(database, room->owner);
}

void rp_saved_room_write(rp_database *database, const rp_saved_room *room)
{
    if (room->pack_sources.size)
        RP_SQL(database, "INSERT OR IGNORE INTO packs (hash, sources) VALUES (?, ?)",
               RP_SQL_BLOB(room->pack, sizeof room->pack), blob_or_null(room->pack_sources));
    if (!is_worth_keeping(database, room)) {
        forget(database, room->id);
        return;
    }
    if (room->roll.size || room->state == RP_SAVED_OVER) write_standing(database, room);
    if (room->is_trimmed)
        RP_SQL(database, "UPDATE rooms SET is_trimmed = 1 WHERE id = ? AND NOT is_trimmed",
               RP_SQL_INT(room->id));
    rp_recording_add(database, room->id, room->last_page, &room->footage);
    RP_EACH (const rp_journal_page, page, &room->pages)
        RP_SQL(database,
               "INSERT OR REPLACE INTO journals (room_id, page, mode_version, written_at, "
               "checksum, entries) VALUES (?, ?, ?, strftime('%s'), ?, ?)",
               RP_SQL_INT(room->id), RP_SQL_INT(page->number), RP_SQL_INT(page->mode_version),
               RP_SQL_INT(checksum_of(page->entries)), blob_or_null(page->entries));
    if (room->checkpoint.size)
        RP_SQL(database,
               "INSERT INTO checkpoints (room_id, page, checksum, state) VALUES (?, ?, ?, ?) "
               "ON CONFLICT DO UPDATE SET page = excluded.page, checksum = excluded.checksum, "
               "state = excluded.state",
               RP_SQL_INT(room->id), RP_SQL_INT(room->last_page),
               RP_SQL_INT(checksum_of(room->checkpoint)), blob_or_null(room->checkpoint));
    if (room->state == RP_SAVED_OVER) forget_checkpoint(database, room->id);
}

static rp_bytes keep_column(rp_saved_room *room, sqlite3_stmt *row, int column)
{
    return rp_saved_room_keep(room, rp_column_bytes(row, column));
}

static const char *keep_text(rp_saved_room *room, sqlite3_stmt *row, int column)
{
    const char *text = rp_column_text(row, column);
    return rp_pool_copy(&room->pool, text, strlen(text));
}

/* The column after the blob has its checksum. */
static rp_bytes keep_checked(rp_saved_room *room, sqlite3_stmt *row, int column)
{
    rp_bytes bytes = keep_column(room, row, column);
    room->is_damaged |= checksum_of(bytes) != sqlite3_column_int64(row, column + 1);
    return bytes;
}

static void read_checkpoint(rp_database *database, rp_saved_room *room)
{
    sqlite3_stmt *row =
        RP_SQL(database, "SELECT page, state, checksum FROM checkpoints WHERE room_id = ?",
               RP_SQL_INT(room->id));
    if (!row) return;
    room->last_page = sqlite3_column_int64(row, 0);
    room->checkpoint = keep_checked(room, row, 1);
}

void rp_saved_room_read_pages(rp_database *database, rp_saved_room *room, int64_t count_max)
{
    RP_EACH_ROW (row, database,
                 "SELECT page, mode_version, entries, checksum FROM journals "
                 "WHERE room_id = ? AND page > ? ORDER BY page LIMIT ?",
                 RP_SQL_INT(room->id), RP_SQL_INT(room->last_page), RP_SQL_INT(count_max)) {
        int64_t number = sqlite3_column_int64(row, 0);
        room->is_damaged |= number != room->last_page + 1;
        room->last_page = number;
        *RP_LIST_ADD(&room->pages) =
            (rp_journal_page){number, sqlite3_column_int(row, 1), keep_checked(room, row, 2)};
    }
}

bool rp_saved_room_read(rp_database *database, int64_t id, rp_saved_room *room)
{
    sqlite3_stmt *row =
        RP_SQL(database,
               "SELECT pack, mode, rules, state, roll, owner, result, summary, is_trimmed "
               "FROM rooms WHERE id = ?",
               RP_SQL_INT(id));
    if (!row) return false;
    room->id = id;
    rp_bytes pack = rp_column_bytes(row, 0);
    if (pack.size == sizeof room->pack) memcpy(room->pack, pack.data, pack.size);
    room->mode = keep_text(room, row, 1);
    room->rules = keep_text(room, row, 2);
    while (room->state < RP_SAVED_OVER &&
           strcmp(state_names[room->state], rp_column_text(row, 3)) != 0)
        room->state++;
    room->roll = keep_column(room, row, 4);
    room->owner = sqlite3_column_int64(row, 5);
    room->result = keep_column(room, row, 6);
    room->summary = keep_column(room, row, 7);
    room->is_trimmed = sqlite3_column_int(row, 8);
    read_checkpoint(database, room);
    return true;
}

void rp_saved_room_read_pack(rp_database *database, rp_saved_room *room)
{
    sqlite3_stmt *row = RP_SQL(database, "SELECT sources FROM packs WHERE hash = ?",
                               RP_SQL_BLOB(room->pack, sizeof room->pack));
    if (row) room->pack_sources = keep_column(room, row, 0);
}

void rp_saved_rooms_list_unsettled(rp_database *database, rp_room_ids *ids)
{
    RP_EACH_ROW (row, database,
                 "SELECT id FROM rooms WHERE state = 'live' "
                 "UNION ALL SELECT id FROM rooms WHERE is_pending",
                 {0})
        *RP_LIST_ADD(ids) = sqlite3_column_int64(row, 0);
}

void rp_saved_room_settle(rp_database *database, int64_t id)
{
    RP_SQL(database, "UPDATE rooms SET is_pending = 0, kept_since = changed_at WHERE id = ?",
           RP_SQL_INT(id));
}

size_t rp_saved_rooms_summarise(rp_database *database, int64_t owner, rp_buffer *summaries)
{
    size_t count = 0;
    RP_EACH_ROW (row, database,
                 "SELECT summary FROM rooms WHERE owner = ? ORDER BY changed_at DESC, id DESC",
                 RP_SQL_INT(owner)) {
        rp_buffer_append(summaries, rp_column_bytes(row, 0));
        count++;
    }
    return count;
}

int64_t rp_saved_rooms_find_excess(rp_database *database, int64_t owner)
{
    sqlite3_stmt *row =
        RP_SQL(database,
               "SELECT id FROM rooms WHERE owner = ? ORDER BY changed_at DESC, id DESC LIMIT ?, 1",
               RP_SQL_INT(owner), RP_SQL_INT(RP_SUSPENDED_PER_ACCOUNT_MAX));
    return row ? sqlite3_column_int64(row, 0) : 0;
}

void rp_saved_rooms_erase_account(rp_database *database, int64_t account)
{
    RP_SQL(database, "INSERT OR IGNORE INTO erased_accounts (id) VALUES (?)", RP_SQL_INT(account));
    sqlite3_stmt *row;
    while ((row = RP_SQL(database, "SELECT id FROM rooms WHERE owner = ?", RP_SQL_INT(account))))
        forget(database, sqlite3_column_int64(row, 0));
}

bool rp_saved_rooms_is_erased(rp_database *database, int64_t account)
{
    return RP_SQL(database, "SELECT 1 FROM erased_accounts WHERE id = ?", RP_SQL_INT(account));
}

void rp_saved_rooms_drop_unused_packs(rp_database *database)
{
    RP_SQL(database, "DELETE FROM packs WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE pack = hash)",
           {0});
    RP_SQL(database, "DELETE FROM legends WHERE pack NOT IN (SELECT hash FROM packs)", {0});
}
