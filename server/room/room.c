/* A room's seats and its step. */
#include "server/room/room.h"

#include "proto/input.h"
#include "proto/motion/vector.h"
#include "server/room/picks.h"

#include <time.h>

rp_room *rp_room_new(int64_t id, rp_pack *pack, const rp_rules *rules, const rp_picks *setup,
                     const rp_seed *seed)
{
    rp_room *room = rp_alloc(sizeof *room);
    *room = (rp_room){
        .id = id,
        .pack = rp_pack_hold(pack),
        .rules = rules,
        .replicator.schema = rules->mode->schema,
        .seats = rp_alloc((size_t)rules->players_max * sizeof(void *)),
        .created_at = time(NULL),
    };
    room->match = rp_match_new(rules, setup, seed, &room->replicator.events);
    return room;
}

static void free_seat(rp_seat *seat)
{
    rp_room *room = seat->room;
    rp_viewer_release(&room->replicator, &seat->viewer);
    room->seats[seat->number] = NULL;
    room->seated--;
    free(seat);
}

void rp_room_free(rp_room *room)
{
    for (int i = 0; i < room->rules->players_max; i++) {
        rp_seat *seat = room->seats[i];
        if (!seat) continue;
        seat->outlet->dismiss(seat->player);
        free_seat(seat);
    }
    rp_match_free(room->match);
    rp_pack_release(room->pack);
    rp_alarm_free(room->alarm);
    rp_replicator_free(&room->replicator);
    rp_buffer_free(&room->message);
    free(room->reservations.items);
    free(room->seats);
    free(room);
}

static rp_reservation *reservation_of(const rp_room *room, int64_t account)
{
    RP_EACH (rp_reservation, reservation, &room->reservations)
        if (reservation->account == account) return reservation;
    return NULL;
}

static void drop_reservation(rp_room *room, rp_reservation *reservation)
{
    *reservation = room->reservations.items[--room->reservations.count];
}

bool rp_room_admits(const rp_room *room, int64_t account, rp_refusal *refusal)
{
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i] && room->seats[i]->account.id == account)
            return RP_REFUSE(refusal, RP_ALREADY_SEATED,
                             "your account already has a seat in that room");
    if (!room->rules->mode->admits(room->match, account))
        return RP_REFUSE(refusal, RP_ROOM_CLOSED, "that match takes no more players");
    bool has_free_seat = room->seated + (int)room->reservations.count < room->match->seat_count;
    return has_free_seat || reservation_of(room, account) ||
           RP_REFUSE(refusal, RP_ROOM_FULL, "that room is full");
}

static void wake(const rp_room *room)
{
    if (room->alarm) rp_alarm_set(room->alarm, 0);
}

int64_t rp_room_reserve(rp_room *room, int64_t account, int64_t expires_at_ms)
{
    rp_reservation *reservation = reservation_of(room, account);
    if (!reservation) reservation = RP_LIST_ADD(&room->reservations);
    *reservation = (rp_reservation){++room->last_reservation, account, expires_at_ms};
    wake(room);
    return reservation->id;
}

void rp_room_expire_reservations(rp_room *room, int64_t now_ms)
{
    for (size_t i = room->reservations.count; i-- > 0;)
        if (room->reservations.items[i].expires_at_ms <= now_ms)
            drop_reservation(room, &room->reservations.items[i]);
}

static void note_change(rp_room *room)
{
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i]) room->seats[i]->knows_state = false;
    if (!room->started_at && room->match->stage != RP_STAGE_WAITING) room->started_at = time(NULL);
}

static void note_roster_change(rp_room *room)
{
    note_change(room);
    wake(room);
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i]) room->seats[i]->knows_roster = false;
}

rp_seat *rp_room_seat(rp_room *room, const rp_ticket *ticket, const rp_outlet *outlet, void *player,
                      rp_refusal *refusal)
{
    rp_reservation *reservation = reservation_of(room, ticket->account.id);
    if (!reservation || reservation->id != ticket->reservation) {
        RP_REFUSAL_SET(refusal, RP_BAD_TICKET,
                       "the ticket has been used, or has expired; join again");
        return NULL;
    }
    drop_reservation(room, reservation);
    if (!rp_room_admits(room, ticket->account.id, refusal)) return NULL;

    rp_seat *seat = rp_alloc(sizeof *seat);
    while (room->seats[seat->number]) seat->number++;
    seat->room = room;
    seat->account = ticket->account;
    seat->outlet = outlet;
    seat->knows_deadline = room->deadline_ms == 0;
    seat->player = player;
    seat->viewer = rp_viewer_new(&room->replicator);
    room->seats[seat->number] = seat;
    room->seated++;
    rp_match_seat(room->match, seat->number, seat->account.id, &ticket->loadout);
    note_roster_change(room);
    return seat;
}

void rp_seat_leave(rp_seat *seat)
{
    rp_room *room = seat->room;
    rp_match_leave(room->match, seat->number);
    free_seat(seat);
    note_roster_change(room);
}

bool rp_seat_input(rp_seat *seat, const rp_object *message, rp_refusal *refusal)
{
    const rp_schema *schema = seat->room->rules->mode->schema;
    int32_t now = seat->room->match->tick;
    if (rp_mode_has_turns(seat->room->rules->mode))
        return RP_REFUSE(refusal, RP_OUT_OF_PHASE, "this mode takes choices, not inputs");
    rp_inputs inputs;
    if (!rp_inputs_read(message, schema, &inputs, refusal)) return false;
    for (size_t i = 0; i < inputs.count; i++)
        if (!rp_inbox_put(&seat->inbox, schema, &inputs.items[i], now))
            return RP_REFUSE(
                refusal, RP_BAD_FIELD,
                "the input for tick %d is more than %d ticks ahead of the match, which is at %d",
                inputs.items[i].tick, RP_INBOX_TICKS, now);
    return true;
}

static bool read_choice(const rp_room *room, const rp_request *request, rp_choice *choice,
                        rp_refusal *refusal)
{
    return rp_choice_read(rp_request_get(request, "choice"), rp_request_get(request, "with"),
                          room->rules, choice, refusal);
}

static int64_t sequence_of(const rp_request *request)
{
    return rp_object_int_or(rp_request_get(request, "sequence"), 0);
}

bool rp_seat_choose(rp_seat *seat, const rp_request *request, rp_refusal *refusal)
{
    rp_room *room = seat->room;
    rp_choice choice;
    if (!read_choice(room, request, &choice, refusal) ||
        !rp_verdict_accepts(
            rp_match_choose(room->match, seat->number, sequence_of(request), &choice), refusal))
        return false;
    note_change(room);
    wake(room);
    return true;
}

bool rp_seat_preview(const rp_seat *seat, const rp_request *request, rp_preview *preview,
                     rp_refusal *refusal)
{
    const rp_room *room = seat->room;
    rp_choice choice;
    return read_choice(room, request, &choice, refusal) &&
           rp_verdict_accepts(
               rp_match_preview(room->match, seat->number, sequence_of(request), &choice, preview),
               refusal);
}

void rp_seat_resync(rp_seat *seat)
{
    seat->knows_state = false;
    wake(seat->room);
    rp_viewer_release(&seat->room->replicator, &seat->viewer);
}

void rp_room_step(rp_room *room)
{
    const rp_mode *mode = room->rules->mode;
    for (int i = 0; i < room->rules->players_max; i++) {
        rp_input input;
        if (room->seats[i] &&
            rp_inbox_take(&room->seats[i]->inbox, mode->schema, room->match->tick + 1, &input))
            mode->input(room->match, i, &input);
    }
    rp_match_step(room->match);
    note_change(room);
}

void rp_room_keep_time(rp_room *room, int64_t now_ms)
{
    const rp_deadline *deadline = &room->match->deadline;
    if (room->match->stage == RP_STAGE_OVER) return;
    if (deadline->serial == room->deadline_serial && room->deadline_ms &&
        now_ms >= room->deadline_ms)
        rp_room_step(room);
    if (deadline->serial == room->deadline_serial) return;

    int64_t next_ms = deadline->ticks == RP_NO_DEADLINE
                          ? 0
                          : now_ms + deadline->ticks * INT64_C(1000) / RP_TICK_HZ;
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i] && (next_ms || room->deadline_ms))
            room->seats[i]->knows_deadline = false;
    room->deadline_serial = deadline->serial;
    room->deadline_ms = next_ms;
}

void rp_room_describe(const rp_room *room, rp_map *map)
{
    rp_map_int(map, "room", room->id);
    rp_map_text(map, "mode", room->rules->mode->name);
    rp_map_text(map, "rules", room->rules->entry.id);
    rp_map_text(map, "stage", rp_stage_names[room->match->stage]);
    rp_map_int(map, "players", room->seated);
    rp_map_int(map, "max_players", room->match->seat_count);
    rp_picks_write(rp_map_key(map, "setup"), &room->rules->mode->schema->setup,
                   room->rules->catalog, &room->match->setup);
}
