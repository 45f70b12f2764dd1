/* Who may have a seat, and for how long one is kept for them. */
#include "server/room/rooms.h"

rp_seat *rp_room_seat_of(const rp_room *room, int64_t account)
{
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i] && room->seats[i]->account.id == account) return room->seats[i];
    return NULL;
}

bool rp_room_holds_seat_for(const rp_room *room, int64_t account)
{
    const rp_seat *seat = room->away ? rp_room_seat_of(room, account) : NULL;
    return seat && !seat->outlet;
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

static int count_reservations(const rp_room *room, rp_role role, int64_t besides_account)
{
    int count = 0;
    RP_EACH (const rp_reservation, reservation, &room->reservations)
        count += reservation->role == role && reservation->account != besides_account &&
                 (role != RP_ROLE_PLAYER || !rp_room_seat_of(room, reservation->account));
    return count;
}

/* The AI makes way for a person. */
static bool admits_newcomer(const rp_room *room, int64_t account, rp_refusal *refusal)
{
    if (!room->rules->mode->admits(room->match, account))
        return RP_REFUSE(refusal, RP_ROOM_CLOSED, "that match takes no more players");
    return rp_room_people(room) + count_reservations(room, RP_ROLE_PLAYER, account) <
               room->match->seat_count ||
           RP_REFUSE(refusal, RP_ROOM_FULL, "that room is full");
}

bool rp_room_admits(const rp_room *room, int64_t account, rp_role role, rp_refusal *refusal)
{
    if (role == RP_ROLE_SPECTATOR)
        return room->spectators + count_reservations(room, role, account) < RP_SPECTATORS_MAX ||
               RP_REFUSE(refusal, RP_ROOM_FULL, "that room has all the spectators that it allows");
    const rp_seat *own = rp_room_seat_of(room, account);
    if (own)
        return !own->outlet || RP_REFUSE(refusal, RP_ALREADY_SEATED,
                                         "your account already has a seat in that room");
    if (room->facts.is_ranked)
        return RP_REFUSE(refusal, RP_ROOM_CLOSED, "a ranked match is entered only from the queue");
    return admits_newcomer(room, account, refusal);
}

rp_reservation *rp_room_reserve(rp_room *room, int64_t account, rp_role role)
{
    rp_reservation *reservation = reservation_of(room, account);
    if (!reservation) reservation = RP_LIST_ADD(&room->reservations);
    *reservation = (rp_reservation){
        .id = ++room->host->last_reservation,
        .account = account,
        .expires_at_ms = rp_room_now_ms(room) + RP_TICKET_SECONDS * INT64_C(1000),
        .role = role,
        .number = RP_NO_SEAT,
    };
    rp_room_wake(room);
    return reservation;
}

void rp_room_cancel_reservation(rp_room *room, int64_t account)
{
    rp_reservation *reservation = reservation_of(room, account);
    if (!reservation) return;
    drop_reservation(room, reservation);
    rp_room_wake(room);
}

static int free_a_seat(rp_room *room)
{
    int number = 0;
    while (number < room->match->seat_count && room->seats[number]) number++;
    if (number < room->match->seat_count) return number;
    while (!rp_account_is_ai(room->seats[--number]->account.id)) continue;
    rp_seat_give_up(room->seats[number]);
    return number;
}

rp_seat *rp_room_seat(rp_room *room, const rp_ticket *ticket, const rp_outlet *outlet, void *player,
                      rp_refusal *refusal)
{
    const rp_account *account = &ticket->account;
    rp_reservation *found = reservation_of(room, account->id);
    if (!found || found->id != ticket->reservation) {
        RP_REFUSAL_SET(refusal, RP_BAD_TICKET,
                       "the ticket has been used, or has expired; join again");
        return NULL;
    }
    rp_reservation reservation = *found;
    drop_reservation(room, found);
    rp_room_wake(room);
    bool is_placed = reservation.number != RP_NO_SEAT;
    if (!is_placed && !rp_room_admits(room, account->id, reservation.role, refusal)) return NULL;
    if (reservation.role == RP_ROLE_SPECTATOR) return rp_room_watch(room, account, outlet, player);

    rp_seat *seat = rp_room_seat_of(room, account->id);
    if (seat) {
        rp_seat_resume(seat, outlet, player);
        return seat;
    }
    seat = rp_room_add_seat(room, is_placed ? reservation.number : free_a_seat(room), account);
    seat->loadout = ticket->loadout;
    seat->character = rp_character_restore(room->rules->catalog, ticket->character);
    seat->is_ready = reservation.arrives_ready;
    rp_seat_attach(seat, outlet, player);
    rp_seat_enter_match(seat);
    return seat;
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
    bool is_on_the_way = reservation && reservation->role == RP_ROLE_PLAYER;
    return RP_MAX(seat->held_until_ms, is_on_the_way ? reservation->expires_at_ms : 0);
}

static void end_hold(rp_seat *seat)
{
    rp_room *room = seat->room;
    if (rp_room_can_be_suspended(room)) rp_rooms_suspend(room);
    /* If nobody has come back, nobody has outstayed the others. */
    else if (room->awaits_return && room->away == rp_room_people(room))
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
        if (!seat || seat->outlet || rp_account_is_ai(seat->account.id)) continue;
        if (hold_ends_at_ms(seat) <= now_ms)
            end_hold(seat);
        else
            next_ms = RP_MIN(next_ms, hold_ends_at_ms(seat));
    }
    return next_ms;
}
