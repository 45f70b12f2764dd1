/* A seat's life: its place in the match, and the connections that come and go. */
#include "server/room/rooms.h"
#include "server/room/shifts.h"

#include <utlist.h>

void rp_room_note_roster_change(rp_room *room)
{
    room->awaits_return &= room->away > 0;
    rp_seat *seat;
    DL_FOREACH (room->audience, seat) seat->knows_roster = false;
    rp_room_note_change(room);
    rp_room_wake(room);
}

static rp_seat *new_seat(rp_room *room, rp_role role, int number, const rp_account *account)
{
    rp_seat *seat = rp_alloc(sizeof *seat);
    seat->room = room;
    seat->role = role;
    seat->number = number;
    seat->loadout = rp_no_picks;
    if (account) seat->account = *account;
    return seat;
}

void rp_seat_free(rp_seat *seat)
{
    if (!seat) return;
    free(seat->muted.items);
    free(seat->character);
    free(seat);
}

/* Connections */

void rp_seat_attach(rp_seat *seat, const rp_outlet *outlet, void *player)
{
    rp_room *room = seat->room;
    seat->outlet = outlet;
    seat->player = player;
    seat->is_leaving = false;
    seat->knows_deadline = room->deadline_ms == 0;
    seat->viewer = rp_viewer_new(&room->replicator);
    if (room->rules->view_distance && seat->role != RP_ROLE_OBSERVER) {
        seat->viewer.interest = rp_interest_new(room->rules->view_distance);
        seat->viewer.shift =
            rp_shift_of(seat->number == RP_NO_SEAT ? room->spectators : seat->number);
    }
    DL_APPEND(room->audience, seat);
    room->away -= seat->role == RP_ROLE_PLAYER;
    room->spectators += seat->role == RP_ROLE_SPECTATOR;
    rp_room_note_roster_change(room);
}

/* Frees a seat that is not in the match. */
static void detach(rp_seat *seat)
{
    rp_room *room = seat->room;
    DL_DELETE(room->audience, seat);
    rp_viewer_free(&seat->viewer);
    rp_buffer_free(&seat->held);
    seat->outlet = NULL;
    room->spectators -= seat->role == RP_ROLE_SPECTATOR;
    if (seat->number == RP_NO_SEAT) {
        rp_seat_free(seat);
        return;
    }
    seat->held_until_ms = rp_room_now_ms(room) + room->host->grace_ms;
    room->away++;
}

void rp_seat_drop(rp_seat *seat)
{
    rp_room *room = seat->room;
    bool is_on_roster = seat->number != RP_NO_SEAT || seat->role == RP_ROLE_SPECTATOR;
    detach(seat);
    if (is_on_roster && !room->is_closed) rp_room_note_roster_change(room);
}

void rp_seat_dismiss(rp_seat *seat)
{
    seat->outlet->dismiss(seat->player);
    rp_seat_drop(seat);
}

void rp_seat_see_off(rp_seat *seat)
{
    seat->is_leaving = true;
    if (seat->held.size == 0) rp_seat_dismiss(seat);
}

void rp_seat_resume(rp_seat *seat, const rp_outlet *outlet, void *player)
{
    rp_room *room = seat->room;
    if (seat->outlet) {
        seat->outlet->send(
            seat->player,
            rp_room_write_loss(room, "replaced", "another connection has taken this seat"));
        rp_seat_dismiss(seat);
    }
    rp_inbox_restart(&seat->inbox);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): dismissal frees only a seat with no number */
    rp_seat_attach(seat, outlet, player);

    /* Now that somebody is waiting, the others have only the usual time to come. */
    int64_t latest_ms = rp_room_now_ms(room) + room->host->grace_ms;
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i])
            room->seats[i]->held_until_ms = RP_MIN(room->seats[i]->held_until_ms, latest_ms);
}

rp_seat *rp_room_watch(rp_room *room, const rp_account *account, const rp_outlet *outlet,
                       void *player)
{
    rp_seat *seat =
        new_seat(room, account ? RP_ROLE_SPECTATOR : RP_ROLE_OBSERVER, RP_NO_SEAT, account);
    rp_seat_attach(seat, outlet, player);
    return seat;
}

/* The match's seats */

rp_seat *rp_room_add_seat(rp_room *room, int number, const rp_account *account)
{
    rp_seat *seat = new_seat(room, RP_ROLE_PLAYER, number, account);
    room->seats[number] = seat;
    room->seated++;
    if (rp_account_is_ai(account->id))
        room->ai_players++;
    else
        room->away++;
    room->has_unsaved_roll = true;
    return seat;
}

void rp_seat_enter_match(rp_seat *seat)
{
    rp_room *room = seat->room;
    if (!room->facts.is_gathering) {
        if (seat->character) rp_journal_bring(&room->journal, seat->account.id, seat->character);
        rp_journal_seat(&room->journal, seat->number, seat->account.id, &seat->loadout);
        free(seat->character);
        seat->character = NULL;
    }
    rp_room_note_roster_change(room);
}

void rp_seat_give_up(rp_seat *seat)
{
    rp_room *room = seat->room;
    if (!room->facts.is_gathering) rp_journal_leave(&room->journal, seat->number);
    room->seats[seat->number] = NULL;
    room->seated--;
    room->has_unsaved_roll = true;
    seat->number = RP_NO_SEAT;
    if (rp_account_is_ai(seat->account.id))
        room->ai_players--;
    else if (!seat->outlet)
        room->away--;
    if (!seat->outlet) rp_seat_free(seat);
    rp_room_note_roster_change(room);
}
