/* One seat's next update. */
#include "server/room/room.h"

enum { NOT_CAPTURED = -2 };

void rp_room_begin_updates(rp_room *room)
{
    room->replicator.captured_for = NOT_CAPTURED;
    room->replicator.roster.is_checked = false;
}

static void tell_of_lost_events(rp_seat *seat)
{
    rp_room *room = seat->room;
    int64_t lost = rp_viewer_skip_lost_events(&room->replicator, &seat->viewer);
    if (lost == 0) return;
    rp_map message = rp_message_begin(&room->message, "missed", 0);
    rp_map_int(&message, "events", lost);
    rp_seat_send(seat, rp_message_end(&message));
}

/* A spectator whose choice has left looks from the next seat that is taken. */
static int32_t focus_of(const rp_seat *seat)
{
    const rp_room *room = seat->room;
    int seats = room->rules->players_max;
    int number = seat->role == RP_ROLE_PLAYER ? seat->number : seat->viewer.followed_seat;
    if (room->facts.is_gathering || room->seated == 0 || number == RP_NO_SEAT) return 0;
    while (!room->seats[number]) number = (number + 1) % seats;
    return room->rules->mode->focus(room->match, number);
}

/* A closed room's last update has to arrive, and before the result. */
static bool check_lane(rp_seat *seat)
{
    if (!seat->outlet->can_post) return false;
    rp_receipt receipt;
    bool can_post = seat->outlet->can_post(seat->player, &receipt);
    rp_viewer_confirm(&seat->viewer, receipt);
    return can_post && !seat->room->is_closed;
}

void rp_seat_send_update(rp_seat *seat)
{
    rp_room *room = seat->room;
    rp_replicator *replicator = &room->replicator;
    rp_viewer *viewer = &seat->viewer;
    const rp_mode *mode = room->rules->mode;
    int in_match = room->facts.is_gathering ? RP_NO_SEAT : seat->number;
    int seen_from = mode->has_private_views ? in_match : RP_NO_SEAT;
    if (replicator->captured_for != seen_from)
        rp_replicator_capture(replicator, room->match, seen_from);

    viewer->needs_stream |= !check_lane(seat);
    tell_of_lost_events(seat);
    if (viewer->interest) viewer->interest->focus = focus_of(seat);
    rp_own own = {0};
    if (in_match != RP_NO_SEAT) mode->own(room->match, in_match, &own);
    if (rp_viewer_update(replicator, viewer, &own, seat->inbox.newest_tick, &room->message))
        seat->outlet->post(seat->player, viewer->epoch, rp_buffer_bytes(&room->message));
    else
        rp_seat_send(seat, rp_buffer_bytes(&room->message));
    seat->knows_state = true;
}
