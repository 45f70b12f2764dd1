#include "server/room/rooms.h"

#include "server/store/matches.h"

#include <sodium.h>
#include <time.h>

enum { TICKS_PER_UPDATE = 2 };

static void finish(rp_rooms *rooms, rp_room *room)
{
    rp_result result;
    room->rules->mode->result(room->match, &result);
    if (result.standings.count > 0) {
        rp_store_match(rooms->store, &(rp_finished_match){room->id, room->rules, room->pack->hash,
                                                          room->started_at, time(NULL), &result});
        rooms->matches_finished++;
    }
    rp_room_announce_result(room, &result);
    free(result.standings.items);
    rp_room_free(room);
}

/* Returns whether the room goes on. */
static bool tick_room(rp_rooms *rooms, rp_room *room)
{
    rp_room_expire_reservations(room, (int64_t)uv_now(rooms->ticker.timer.loop));
    if (room->seated == 0 && room->match->tick == 0) return room->reservations.count > 0;
    rp_room_step(room);
    if (room->match->stage == RP_STAGE_OVER) return false;
    /* Rooms take turns, so that each tick has the same share of the sending. */
    if ((rooms->ticker.stats.ticks + (uint64_t)room->id) % TICKS_PER_UPDATE == 0)
        rp_room_broadcast(room);
    return true;
}

static void tick(void *context)
{
    rp_rooms *rooms = context;
    size_t kept = 0;
    RP_EACH (rp_room *, room, &rooms->all) {
        if (tick_room(rooms, *room))
            rooms->all.items[kept++] = *room;
        else
            finish(rooms, *room);
    }
    rooms->all.count = kept;
    if (kept == 0) rp_ticker_stop(&rooms->ticker);
}

void rp_rooms_init(rp_rooms *rooms, uv_loop_t *loop, rp_store *store)
{
    *rooms = (rp_rooms){.store = store};
    rp_ticker_init(&rooms->ticker, loop, tick, rooms);
}

void rp_rooms_close(rp_rooms *rooms)
{
    RP_EACH (rp_room *, room, &rooms->all) finish(rooms, *room);
    free(rooms->all.items);
    rooms->all.items = NULL;
    rooms->all.count = rooms->all.capacity = 0;
    rp_ticker_close(&rooms->ticker);
}

rp_room *rp_rooms_create(rp_rooms *rooms, const rp_pack *pack, const rp_rules *rules,
                         rp_refusal *refusal)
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
    rp_room *room = rp_room_new(rp_store_new_match_id(rooms->store), pack, rules, &seed);
    *RP_LIST_ADD(&rooms->all) = room;
    rp_ticker_start(&rooms->ticker);
    return room;
}

static int compare_id(const void *id, const void *room)
{
    return RP_COMPARE(*(const int64_t *)id, (*(rp_room *const *)room)->id);
}

rp_room *rp_rooms_find(const rp_rooms *rooms, int64_t id)
{
    rp_room **found = rooms->all.count ? bsearch(&id, rooms->all.items, rooms->all.count,
                                                 sizeof(void *), compare_id)
                                       : NULL;
    return found ? *found : NULL;
}

rp_room *rp_rooms_find_open(const rp_rooms *rooms, const rp_rules *rules, int64_t account)
{
    rp_refusal ignored;
    RP_EACH (rp_room *const, room, &rooms->all)
        if ((*room)->rules == rules && (*room)->seated < rules->players_max &&
            rp_room_admits(*room, account, &ignored))
            return *room;
    return NULL;
}
