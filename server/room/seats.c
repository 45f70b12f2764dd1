/* Who has a seat: reserving, taking, dropping, resuming and giving one up. */
#include "server/room/rooms.h"

#include <utlist.h>

rp_seat *rp_room_seat_of(const rp_room *room, int64_t account)
{
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i] && room->seats[i]->account.id == account) return room->seats[i];
    return NULL;
}

/* Reservations */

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
    const rp_seat *own = rp_room_seat_of(room, account);
    if (own)
        return !own->outlet ||
               RP_REFUSE(refusal, RP_ALREADY_SEATED, "your account already has a seat in that room");
    if (!room->rules->mode->admits(room->match, account))
        return RP_REFUSE(refusal, RP_ROOM_CLOSED, "that match takes no more players");
    bool has_free_seat = room->seated + (int)room->reservations.count < room->match->seat_count;
    return has_free_seat || reservation_of(room, account) ||
           RP_REFUSE(refusal, RP_ROOM_FULL, "that room is full");
}

int64_t rp_room_reserve(rp_room *room, int64_t account, int64_t expires_at_ms)
{
    rp_reservation *reservation = reservation_of(room, account);
    if (!reservation) reservation = RP_LIST_ADD(&room->reservations);
    *reservation = (rp_reservation){++room->host->last_reservation, account, expires_at_ms};
    rp_room_wake(room);
    return reservation->id;
}

/* Connections */

static void note_roster_change(rp_room *room)
{
    room->is_regathering &= room->away > 0;
    rp_seat *seat;
    DL_FOREACH (room->audience, seat) seat->knows_roster = false;
    rp_room_note_change(room);
    rp_room_wake(room);
}

static void attach(rp_seat *seat, const rp_outlet *outlet, void *player)
{
    rp_room *room = seat->room;
    seat->outlet = outlet;
    seat->player = player;
    seat->is_leaving = seat->knows_roster = false;
    seat->knows_deadline = room->deadline_ms == 0;
    seat->viewer = rp_viewer_new(&room->replicator);
    DL_APPEND(room->audience, seat);
    room->away--;
}

/* Frees a seat that has been given up. */
static void detach(rp_seat *seat)
{
    rp_room *room = seat->room;
    DL_DELETE(room->audience, seat);
    rp_viewer_release(&room->replicator, &seat->viewer);
    rp_buffer_free(&seat->held);
    seat->outlet = NULL;
    if (seat->number == RP_NO_SEAT) {
        free(seat);
        return;
    }
    seat->held_until_ms = rp_room_now_ms(room) + room->host->grace_ms;
    room->away++;
}

void rp_seat_dismiss(rp_seat *seat)
{
    seat->outlet->dismiss(seat->player);
    detach(seat);
}

void rp_seat_see_off(rp_seat *seat)
{
    seat->is_leaving = true;
    if (seat->held.size == 0) rp_seat_dismiss(seat);
}

void rp_seat_drop(rp_seat *seat)
{
    rp_room *room = seat->room;
    detach(seat);
    note_roster_change(room);
}

void rp_seat_resume(rp_seat *seat, const rp_outlet *outlet, void *player)
{
    rp_room *room = seat->room;
    if (seat->outlet) {
        rp_seat_announce_loss(seat, "replaced", "another connection has taken this seat");
        rp_seat_dismiss(seat);
    }
    rp_inbox_restart(&seat->inbox);
    attach(seat, outlet, player);

    /* Now that somebody is waiting, the others have only the usual time to come. */
    int64_t latest_ms = rp_room_now_ms(room) + room->host->grace_ms;
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i])
            room->seats[i]->held_until_ms = RP_MIN(room->seats[i]->held_until_ms, latest_ms);
    note_roster_change(room);
}

/* The match's seats */

rp_seat *rp_room_add_seat(rp_room *room, int number, const rp_account *account)
{
    rp_seat *seat = rp_alloc(sizeof *seat);
    seat->room = room;
    seat->number = number;
    seat->account = *account;
    room->seats[number] = seat;
    room->seated++;
    room->away++;
    room->has_unsaved_roll = true;
    return seat;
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
    rp_room_wake(room);
    if (!rp_room_admits(room, ticket->account.id, refusal)) return NULL;

    rp_seat *seat = rp_room_seat_of(room, ticket->account.id);
    if (seat) {
        rp_seat_resume(seat, outlet, player);
        return seat;
    }
    int number = 0;
    while (room->seats[number]) number++;
    seat = rp_room_add_seat(room, number, &ticket->account);
    attach(seat, outlet, player);
    rp_journal_seat(&room->journal, number, seat->account.id, &ticket->loadout);
    note_roster_change(room);
    return seat;
}

void rp_seat_give_up(rp_seat *seat)
{
    rp_room *room = seat->room;
    rp_journal_leave(&room->journal, seat->number);
    room->seats[seat->number] = NULL;
    room->seated--;
    room->has_unsaved_roll = true;
    seat->number = RP_NO_SEAT;
    if (!seat->outlet) {
        room->away--;
        free(seat);
    }
    note_roster_change(room);
}

/* Expiry */

static int64_t expire_reservations(rp_room *room, int64_t now_ms)
{
    int64_t next_ms = INT64_MAX;
    for (size_t i = room->reservations.count; i-- > 0;) {
        rp_reservation *reservation = &room->reservations.items[i];
        if (reservation->expires_at_ms <= now_ms)
            drop_reservation(room, reservation);
        else
            next_ms = RP_MIN(next_ms, reservation->expires_at_ms);
    }
    return next_ms;
}

/* A player who has asked for a ticket back is on their way. */
static int64_t hold_ends_at_ms(const rp_seat *seat)
{
    const rp_reservation *reservation = reservation_of(seat->room, seat->account.id);
    return RP_MAX(seat->held_until_ms, reservation ? reservation->expires_at_ms : 0);
}

static void end_hold(rp_seat *seat)
{
    rp_room *room = seat->room;
    if (rp_room_can_be_suspended(room))
        rp_rooms_suspend(room);
    /* If nobody has come back, nobody has outstayed the others. */
    else if (room->is_regathering && room->away == room->seated)
        rp_rooms_finish(room);
    else
        rp_seat_give_up(seat);
}

int64_t rp_room_expire(rp_room *room)
{
    int64_t now_ms = rp_room_now_ms(room);
    int64_t next_ms = expire_reservations(room, now_ms);
    for (int i = 0; i < room->rules->players_max && room->away > 0; i++) {
        rp_seat *seat = room->seats[i];
        if (room->is_closed || room->match->stage == RP_STAGE_OVER) break;
        if (!seat || seat->outlet) continue;
        if (hold_ends_at_ms(seat) <= now_ms)
            end_hold(seat);
        else
            next_ms = RP_MIN(next_ms, hold_ends_at_ms(seat));
    }
    return next_ms;
}
