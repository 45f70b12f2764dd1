#include "server/room/rooms.h"

#include "server/room/picks.h"
#include "server/store/matches.h"

#include <sodium.h>
#include <time.h>

enum { TICKS_PER_UPDATE = 2, CONGESTED_RETRY_MS = 100 };

static int compare_id(const void *id, const void *room)
{
    return RP_COMPARE(*(const int64_t *)id, (*(rp_room *const *)room)->id);
}

static rp_room **place_of(const rp_rooms *rooms, int64_t id)
{
    if (rooms->all.count == 0) return NULL;
    return bsearch(&id, rooms->all.items, rooms->all.count, sizeof(void *), compare_id);
}

static void on_stored(void *context, bool is_stored, const rp_gains *gains)
{
    const rp_rooms *rooms = context;
    if (is_stored && rooms->on_gains) rooms->on_gains(rooms->gains_context, gains);
}

static void finish(rp_rooms *rooms, rp_room *room)
{
    rp_result result;
    room->rules->mode->result(room->match, &result);
    if (result.standings.count > 0) {
        const rp_mode *mode = room->rules->mode;
        rp_buffer encoded = {0};
        rp_finished_match_write(&encoded, &(rp_finished_match){room->id, mode->name, mode->version,
                                                               room->rules->entry.id,
                                                               room->pack->hash, room->started_at,
                                                               time(NULL), .result = &result});
        rp_store_match(rooms->store, room->pack, rp_buffer_bytes(&encoded), on_stored, rooms);
        rp_buffer_free(&encoded);
        rooms->matches_finished++;
    }
    rp_room_announce_result(room, &result);
    free(result.standings.items);

    rp_room **place = place_of(rooms, room->id);
    memmove(place, place + 1,
            (size_t)(rooms->all.items + --rooms->all.count - place) * sizeof *place);
    rp_room_free(room);
}

static bool is_awaiting_first_player(const rp_room *room)
{
    return room->seated == 0 && room->match->tick == 0;
}

/* Returns whether the room goes on. */
static bool tick_room(rp_rooms *rooms, rp_room *room)
{
    int64_t now_ms = (int64_t)uv_now(rooms->loop);
    rp_room_expire_reservations(room, now_ms);
    if (is_awaiting_first_player(room)) return room->reservations.count > 0;
    rp_room_step(room);
    if (room->match->stage == RP_STAGE_OVER) return false;
    /* Rooms take turns, so that each tick has the same share of the sending. */
    if ((rooms->ticker.stats.ticks + (uint64_t)room->id) % TICKS_PER_UPDATE == 0)
        rp_room_broadcast(room, now_ms);
    return true;
}

static void tick(void *context)
{
    rp_rooms *rooms = context;
    size_t kept = 0;
    RP_EACH (rp_room *, room, &rooms->real_time) {
        if (tick_room(rooms, *room))
            rooms->real_time.items[kept++] = *room;
        else
            finish(rooms, *room);
    }
    rooms->real_time.count = kept;
    if (kept == 0) rp_ticker_stop(&rooms->ticker);
}

static void attend_turn_room(void *context)
{
    rp_room *room = context;
    int64_t now_ms = (int64_t)uv_now(room->host->loop);
    rp_room_expire_reservations(room, now_ms);
    rp_room_keep_time(room, now_ms);
    if (room->match->stage == RP_STAGE_OVER ||
        (room->seated == 0 && room->reservations.count == 0)) {
        finish(room->host, room);
        return;
    }

    int64_t next_ms = room->deadline_ms ? room->deadline_ms : INT64_MAX;
    if (!rp_room_broadcast(room, now_ms)) next_ms = RP_MIN(next_ms, now_ms + CONGESTED_RETRY_MS);
    RP_EACH (const rp_reservation, reservation, &room->reservations)
        next_ms = RP_MIN(next_ms, reservation->expires_at_ms);
    if (next_ms < INT64_MAX) rp_alarm_set(room->alarm, RP_MAX(next_ms - now_ms, 1));
}

void rp_rooms_init(rp_rooms *rooms, uv_loop_t *loop, rp_store *store)
{
    *rooms = (rp_rooms){.loop = loop, .store = store};
    rp_ticker_init(&rooms->ticker, loop, tick, rooms);
}

void rp_rooms_close(rp_rooms *rooms)
{
    while (rooms->all.count > 0) finish(rooms, rooms->all.items[rooms->all.count - 1]);
    RP_LIST_FREE(&rooms->all);
    RP_LIST_FREE(&rooms->real_time);
    rp_ticker_close(&rooms->ticker);
}

rp_room *rp_rooms_create(rp_rooms *rooms, rp_pack *pack, const rp_rules *rules,
                         const rp_picks *setup, rp_refusal *refusal)
{
    if (rooms->all.count == RP_ROOMS_MAX) {
        RP_REFUSAL_SET(refusal, RP_SERVER_FULL, "the server has all the rooms that it allows");
        return NULL;
    }
    /* The store never turns a result away, so this is what bounds its queue. */
    if (rp_store_backlog(rooms->store) >= RP_STORE_QUEUE_MAX) {
        RP_REFUSAL_SET(refusal, RP_UNAVAILABLE, "the server cannot store more results just now");
        return NULL;
    }
    rp_seed seed;
    randombytes_buf(seed.bytes, sizeof seed.bytes);
    rp_room *room = rp_room_new(rp_store_new_match_id(rooms->store), pack, rules, setup, &seed);
    room->host = rooms;
    *RP_LIST_ADD(&rooms->all) = room;
    if (rp_mode_has_turns(rules->mode)) {
        room->alarm = rp_alarm_new(rooms->loop, attend_turn_room, room);
    } else {
        *RP_LIST_ADD(&rooms->real_time) = room;
        rp_ticker_start(&rooms->ticker);
    }
    return room;
}

rp_room *rp_rooms_find(const rp_rooms *rooms, int64_t id)
{
    rp_room **place = place_of(rooms, id);
    return place ? *place : NULL;
}

rp_room *rp_rooms_find_open(const rp_rooms *rooms, const rp_rules *rules, const rp_picks *setup,
                            int64_t account)
{
    rp_refusal ignored;
    RP_EACH (rp_room *const, each, &rooms->all) {
        rp_room *room = *each;
        if (room->rules == rules && room->seated < room->match->seat_count &&
            rp_picks_satisfy(&room->match->setup, setup) && rp_room_admits(room, account, &ignored))
            return room;
    }
    return NULL;
}
