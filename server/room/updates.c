/* One seat's next update. */
#include "server/room/room.h"

enum { NOT_CAPTURED = -2 };

void rp_room_begin_updates(rp_room *room)
{
    room->replicator.captured_for = NOT_CAPTURED;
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

void rp_seat_send_update(rp_seat *seat)
{
    rp_room *room = seat->room;
    const rp_mode *mode = room->rules->mode;
    int in_match = room->facts.is_gathering ? RP_NO_SEAT : seat->number;
    int seen_from = mode->has_private_views ? in_match : RP_NO_SEAT;
    if (room->replicator.captured_for != seen_from)
        rp_replicator_capture(&room->replicator, room->match, seen_from);

    tell_of_lost_events(seat);
    rp_own own = {0};
    if (in_match != RP_NO_SEAT) mode->own(room->match, in_match, &own);
    rp_viewer_update(&room->replicator, &seat->viewer, &own, seat->inbox.newest_tick,
                     &room->message);
    rp_seat_send(seat, rp_buffer_bytes(&room->message));
    seat->knows_state = true;
}
