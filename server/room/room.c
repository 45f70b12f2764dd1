/* A room's life and its clock. */
#include "proto/motion/vector.h"
#include "server/room/picks.h"
#include "server/room/rooms.h"
#include "server/room/shifts.h"

#include <sodium.h>
#include <time.h>
#include <utlist.h>

enum { NO_SERIAL = -1 };

rp_room *rp_room_new(rp_rooms *host, int64_t id, rp_pack *pack, const rp_rules *rules)
{
    rp_room *room = rp_alloc(sizeof *room);
    *room = (rp_room){
        .id = id,
        .host = host,
        .pack = rp_pack_hold(pack),
        .rules = rules,
        .journal = {rules, &room->replicator.events},
        .replicator.schema = rules->mode->schema,
        .seats = rp_alloc((size_t)rules->players_max * sizeof(void *)),
        .deadline_serial = NO_SERIAL,
    };
    return room;
}

void rp_room_begin(rp_room *room, const rp_picks *setup)
{
    rp_seed seed;
    randombytes_buf(seed.bytes, sizeof seed.bytes);
    rp_journal_begin(&room->journal, setup, &seed);
    room->match = room->journal.match;
    room->facts.created_at = time(NULL);
}

void rp_room_free(rp_room *room)
{
    room->is_closed = true;
    while (room->audience) rp_seat_dismiss(room->audience);
    for (int i = 0; i < room->rules->players_max; i++) rp_seat_free(room->seats[i]);
    rp_journal_free(&room->journal);
    rp_pack_release(room->pack);
    rp_alarm_free(room->alarm);
    rp_replicator_free(&room->replicator);
    rp_buffer_free(&room->message);
    free(room->reservations.items);
    free(room->seats);
    free(room);
}

int64_t rp_room_now_ms(const rp_room *room)
{
    return (int64_t)uv_now(room->host->loop);
}

bool rp_room_has_turns(const rp_room *room)
{
    return rp_mode_has_turns(room->rules->mode);
}

int rp_room_people(const rp_room *room)
{
    return room->seated - room->ai_players;
}

/* A turn's deadline runs on when everyone is away, so that dropping out never buys time. */
bool rp_room_is_paused(const rp_room *room)
{
    return room->awaits_return ||
           (!rp_room_has_turns(room) && room->away > 0 && room->away == rp_room_people(room));
}

bool rp_room_can_be_suspended(const rp_room *room)
{
    return rp_room_has_turns(room) && room->match->seat_count == 1 &&
           room->match->stage == RP_STAGE_PLAYING && room->facts.has_had_choices;
}

void rp_room_wake(const rp_room *room)
{
    if (room->alarm && !room->is_closed) rp_alarm_set(room->alarm, 0);
}

void rp_room_note_change(rp_room *room)
{
    rp_seat *seat;
    DL_FOREACH (room->audience, seat) seat->knows_state = false;
    if (room->facts.started_at || room->match->stage == RP_STAGE_WAITING) return;
    room->facts.started_at = time(NULL);
    room->has_unsaved_roll = true;
}

static void take_inputs(rp_room *room)
{
    const rp_seat *listener;
    DL_FOREACH (room->audience, listener)
        if (listener->outlet->collect) listener->outlet->collect(listener->player);

    const rp_schema *schema = room->rules->mode->schema;
    for (int i = 0; i < room->rules->players_max; i++) {
        rp_seat *seat = room->seats[i];
        rp_input input;
        if (!seat || !rp_inbox_take(&seat->inbox, schema, room->match->tick + 1, &input)) continue;
        rp_rewind_bound(&input, seat->inbox.rewind_ticks_max);
        rp_journal_input(&room->journal, i, input.tick - input.seen_tick, input.fields);
    }
}

void rp_room_step(rp_room *room)
{
    if (!rp_room_has_turns(room)) take_inputs(room);
    rp_journal_step(&room->journal);
    rp_room_note_change(room);
    rp_room_serve_shift(room);
}

static void set_deadline(rp_room *room, int64_t at_ms)
{
    rp_seat *seat;
    DL_FOREACH (room->audience, seat)
        if (at_ms || room->deadline_ms) seat->knows_deadline = seat->knows_state = false;
    room->deadline_ms = at_ms;
}

void rp_room_restart_deadline(rp_room *room)
{
    room->deadline_serial = NO_SERIAL;
    rp_room_wake(room);
}

void rp_room_keep_time(rp_room *room)
{
    const rp_deadline *deadline = &room->match->deadline;
    int64_t now_ms = rp_room_now_ms(room);
    if (room->match->stage == RP_STAGE_OVER || rp_room_is_paused(room)) return;
    if (deadline->serial == room->deadline_serial && room->deadline_ms &&
        now_ms >= room->deadline_ms) {
        if (rp_store_trouble(room->host->saves))
            room->deadline_serial = NO_SERIAL;
        else
            rp_room_step(room);
    }
    if (deadline->serial == room->deadline_serial) return;
    room->deadline_serial = deadline->serial;
    set_deadline(room, deadline->ticks == RP_NO_DEADLINE
                           ? 0
                           : now_ms + deadline->ticks * INT64_C(1000) / RP_TICK_HZ);
}

void rp_room_describe(const rp_room *room, rp_map *map)
{
    rp_map_int(map, "room", room->id);
    rp_map_text(map, "mode", room->rules->mode->name);
    rp_map_text(map, "rules", room->rules->entry.id);
    rp_map_text(map, "stage", rp_stage_names[room->match->stage]);
    rp_map_int(map, "players", room->seated);
    rp_map_int(map, "max_players", room->match->seat_count);
    if (room->ai_players) rp_map_int(map, "ai_players", room->ai_players);
    if (room->spectators) rp_map_int(map, "spectators", room->spectators);
    if (room->facts.is_gathering) rp_map_bool(map, "gathering", true);
    if (room->facts.is_ranked) rp_map_bool(map, "ranked", true);
    if (room->facts.code.text[0]) rp_map_text(map, "code", room->facts.code.text);
    rp_picks_write(rp_map_key(map, "setup"), &room->rules->mode->schema->setup,
                   room->rules->catalog, &room->match->setup);
}
