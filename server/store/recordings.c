#include "server/store/recordings.h"

#include "proto/schema.h"

#include <zstd.h>

enum { UNPACKED_BYTES_MAX = 64 << 20, SWEPT_AT_ONCE = 1024 };

/* Frames */

static int32_t archive_head(rp_archive *archive, rp_frame *frame)
{
    rp_archive_int(archive, &frame->ticks, 0, RP_TICK_MAX);
    rp_archive_int(archive, &frame->ms, 0, INT32_MAX);
    return rp_archive_choice(archive, (int32_t)frame->message.size, INT32_MAX);
}

void rp_frame_write(rp_buffer *out, rp_frame frame)
{
    archive_head(&(rp_archive){.out = out}, &frame);
    rp_buffer_append(out, frame.message);
}

bool rp_frame_take(rp_bytes *frames, rp_frame *frame)
{
    rp_archive archive = {.in = *frames};
    *frame = (rp_frame){0};
    size_t size = (size_t)archive_head(&archive, frame);
    if (archive.failed || size > archive.in.size) return false;
    frame->message = rp_bytes_take(&archive.in, size);
    *frames = archive.in;
    return true;
}

/* Compression */

static rp_buffer compress(rp_bytes plain)
{
    rp_buffer packed = {0};
    rp_buffer_extend(&packed, ZSTD_compressBound(plain.size));
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context) abort();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    packed.size = ZSTD_compress2(context, packed.data, packed.size, plain.data, plain.size);
    if (ZSTD_isError(packed.size)) abort(); /* with room for the worst case, only memory can lack */
    ZSTD_freeCCtx(context);
    return packed;
}

static bool expand(rp_bytes packed, rp_buffer *out)
{
    out->size = 0;
    unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.size);
    if (size > UNPACKED_BYTES_MAX) return false;
    if (ZSTD_decompress(rp_buffer_extend(out, size), size, packed.data, packed.size) != size)
        out->size = 0;
    return out->size > 0;
}

/* Writing */

/* A legend goes when the room's stored pack does, whatever hash that has under this release. */
static int64_t find_or_add_legend(rp_database *database, int64_t room, const rp_footage *footage)
{
    rp_buffer schema = {0};
    rp_schema_write(&schema, footage->schema);
    rp_argument hash = RP_SQL_BLOB(footage->pack->public_hash, RP_HASH_BYTES);
    sqlite3_stmt *row = RP_SQL(database,
                               "SELECT id FROM legends WHERE public_hash = ? AND schema = ? "
                               "AND pack = (SELECT pack FROM rooms WHERE id = ?)",
                               hash, RP_SQL_BLOB(schema.data, schema.size), RP_SQL_INT(room));
    if (!row) {
        rp_buffer packed = compress(rp_buffer_bytes(&footage->pack->public_part));
        row = RP_SQL(database,
                     "INSERT INTO legends (pack, public_hash, schema, public_part) "
                     "SELECT pack, ?, ?, ? FROM rooms WHERE id = ? RETURNING id",
                     hash, RP_SQL_BLOB(schema.data, schema.size),
                     RP_SQL_BLOB(packed.data, packed.size), RP_SQL_INT(room));
        rp_buffer_free(&packed);
    }
    rp_buffer_free(&schema);
    return row ? sqlite3_column_int64(row, 0) : 0;
}

static void add_chapter(rp_database *database, int64_t room, int64_t legend,
                        const rp_footage *whole)
{
    rp_buffer packed = compress(whole->frames);
    RP_SQL(database,
           "INSERT INTO chapters (room_id, legend, first_tick, last_tick, starts_at_ms, "
           "ends_at_ms, written_at, frames) SELECT ?1, ?2, ?3, ?4, ms, ms + ?5, strftime('%s'), ?6 "
           "FROM (SELECT coalesce((SELECT ends_at_ms FROM chapters WHERE room_id = ?1 "
           "ORDER BY first_tick DESC, id DESC LIMIT 1), 0) AS ms)",
           RP_SQL_INT(room), RP_SQL_INT(legend), RP_SQL_INT(whole->first_tick),
           RP_SQL_INT(whole->last_tick), RP_SQL_INT(whole->ms),
           RP_SQL_BLOB(packed.data, packed.size));
    rp_buffer_free(&packed);
}

void rp_recording_add(rp_database *database, int64_t room, int64_t page, const rp_footage *footage)
{
    if (footage->frames.size == 0) return;
    int64_t legend = footage->begins_chapter ? find_or_add_legend(database, room, footage) : 0;
    if (footage->ends_chapter)
        add_chapter(database, room, legend, footage);
    else
        RP_SQL(
            database,
            "INSERT INTO loose_frames (room_id, page, legend, first_tick, last_tick, ms, frames) "
            "VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?)",
            RP_SQL_INT(room), RP_SQL_INT(page), RP_SQL_INT(legend), RP_SQL_INT(footage->first_tick),
            RP_SQL_INT(footage->last_tick), RP_SQL_INT(footage->ms),
            RP_SQL_BLOB(footage->frames.data, footage->frames.size));
}

void rp_recording_forget(rp_database *database, int64_t room)
{
    RP_SQL(database, "DELETE FROM chapters WHERE room_id = ?", RP_SQL_INT(room));
}

/* Loose frames */

#define IS_IN_NO_CHAPTER                                                                           \
    "(EXISTS (SELECT 1 FROM rooms WHERE rooms.id = loose.room_id AND state = 'live') AND page > "  \
    "coalesce((SELECT c.page FROM checkpoints AS c WHERE c.room_id = loose.room_id), 0))"

void rp_loose_frames_recover(rp_database *database)
{
    if (!RP_SQL(database, "SELECT 1 FROM loose_frames", {0})) return;
    rp_buffer frames = {0};
    sqlite3_stmt *row = RP_SQL(
        database,
        "SELECT room_id, legend, first_tick, last_tick, ms, frames FROM loose_frames AS loose "
        "WHERE " IS_IN_NO_CHAPTER " ORDER BY room_id, page",
        {0});
    while (row) {
        int64_t room = sqlite3_column_int64(row, 0);
        int64_t legend = sqlite3_column_int64(row, 1);
        rp_footage whole = {.first_tick = sqlite3_column_int(row, 2)};
        for (frames.size = 0; row && sqlite3_column_int64(row, 0) == room;
             row = rp_database_next(database, row)) {
            whole.last_tick = sqlite3_column_int(row, 3);
            whole.ms = sqlite3_column_int64(row, 4);
            rp_buffer_append(&frames, rp_column_bytes(row, 5));
        }
        whole.frames = rp_buffer_bytes(&frames);
        add_chapter(database, room, legend, &whole);
    }
    rp_buffer_free(&frames);
    RP_SQL(database, "DELETE FROM loose_frames", {0});
}

int64_t rp_loose_frames_sweep(rp_database *database, int64_t after)
{
    sqlite3_stmt *row = RP_SQL(database,
                               "SELECT max(id), count(*) FROM (SELECT id FROM loose_frames WHERE "
                               "id > ? ORDER BY id LIMIT ?)",
                               RP_SQL_INT(after), RP_SQL_INT(SWEPT_AT_ONCE));
    int count = row ? sqlite3_column_int(row, 1) : 0;
    if (count == 0) return 0;
    int64_t last = sqlite3_column_int64(row, 0);
    RP_SQL(database,
           "DELETE FROM loose_frames AS loose WHERE id > ? AND id <= ? AND NOT " IS_IN_NO_CHAPTER,
           RP_SQL_INT(after), RP_SQL_INT(last));
    return count == SWEPT_AT_ONCE ? last : 0;
}

/* Reading */

bool rp_recording_measure(rp_database *database, int64_t room, rp_recording_span *span)
{
    sqlite3_stmt *row = RP_SQL(database,
                               "SELECT first_tick, last_tick, ends_at_ms - starts_at_ms, id FROM "
                               "(SELECT first_tick, starts_at_ms FROM chapters WHERE room_id = ?1 "
                               "ORDER BY first_tick, id LIMIT 1), "
                               "(SELECT last_tick, ends_at_ms, id FROM chapters WHERE room_id = ?1 "
                               "ORDER BY first_tick DESC, id DESC LIMIT 1)",
                               RP_SQL_INT(room));
    if (row)
        *span = (rp_recording_span){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                                    sqlite3_column_int64(row, 2), sqlite3_column_int64(row, 3)};
    return row != NULL;
}

#define SELECT_CHAPTER "SELECT id, legend, first_tick, frames FROM chapters WHERE room_id = ? "

static bool read_chapter(sqlite3_stmt *row, rp_chapter *chapter)
{
    if (!row) return false;
    chapter->id = sqlite3_column_int64(row, 0);
    chapter->legend = sqlite3_column_int64(row, 1);
    chapter->first_tick = sqlite3_column_int(row, 2);
    expand(rp_column_bytes(row, 3), &chapter->frames);
    return true;
}

bool rp_chapter_read_at(rp_database *database, int64_t room, int32_t tick, rp_chapter *chapter)
{
    return read_chapter(RP_SQL(database,
                               SELECT_CHAPTER
                               "AND first_tick <= ? ORDER BY first_tick DESC, id DESC LIMIT 1",
                               RP_SQL_INT(room), RP_SQL_INT(tick)),
                        chapter);
}

bool rp_chapter_read_next(rp_database *database, int64_t room, rp_chapter *chapter)
{
    return read_chapter(
        RP_SQL(database,
               SELECT_CHAPTER "AND (first_tick, id) > (?, ?) ORDER BY first_tick, id LIMIT 1",
               RP_SQL_INT(room), RP_SQL_INT(chapter->first_tick), RP_SQL_INT(chapter->id)),
        chapter);
}

bool rp_legend_read(rp_database *database, int64_t id, rp_legend *legend)
{
    sqlite3_stmt *row =
        RP_SQL(database, "SELECT public_hash, schema FROM legends WHERE id = ?", RP_SQL_INT(id));
    if (!row || rp_column_bytes(row, 0).size != RP_HASH_BYTES) return false;
    legend->id = id;
    memcpy(legend->public_hash, rp_column_bytes(row, 0).data, RP_HASH_BYTES);
    legend->schema.size = 0;
    rp_buffer_append(&legend->schema, rp_column_bytes(row, 1));
    return true;
}

bool rp_legend_read_pack(rp_database *database, rp_bytes public_hash, rp_buffer *out)
{
    sqlite3_stmt *row = RP_SQL(database, "SELECT public_part FROM legends WHERE public_hash = ?",
                               RP_SQL_BLOB(public_hash.data, public_hash.size));
    return row && expand(rp_column_bytes(row, 0), out);
}
