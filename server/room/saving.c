#include "server/room/saving.h"

#include "base/log.h"
#include "server/room/monitor.h"
#include "server/room/recorder.h"
#include "server/room/restoring.h"
#include "server/room/roll.h"
#include "server/store/matches.h"

#include <inttypes.h>
#include <time.h>

enum { UNSAVED_BYTES_MAX = 512 * 1024 };

/* Delivering a result */

typedef struct {
    rp_job job;
    rp_rooms *rooms;
    int64_t id;
} delivery;

static void settle(rp_job *job, rp_databases *databases)
{
    rp_saved_room_settle(&databases->rooms, ((delivery *)job)->id);
}

static void end_delivery(rp_job *job, bool is_stored)
{
    (void)is_stored;
    free(job);
}

/* If the note is never made, the next start applies the result again, which changes nothing. */
static void on_applied(void *context, bool is_stored)
{
    delivery *d = context;
    rp_rooms *rooms = d->rooms;
    if (!is_stored || !rooms->saves || !rp_store_submit(rooms->saves, &d->job)) free(d);
}

void rp_rooms_deliver_result(rp_rooms *rooms, int64_t id, rp_pack *pack, rp_bytes result)
{
    delivery *d = rp_alloc(sizeof *d);
    *d = (delivery){{.run = settle, .done = end_delivery}, rooms, id};
    rooms->results.deliver(rooms->results.context, pack, result, on_applied, d);
}

/* Saving */

typedef struct {
    rp_job job;
    rp_rooms *rooms;
    rp_room *room; /* or NULL */
    rp_saved_room saved;
    int64_t excess; /* the owner's suspended match that has to make way */
} save_job;

static void write_room(rp_job *job, rp_databases *databases)
{
    save_job *save = (save_job *)job;
    rp_saved_room_write(&databases->rooms, &save->saved);
    if (save->saved.owner)
        save->excess = rp_saved_rooms_find_excess(&databases->rooms, save->saved.owner);
}

static void abandon(void *context, const rp_woken *woken)
{
    (void)context;
    if (woken->seat && !woken->seat->outlet) rp_seat_give_up(woken->seat);
}

static void note_stored(rp_room *room, bool is_stored)
{
    room->saves_stored++;
    if (is_stored) rp_room_release_held(room);
    if (room->is_closed && room->saves_stored == room->last_save) rp_room_free(room);
}

static void end_save(rp_job *job, bool is_stored)
{
    save_job *save = (save_job *)job;
    rp_rooms *rooms = save->rooms;
    const rp_saved_room *saved = &save->saved;
    if (!is_stored) RP_LOG_WARNING("not stored: the last of match %" PRId64, saved->id);
    /* Even if rooms.db has failed to the end, riposte.db may yet take the result. */
    if (saved->result.size)
        rp_rooms_deliver_result(rooms, saved->id, save->room ? save->room->pack : *rooms->pack,
                                saved->result);
    if (save->room) note_stored(save->room, is_stored);
    if (is_stored && save->excess) rp_rooms_wake(rooms, save->excess, saved->owner, abandon, NULL);
    rp_saved_room_free(&save->saved);
    free(save);
}

static save_job *new_job(rp_rooms *rooms)
{
    save_job *save = rp_alloc(sizeof *save);
    *save = (save_job){{.run = write_room, .done = end_save, .is_vital = true}, rooms};
    return save;
}

/* Moves what has been written to the host's scratch buffer into the save. */
static rp_bytes keep_scratch(save_job *save)
{
    rp_bytes kept = rp_saved_room_keep(&save->saved, rp_buffer_bytes(&save->rooms->scratch));
    save->rooms->scratch.size = 0;
    return kept;
}

static void add_roll(save_job *save, rp_room *room)
{
    rp_roll_write(&save->rooms->scratch, room);
    save->saved.roll = keep_scratch(save);
    room->has_unsaved_roll = false;

    rp_map summary = rp_map_begin(&save->rooms->scratch);
    rp_room_describe(room, &summary);
    if (save->saved.state == RP_SAVED_SUSPENDED) rp_map_int(&summary, "suspended_at", time(NULL));
    rp_map_end(&summary);
    save->saved.summary = keep_scratch(save);
}

static save_job *begin_save(rp_room *room, rp_saved_state state, bool ends_chapter)
{
    save_job *save = new_job(room->host);
    rp_saved_room *saved = &save->saved;
    save->room = room;
    /* The room holds its pack until the save is done. */
    *saved =
        (rp_saved_room){room->id, .mode = room->rules->mode->name, .rules = room->rules->entry.id,
                        .state = state, .is_trimmed = room->has_dropped_page};
    memcpy(saved->pack, room->pack->hash, sizeof saved->pack);
    if (!room->pack->is_stored) saved->pack_sources = room->pack->sources;
    room->pack->is_stored = true;

    if (room->recorder) {
        saved->footage = rp_recorder_take(room->recorder, ends_chapter);
        saved->footage.frames = rp_saved_room_keep(saved, saved->footage.frames);
    }
    room->saves_begun++;
    if (state != RP_SAVED_LIVE || room->has_unsaved_roll) add_roll(save, room);
    if (rp_journal_has_news(&room->journal))
        *RP_LIST_ADD(&saved->pages) =
            (rp_journal_page){++room->last_page, room->rules->mode->version,
                              rp_saved_room_keep(saved, rp_journal_end_page(&room->journal))};
    saved->last_page = room->last_page;
    return save;
}

bool rp_room_has_unsaved_news(const rp_room *room)
{
    return room->has_unsaved_roll || (room->last_page > 0 && rp_journal_has_news(&room->journal));
}

void rp_room_limit_unsaved(rp_room *room)
{
    if (room->recorder && rp_recorder_chapter_bytes(room->recorder) > UNSAVED_BYTES_MAX) {
        rp_recorder_take(room->recorder, true);
        RP_LOG_WARNING("not stored: a part of the replay of match %" PRId64, room->id);
    }
    if (room->journal.page.size <= UNSAVED_BYTES_MAX) return;
    rp_journal_end_page(&room->journal);
    room->last_page++;
    room->has_dropped_page = room->has_unsaved_roll = true;
    RP_LOG_WARNING("not stored: a part of the journal of match %" PRId64, room->id);
}

void rp_room_save(rp_room *room, rp_save_kind kind)
{
    save_job *save =
        begin_save(room, kind == RP_SAVE_SUSPENSION ? RP_SAVED_SUSPENDED : RP_SAVED_LIVE,
                   kind >= RP_SAVE_CHECKPOINT);
    if (kind >= RP_SAVE_CHECKPOINT) {
        rp_match_save(room->journal.match, &room->host->scratch);
        save->saved.checkpoint = keep_scratch(save);
    }
    if (kind == RP_SAVE_SUSPENSION) save->saved.owner = room->seats[0]->account.id;
    rp_store_submit(room->host->saves, &save->job);
}

void rp_room_save_result(rp_room *room, const rp_result *result)
{
    save_job *save = begin_save(room, RP_SAVED_OVER, true);
    if (result->standings.count > 0) {
        rp_finished_match match = {
            .id = room->id,
            .mode = room->rules->mode->name,
            .mode_version = room->rules->mode->version,
            .rules = room->rules->entry.id,
            .pack_hash = room->pack->hash,
            .started_at = room->facts.started_at,
            .ended_at = time(NULL),
            .is_ranked = room->facts.is_ranked,
            .is_recorded = room->facts.is_recorded,
            .result = result,
        };
        rp_monitor_report(room, &match);
        rp_finished_match_write(&room->host->scratch, &match);
        save->saved.result = keep_scratch(save);
    }
    rp_store_submit(room->host->saves, &save->job);
}

void rp_rooms_save_ending(rp_rooms *rooms, rp_saved_room *saved)
{
    save_job *save = new_job(rooms);
    save->saved = *saved;
    *saved = (rp_saved_room){0};
    save->saved.state = RP_SAVED_OVER;
    save->saved.owner = 0;
    save->saved.pages.count = save->saved.checkpoint.size = save->saved.pack_sources.size = 0;
    rp_store_submit(rooms->saves, &save->job);
}
