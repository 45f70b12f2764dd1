/* Messages that must not leave before a save is stored. They are made at once, in their order, and
 * wait with their seat, so that a player is never shown a turn that a crash could take back. */
#include "server/room/saving.h"

#include <utlist.h>

enum { HELD_BYTES_MAX = 256 * 1024 };

typedef struct {
    uint32_t awaited_save, size;
} label;

static uint32_t save_that_covers_all(const rp_room *room)
{
    if (room->is_closed) return room->last_save;
    if (!rp_room_has_turns(room)) return room->saves_stored;
    return room->saves_begun + rp_room_has_unsaved_news(room);
}

void rp_seat_send(rp_seat *seat, rp_bytes message)
{
    label held = {save_that_covers_all(seat->room), (uint32_t)message.size};
    if (held.awaited_save == seat->room->saves_stored || seat->role == RP_ROLE_OBSERVER) {
        seat->outlet->send(seat->player, message);
        return;
    }
    rp_buffer_append(&seat->held, (rp_bytes){(const uint8_t *)&held, sizeof held});
    rp_buffer_append(&seat->held, message);
}

bool rp_seat_is_congested(const rp_seat *seat)
{
    return seat->held.size > HELD_BYTES_MAX || seat->outlet->is_congested(seat->player);
}

static void release(rp_seat *seat)
{
    rp_bytes rest = rp_buffer_bytes(&seat->held);
    while (rest.size > 0) {
        label held;
        memcpy(&held, rest.data, sizeof held);
        if (held.awaited_save > seat->room->saves_stored) break;
        rp_bytes_take(&rest, sizeof held);
        seat->outlet->send(seat->player, rp_bytes_take(&rest, held.size));
    }
    if (rest.size < seat->held.size) rp_buffer_drop_front(&seat->held, seat->held.size - rest.size);
    if (seat->is_leaving) rp_seat_see_off(seat);
}

void rp_room_release_held(rp_room *room)
{
    rp_seat *seat;
    rp_seat *next;
    DL_FOREACH_SAFE (room->audience, seat, next) release(seat);
}
