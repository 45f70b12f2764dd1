#include "server/room/restoring.h"

#include "base/log.h"
#include "server/content/sources.h"
#include "server/room/roll.h"
#include "server/room/saving.h"
#include "server/store/matches.h"
#include "server/store/stored_packs.h"

#include <inttypes.h>
#include <time.h>
#include <utlist.h>

/* Clients that have backed off need longer to notice that the server is there again. */
enum { GRACES_AFTER_RESTART = 4 };

/* One match */

/* These return why they could not, or NULL. */

static const char *rebuild_match(rp_room *room, const rp_saved_room *saved)
{
    rp_journal *journal = &room->journal;
    if (saved->checkpoint.size &&
        !(journal->match = rp_match_load(room->rules, saved->checkpoint, journal->events)))
        return "its saved state does not fit its rules";
    RP_EACH (const rp_journal_page, page, &saved->pages) {
        if (page->mode_version != room->rules->mode->version)
            return "it was played under another version of the rules";
        if (!rp_journal_play(journal, page->entries)) return "it does not play out as it did";
    }
    journal->events->count = 0;
    room->match = journal->match;
    room->last_page = saved->last_page;
    return room->match ? NULL : "nothing of it is left";
}

static const char *rebuild_seats(rp_room *room, const rp_roll *roll)
{
    room->facts = roll->facts;
    RP_EACH (const rp_roll_seat, each, &roll->seats) {
        if (each->number >= room->match->seat_count) return "it has more players than seats";
        if (!roll->facts.is_gathering &&
            room->rules->mode->occupant(room->match, each->number) != each->account.id)
            return "its players are not those of its saved state";
        rp_seat *seat = rp_room_add_seat(room, each->number, &each->account);
        seat->held_until_ms = rp_room_now_ms(room) + GRACES_AFTER_RESTART * room->host->grace_ms;
        seat->loadout = each->loadout;
        seat->character = rp_character_restore(room->rules->catalog, each->character);
        seat->is_ready = each->is_ready;
        if (!rp_account_is_ai(seat->account.id)) rp_inbox_restart(&seat->inbox);
    }
    room->awaits_return = room->away > 0;
    return NULL;
}

static const char *rebuild_room(rp_rooms *rooms, const rp_saved_room *saved, const rp_roll *roll,
                                rp_pack *pack)
{
    if (saved->is_damaged) return "what was stored of it is damaged";
    const rp_rules *rules = pack ? rp_pack_rules(pack, rp_bytes_of_text(saved->rules)) : NULL;
    if (!rules) return "its pack no longer loads";

    rp_room *room = rp_room_new(rooms, saved->id, pack, rules);
    const char *obstacle = rebuild_match(room, saved);
    if (!obstacle) obstacle = rebuild_seats(room, roll);
    if (obstacle) {
        rp_room_free(room);
        return obstacle;
    }
    room->has_unsaved_roll = saved->state != RP_SAVED_LIVE;
    rp_rooms_add(room);
    return NULL;
}

static rp_bytes void_result(rp_saved_room *saved, const rp_roll *roll)
{
    if (!roll->facts.started_at || roll->seats.count == 0) return (rp_bytes){0};
    rp_result result = {.ending = "void"};
    RP_EACH (const rp_roll_seat, seat, &roll->seats)
        *RP_LIST_ADD(&result.standings) = (rp_standing){.account = seat->account.id};
    rp_buffer encoded = {0};
    rp_finished_match_write(&encoded, &(rp_finished_match){
                                          .id = saved->id,
                                          .mode = saved->mode,
                                          .rules = saved->rules,
                                          .pack_hash = saved->pack,
                                          .started_at = roll->facts.started_at,
                                          .ended_at = time(NULL),
                                          .is_recorded = roll->facts.is_recorded,
                                          .result = &result,
                                      });
    rp_bytes kept = rp_saved_room_keep(saved, rp_buffer_bytes(&encoded));
    rp_buffer_free(&encoded);
    free(result.standings.items);
    return kept;
}

/* Returns whether the match has a room now. If not, `saved` has its result, and is to be saved. */
static bool restore(rp_rooms *rooms, rp_saved_room *saved, rp_pack *pack)
{
    rp_roll roll = {0};
    saved->is_damaged |= !rp_roll_read(saved->roll, &roll);
    const char *obstacle = rebuild_room(rooms, saved, &roll, pack);
    if (obstacle) {
        RP_LOG_WARNING("match %" PRId64 " is void: %s", saved->id, obstacle);
        saved->result = void_result(saved, &roll);
    }
    free(roll.seats.items);
    return !obstacle;
}

static bool read_saved(rp_database *database, int64_t id, rp_saved_room *saved)
{
    if (!rp_saved_room_read(database, id, saved)) return false;
    if (saved->state != RP_SAVED_OVER) rp_saved_room_read_pages(database, saved, INT64_MAX);
    return true;
}

/* Not held. */
static rp_pack *find_loaded_pack(const rp_rooms *rooms, const uint8_t *hash)
{
    if (memcmp((*rooms->pack)->hash, hash, RP_HASH_BYTES) == 0) return *rooms->pack;
    RP_EACH (rp_room *const, room, &rooms->all)
        if (memcmp((*room)->pack->hash, hash, RP_HASH_BYTES) == 0) return (*room)->pack;
    return NULL;
}

/* At the start */

static void recover_recordings(rp_job *job, rp_databases *databases)
{
    (void)job;
    rp_loose_frames_recover(&databases->rooms);
}

static void end_recovery(rp_job *job, bool is_stored)
{
    (void)is_stored;
    free(job);
}

bool rp_rooms_restore(rp_rooms *rooms, rp_error *error)
{
    rp_database *database = &rp_store_before_jobs(rooms->saves)->rooms;
    rp_room_ids ids = {0};
    rp_stored_packs packs = {0};
    rp_stored_packs_add(&packs, *rooms->pack);
    rp_saved_rooms_list_unsettled(database, &ids);
    rp_store_cork(rooms->saves, true);
    rp_job *recovery = rp_alloc(sizeof *recovery);
    *recovery = (rp_job){recover_recordings, end_recovery, .is_vital = true};
    if (!rp_store_submit(rooms->saves, recovery)) free(recovery);
    RP_EACH (const int64_t, id, &ids) {
        rp_saved_room saved = {0};
        read_saved(database, *id, &saved);
        rp_pack *pack = rp_stored_packs_find(&packs, database, &saved);
        /* What could not be read today may be there tomorrow, and must not be called void. */
        if (!database->failed && saved.state == RP_SAVED_OVER)
            rp_rooms_deliver_result(rooms, *id, pack ? pack : *rooms->pack, saved.result);
        else if (!database->failed && !restore(rooms, &saved, pack))
            rp_rooms_save_ending(rooms, &saved);
        rp_saved_room_free(&saved);
    }
    bool is_read =
        !database->failed || RP_FAIL(error, "cannot restore matches: %s", database->error.text);
    rp_saved_rooms_drop_unused_packs(database);
    if (!rp_database_commit(database)) rp_database_rollback(database);
    rp_store_cork(rooms->saves, false);

    if (rooms->all.count) RP_LOG_INFO("matches restored: %zu", rooms->all.count);
    rp_stored_packs_free(&packs);
    free(ids.items);
    return is_read;
}

/* On request */

typedef struct {
    int64_t account;
    rp_wake_done *done;
    void *context;
} waiter;

/* All who ask for one match share a reading of it, so that it cannot come back twice. */
typedef struct rp_waking {
    rp_job job;
    uv_work_t work;
    rp_rooms *rooms;
    int64_t id;
    RP_LIST(waiter) waiters;
    rp_saved_room saved;
    rp_pack *pack;
    struct rp_waking *prev, *next;
} waking;

static void answer_waiters(waking *w, bool is_unavailable)
{
    DL_DELETE(w->rooms->wakings, w);
    RP_EACH (const waiter, each, &w->waiters) {
        const rp_room *room = is_unavailable ? NULL : rp_rooms_find(w->rooms, w->id);
        each->done(each->context, &(rp_woken){room ? rp_room_seat_of(room, each->account) : NULL,
                                              w->saved.result, is_unavailable});
    }
}

static void free_waking(waking *w)
{
    rp_pack_release(w->pack);
    rp_saved_room_free(&w->saved);
    free(w->waiters.items);
    free(w);
}

static void finish_waking(waking *w)
{
    bool is_unavailable = !w->rooms->saves || w->rooms->all.count >= RP_ROOMS_MAX;
    bool is_void = !is_unavailable && !restore(w->rooms, &w->saved, w->pack);
    answer_waiters(w, is_unavailable);
    if (is_void) rp_rooms_save_ending(w->rooms, &w->saved);
    free_waking(w);
}

static void compile_pack(uv_work_t *work)
{
    waking *w = work->data;
    w->pack = rp_pack_compile_sources(w->saved.pack_sources);
}

static void on_pack_compiled(uv_work_t *work, int status)
{
    (void)status;
    finish_waking(work->data);
}

static void read_room(rp_job *job, rp_databases *databases)
{
    waking *w = (waking *)job;
    if (read_saved(&databases->rooms, w->id, &w->saved) && w->saved.owner)
        rp_saved_room_read_pack(&databases->rooms, &w->saved);
}

static bool is_wanted_by_owner(const waking *w)
{
    RP_EACH (const waiter, each, &w->waiters)
        if (each->account == w->saved.owner) return true;
    return false;
}

static void on_room_read(rp_job *job, bool is_read)
{
    waking *w = (waking *)job;
    if (!is_read) w->saved.result.size = 0;
    if (!is_read || !is_wanted_by_owner(w)) {
        answer_waiters(w, !is_read || !w->rooms->saves);
        free_waking(w);
        return;
    }
    rp_pack *loaded = find_loaded_pack(w->rooms, w->saved.pack);
    if (loaded) {
        w->pack = rp_pack_hold(loaded);
        finish_waking(w);
        return;
    }
    w->work.data = w;
    uv_queue_work(w->rooms->loop, &w->work, compile_pack, on_pack_compiled);
}

static waking *find_or_begin_waking(rp_rooms *rooms, int64_t id)
{
    waking *w;
    DL_FOREACH (rooms->wakings, w)
        if (w->id == id) return w;
    w = rp_alloc(sizeof *w);
    *w = (waking){{.run = read_room, .done = on_room_read}, .rooms = rooms, .id = id};
    if (!rooms->saves || !rp_store_submit(rooms->saves, &w->job)) {
        free(w);
        return NULL;
    }
    DL_APPEND(rooms->wakings, w);
    return w;
}

void rp_rooms_wake(rp_rooms *rooms, int64_t id, int64_t account, rp_wake_done *done, void *context)
{
    const rp_room *room = rp_rooms_find(rooms, id);
    waking *w = room ? NULL : find_or_begin_waking(rooms, id);
    if (w)
        *RP_LIST_ADD(&w->waiters) = (waiter){account, done, context};
    else
        done(context,
             &(rp_woken){room ? rp_room_seat_of(room, account) : NULL, .is_unavailable = !room});
}
