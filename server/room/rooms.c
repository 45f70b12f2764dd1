#include "server/room/rooms.h"

#include "base/prefetch.h"
#include "server/metrics/metrics.h"
#include "server/room/picks.h"
#include "server/room/recorder.h"
#include "server/room/restoring.h"
#include "server/room/saving.h"

#include <sodium.h>
#include <utlist.h>

enum {
    TICKS_PER_UPDATE = 2,
    CROWD = 64,
    CONGESTED_RETRY_MS = 100,
    CHECKPOINT_ROUND_MS = 1000,
    AFTER_SENDING_MS = 1,      /* the last datagrams go when the loop is about to sleep */
    ROUNDS_PER_CHECKPOINT = 4, /* which leaves a second for the commit */
    TURNS_PER_CHECKPOINT = 1024,
    CHAPTER_BYTES = 8 * 1024,
};

/* The list */

/* Where a room with this id is, or would go. */
static size_t place_of(const rp_rooms *rooms, int64_t id)
{
    size_t low = 0;
    for (size_t high = rooms->all.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rooms->all.items[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

rp_room *rp_rooms_find(const rp_rooms *rooms, int64_t id)
{
    size_t place = place_of(rooms, id);
    return place < rooms->all.count && rooms->all.items[place]->id == id ? rooms->all.items[place]
                                                                         : NULL;
}

rp_room *rp_rooms_find_by_code(const rp_rooms *rooms, rp_bytes typed)
{
    RP_EACH (rp_room *const, room, &rooms->all)
        if (rp_code_is(&(*room)->facts.code, typed)) return *room;
    return NULL;
}

bool rp_room_wants_stranger(const rp_room *room, int64_t account)
{
    return !room->facts.code.text[0] && !room->facts.is_gathering && !room->awaits_return &&
           rp_room_people(room) < room->match->seat_count &&
           rp_room_admits(room, account, RP_ROLE_PLAYER, &(rp_refusal){0});
}

rp_room *rp_rooms_find_open(const rp_rooms *rooms, const rp_rules *rules, const rp_picks *setup,
                            int64_t account)
{
    RP_EACH (rp_room *const, room, &rooms->all)
        if ((*room)->rules == rules && rp_picks_satisfy(&(*room)->match->setup, setup) &&
            rp_room_wants_stranger(*room, account))
            return *room;
    return NULL;
}

/* Closing */

static void close_room(rp_room *room)
{
    rp_rooms *rooms = room->host;
    rp_room **place = &rooms->all.items[place_of(rooms, room->id)];
    memmove(place, place + 1,
            (size_t)(rooms->all.items + --rooms->all.count - place) * sizeof(void *));
    RP_EACH (rp_room *, ticked, &rooms->real_time)
        if (*ticked == room) *ticked = NULL;
    room->is_closed = true;
    room->last_save = room->saves_begun + 1;
}

void rp_rooms_finish(rp_room *room)
{
    rp_result result;
    rp_match_result(room->match, &result);
    rp_rooms *rooms = room->host;
    close_room(room);
    if (result.standings.count == 0) {
        result.ending = "cancelled";
    } else {
        rooms->matches_finished++;
        rp_metric_count(RP_METRIC_MATCHES, rp_label_of_mode(room->rules->mode->name));
        if (rooms->on_finished) rooms->on_finished(rooms->finished_context, room);
    }
    rp_room_announce_result(room, &result);
    rp_room_save_result(room, &result);
    rp_result_free(&result);
}

void rp_rooms_suspend(rp_room *room)
{
    close_room(room);
    rp_room_broadcast(room);
    rp_seat *seat;
    DL_FOREACH (room->audience, seat)
        if (seat->role == RP_ROLE_SPECTATOR && !seat->is_leaving)
            rp_seat_send(seat, rp_room_write_loss(room, "suspended",
                                                  "the player has put this match away for later"));
    rp_room_save(room, RP_SAVE_SUSPENSION);
}

/* Keeping time */

static void send_ai_home(rp_room *room)
{
    for (int i = 0; i < room->rules->players_max && room->match->stage != RP_STAGE_OVER; i++)
        if (room->seats[i]) rp_seat_give_up(room->seats[i]);
}

/* Returns when there will next be something to do, unless it has closed the room. */
static int64_t attend_to_seats(rp_room *room)
{
    int64_t next_ms = rp_room_expire(room);
    if (room->is_closed) return next_ms;
    if (room->ai_players > 0 && rp_room_people(room) == 0) send_ai_home(room);
    /* An arena under way ends itself at its next step, and says why. */
    bool is_deserted = room->seated == 0 && room->reservations.count == 0 &&
                       (rp_room_has_turns(room) || room->match->tick == 0);
    if (is_deserted || !rp_room_gather(room)) rp_rooms_finish(room);
    return room->expects_until_ms > rp_room_now_ms(room) ? RP_MIN(next_ms, room->expects_until_ms)
                                                         : next_ms;
}

/* Real time */

static void send_update(rp_room *room)
{
    int64_t start_ns = rp_clock_ns();
    rp_room_broadcast(room);
    rp_metric_observe_since(RP_METRIC_UPDATE, 0, start_ns);
}

/* Rooms take turns, so that each tick has the same share of the sending. */
static bool is_update_due(const rp_room *room)
{
    return (room->host->ticker.stats.ticks + (uint64_t)room->id) % TICKS_PER_UPDATE == 0;
}

/* To bring a room into the cache costs more than to step it, and nobody sees a step until the next
 * update. So a room takes all its steps just before that, unless each is seen by a shift. */
static int steps_due(const rp_room *room)
{
    if (room->rules->view_distance) return 1;
    return is_update_due(room) ? TICKS_PER_UPDATE : 0;
}

static bool can_step(const rp_room *room)
{
    return room->match->stage != RP_STAGE_OVER && !room->facts.is_gathering &&
           !rp_room_is_paused(room);
}

static void prefetch_room(const rp_room *room)
{
    RP_PREFETCH(room);
    RP_PREFETCH(room->match);
    RP_PREFETCH_LIST(&room->journal.inputs);
    for (int i = 0; i < room->rules->players_max; i++) {
        const rp_seat *seat = room->seats[i];
        if (!seat) continue;
        rp_inbox_prefetch(&seat->inbox);
        rp_prefetch(&seat->outlet, sizeof *seat - offsetof(rp_seat, outlet));
    }
    rp_replicator_prefetch(&room->replicator);
    const rp_seat *seat;
    DL_FOREACH (room->audience, seat) {
        RP_PREFETCH(&seat->room);
        RP_PREFETCH((const char *)seat->player);
        RP_PREFETCH_LIST(&seat->viewer.unconfirmed);
    }
}

static void tick_room(rp_room *room)
{
    prefetch_room(room);
    attend_to_seats(room);
    if (room->is_closed || (room->seated == 0 && room->match->tick == 0)) return;
    for (int steps = steps_due(room); steps > 0 && can_step(room); steps--) rp_room_step(room);
    if (room->match->stage == RP_STAGE_OVER)
        rp_rooms_finish(room);
    else if (is_update_due(room))
        send_update(room);
}

/* A row for each tick would cost all the CPU there is to spare, so arenas share a commit a second.
 */
static void take_checkpoints(uv_timer_t *timer)
{
    rp_rooms *rooms = timer->data;
    rooms->checkpoint_rounds++;
    rp_store_cork(rooms->saves, true);
    RP_EACH (rp_room *const, each, &rooms->real_time) {
        rp_room *room = *each;
        if (!room || !rp_room_has_unsaved_news(room)) continue;
        if (room->saves_begun > room->saves_stored)
            rp_room_limit_unsaved(room);
        else if (room->has_unsaved_roll ||
                 (rooms->checkpoint_rounds + room->id) % ROUNDS_PER_CHECKPOINT == 0)
            rp_room_save(room, RP_SAVE_CHECKPOINT);
    }
    rp_store_cork(rooms->saves, false);
}

/* Just after a tick, they and the store's thread have the longest until they could delay one. */
static void plan_checkpoints(rp_rooms *rooms)
{
    int64_t round = (int64_t)uv_now(rooms->loop) / CHECKPOINT_ROUND_MS;
    if (round == rooms->planned_round) return;
    rooms->planned_round = round;
    uv_update_time(rooms->loop);
    uv_timer_start(&rooms->checkpoint_timer, take_checkpoints, AFTER_SENDING_MS, 0);
}

static void tick(void *context)
{
    rp_rooms *rooms = context;
    RP_EACH (rp_room *, room, &rooms->real_time)
        if (*room && steps_due(*room) > 0) tick_room(*room);

    size_t kept = 0;
    int people = 0;
    RP_EACH (rp_room *, room, &rooms->real_time) {
        if (!*room) continue;
        people += rp_room_people(*room);
        rooms->real_time.items[kept++] = *room;
    }
    rooms->ticker.is_crowded = people >= CROWD;
    rooms->real_time.count = kept;
    if (kept > 0)
        plan_checkpoints(rooms);
    else
        rp_ticker_stop(&rooms->ticker);
}

/* Turns */

/* So that an endless match restores quickly, can be trimmed, and keeps little of its recording. */
static bool is_checkpoint_due(const rp_room *room)
{
    return (room->last_page + 1) % TURNS_PER_CHECKPOINT == 0 ||
           (room->recorder && rp_recorder_chapter_bytes(room->recorder) >= CHAPTER_BYTES);
}

static void attend_turn_room(void *context)
{
    rp_room *room = context;
    if (room->is_closed) return;
    int64_t next_ms = attend_to_seats(room);
    if (room->is_closed) return;
    rp_room_keep_time(room);
    if (room->match->stage == RP_STAGE_OVER) {
        rp_rooms_finish(room);
        return;
    }

    int64_t now_ms = rp_room_now_ms(room);
    if (!rp_room_broadcast(room)) next_ms = RP_MIN(next_ms, now_ms + CONGESTED_RETRY_MS);
    if (rp_room_has_unsaved_news(room))
        rp_room_save(room, is_checkpoint_due(room) ? RP_SAVE_CHECKPOINT : RP_SAVE_JOURNAL);
    if (room->deadline_ms) next_ms = RP_MIN(next_ms, room->deadline_ms);
    if (next_ms < INT64_MAX) rp_alarm_set(room->alarm, RP_MAX(next_ms - now_ms, 1));
}

/* Opening */

void rp_rooms_add(rp_room *room)
{
    rp_rooms *rooms = room->host;
    size_t place = place_of(rooms, room->id);
    (void)RP_LIST_ADD(&rooms->all);
    memmove(&rooms->all.items[place + 1], &rooms->all.items[place],
            (rooms->all.count - 1 - place) * sizeof(void *));
    rooms->all.items[place] = room;
    if (rooms->keeps_replays && room->rules->is_recorded) rp_recorder_start(room);

    if (rp_room_has_turns(room)) {
        room->alarm = rp_alarm_new(rooms->loop, attend_turn_room, room);
        rp_room_wake(room);
        return;
    }
    *RP_LIST_ADD(&rooms->real_time) = room;
    rp_ticker_start(&rooms->ticker);
}

rp_room *rp_rooms_create(rp_rooms *rooms, int64_t id, const rp_rules *rules, const rp_picks *setup,
                         rp_refusal *refusal)
{
    if (rooms->all.count >= RP_ROOMS_MAX) {
        RP_REFUSAL_SET(refusal, RP_SERVER_FULL, "the server has all the rooms that it allows");
        return NULL;
    }
    /* A store never turns a save or a result away, so this is what bounds their queues. */
    if (id <= 0 || rooms->results.backlog(rooms->results.context) >= RP_STORE_QUEUE_MAX ||
        rp_store_backlog(rooms->saves) >= RP_STORE_QUEUE_MAX ||
        (rp_mode_has_turns(rules->mode) && rp_store_trouble(rooms->saves))) {
        RP_REFUSAL_SET(refusal, RP_UNAVAILABLE, "the server cannot store more matches just now");
        return NULL;
    }
    rp_room *room = rp_room_new(rooms, id, *rooms->pack, rules);
    rp_room_begin(room, setup);
    rp_rooms_add(room);
    return room;
}

bool rp_rooms_open(rp_rooms *rooms, const char *folder, rp_error *error)
{
    rooms->saves = rp_store_open_rooms(rooms->loop, folder, error);
    if (!rooms->saves) return false;
    /* A ticket from before a restart must not fit a reservation made after it. */
    rooms->last_reservation = (int64_t)randombytes_random() << 20;
    rp_ticker_init(&rooms->ticker, rooms->loop, tick, rooms);
    uv_timer_init(rooms->loop, &rooms->checkpoint_timer);
    rooms->checkpoint_timer.data = rooms;
    rp_secrets_read_revocations(&rooms->secrets, &rp_store_before_jobs(rooms->saves)->rooms);
    if (rp_rooms_restore(rooms, error)) return true;
    rp_rooms_close(rooms);
    return false;
}

bool rp_rooms_close(rp_rooms *rooms)
{
    rp_store_cork(rooms->saves, true);
    while (rooms->all.count > 0) {
        rp_room *room = rooms->all.items[rooms->all.count - 1];
        if (rp_room_people(room) == 0 || room->match->stage == RP_STAGE_OVER) {
            rp_rooms_finish(room);
            continue;
        }
        close_room(room);
        rp_room_broadcast(room);
        rp_room_save(room, RP_SAVE_CHECKPOINT);
    }
    rp_store_cork(rooms->saves, false);
    rp_store *saves = rooms->saves;
    rooms->saves = NULL;
    bool is_stored = rp_store_close(saves);

    RP_LIST_FREE(&rooms->all);
    RP_LIST_FREE(&rooms->real_time);
    rp_buffer_free(&rooms->scratch);
    rp_secret_keeper_free(&rooms->secrets);
    rp_ticker_close(&rooms->ticker);
    uv_close((uv_handle_t *)&rooms->checkpoint_timer, NULL);
    return is_stored;
}

const char *rp_rooms_trouble(const rp_rooms *rooms)
{
    return rooms->saves ? rp_store_trouble(rooms->saves) : NULL;
}
