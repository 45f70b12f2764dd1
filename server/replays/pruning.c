#include "server/replays/pruning.h"

enum {
    /* Turns wait for the same thread, so a step has an allowance, counted in journal pages. */
    STEP_ALLOWANCE = 512,
    CHAPTER_COST = 8,
    ROOM_COST = 4,
    TRIM_SECONDS = 60,
    BEING_DELETED = 0, /* as `kept_since`, so that the next step goes on with it */

    /* Free pages are used again, so up to an eighth of the file is left as such. */
    SPARE_SHARE = 8,
    SPARE_PAGES_MIN = 32,
};

typedef struct {
    int64_t pages, free_pages, page_bytes;
} file_size;

static file_size measure(rp_database *database)
{
    sqlite3_stmt *row = RP_SQL(
        database, "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size", {0});
    if (!row) return (file_size){0};
    file_size size = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                      sqlite3_column_int64(row, 2)};
    sqlite3_reset(row);
    return size;
}

static bool is_too_large(rp_database *database, rp_retention_limits limits)
{
    file_size size = measure(database);
    return (size.pages - size.free_pages) * size.page_bytes >
           limits.bytes - limits.bytes / SPARE_SHARE;
}

typedef struct {
    rp_database *database;
    int64_t now;
    int64_t allowance;
} pruning;

/* From the front, so that what is left has no gap. */
static void delete_beginning(pruning *step, int64_t room, int64_t before, int64_t last_page)
{
    rp_database *database = step->database;
    RP_SQL(database,
           "DELETE FROM journals WHERE rowid IN (SELECT id FROM (SELECT rowid AS id, written_at "
           "FROM journals WHERE room_id = ? AND page <= ? ORDER BY page LIMIT ?) "
           "WHERE written_at < ?)",
           RP_SQL_INT(room), RP_SQL_INT(last_page), RP_SQL_INT(step->allowance),
           RP_SQL_INT(before));
    int64_t pages = sqlite3_changes64(database->handle);
    if (pages > 0)
        RP_SQL(database, "UPDATE rooms SET is_trimmed = 1 WHERE id = ?", RP_SQL_INT(room));

    RP_SQL(database,
           "DELETE FROM chapters WHERE id IN (SELECT id FROM (SELECT id, written_at FROM chapters "
           "WHERE room_id = ? ORDER BY first_tick, id LIMIT ?) WHERE written_at < ?)",
           RP_SQL_INT(room), RP_SQL_INT(step->allowance / CHAPTER_COST + 1), RP_SQL_INT(before));
    step->allowance -= ROOM_COST + pages + CHAPTER_COST * sqlite3_changes64(database->handle);
}

static void delete_finished(pruning *step, int64_t room)
{
    delete_beginning(step, room, INT64_MAX, INT64_MAX);
    RP_SQL(step->database,
           "DELETE FROM rooms WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM journals WHERE room_id = "
           "?1) "
           "AND NOT EXISTS (SELECT 1 FROM chapters WHERE room_id = ?1)",
           RP_SQL_INT(room));
    RP_SQL(step->database, "UPDATE rooms SET summary = NULL, kept_since = ? WHERE id = ?",
           RP_SQL_INT(BEING_DELETED), RP_SQL_INT(room));
}

/* It then takes its place by the oldest thing that it could lose, or goes to the back. */
static void trim_live(pruning *step, int64_t room, int64_t kept_since)
{
    sqlite3_stmt *checkpoint =
        RP_SQL(step->database, "SELECT page FROM checkpoints WHERE room_id = ?", RP_SQL_INT(room));
    int64_t last_page = checkpoint ? sqlite3_column_int64(checkpoint, 0) : 0;
    delete_beginning(step, room, kept_since + TRIM_SECONDS, last_page);
    RP_SQL(step->database,
           "UPDATE rooms SET kept_since = min("
           "coalesce((SELECT written_at FROM journals WHERE room_id = ?1 AND page <= ?2 "
           "ORDER BY page LIMIT 1), ?3), "
           "coalesce((SELECT written_at FROM chapters WHERE room_id = ?1 "
           "ORDER BY first_tick, id LIMIT 1), ?3)) WHERE id = ?1",
           RP_SQL_INT(room), RP_SQL_INT(last_page), RP_SQL_INT(step->now));
}

static bool prune_oldest(pruning *step, rp_retention_limits limits)
{
    sqlite3_stmt *oldest = RP_SQL(step->database,
                                  "SELECT id, kept_since, state = 'over' FROM rooms "
                                  "WHERE kept_since <= ? ORDER BY kept_since LIMIT 1",
                                  RP_SQL_INT(step->now - RP_KEPT_SECONDS_MIN));
    if (!oldest) return false;
    int64_t room = sqlite3_column_int64(oldest, 0);
    int64_t kept_since = sqlite3_column_int64(oldest, 1);
    bool is_over = sqlite3_column_int(oldest, 2);
    bool is_due = kept_since == BEING_DELETED || step->now - kept_since >= limits.seconds;
    if (!is_due && !is_too_large(step->database, limits)) return false;
    if (is_over)
        delete_finished(step, room);
    else
        trim_live(step, room, kept_since);
    return true;
}

static bool give_back_space(rp_database *database)
{
    file_size size = measure(database);
    if (size.free_pages <= RP_MAX(size.pages / SPARE_SHARE, SPARE_PAGES_MIN)) return false;
    RP_EACH_ROW (page, database, "PRAGMA incremental_vacuum(128)", {0}) continue;
    return measure(database).pages < size.pages;
}

bool rp_prune(rp_database *database, rp_retention_limits limits, int64_t now)
{
    pruning step = {database, now, STEP_ALLOWANCE};
    while (step.allowance > 0 && prune_oldest(&step, limits)) continue;
    return step.allowance < STEP_ALLOWANCE || give_back_space(database);
}
