/* What a room sends: the roster, the deadline, updates and the result. */
#include "server/room/shifts.h"
#include "server/store/matches.h"

#include <utlist.h>

enum { EVERY_SHIFT = -1 };

static void send_message(rp_seat *seat)
{
    rp_seat_send(seat, rp_buffer_bytes(&seat->room->message));
}

static void send_roster(rp_seat *reader)
{
    rp_seat_send(reader, rp_roster_for(reader));
    reader->knows_roster = reader->viewer.needs_stream = true;
}

static void send_deadline(rp_seat *seat)
{
    rp_room *room = seat->room;
    rp_map message = rp_message_begin(&room->message, "deadline", 0);
    if (room->deadline_ms)
        rp_map_int(&message, "ms", RP_MAX(room->deadline_ms - rp_room_now_ms(room), 0));
    rp_map_end(&message);
    send_message(seat);
    seat->knows_deadline = true;
}

static void bring_up_to_date(rp_seat *seat)
{
    /* Names come first, so that an update never shows a seat that the client cannot label. */
    if (!seat->knows_roster) send_roster(seat);
    if (!seat->knows_deadline && seat->room->match->stage != RP_STAGE_OVER) send_deadline(seat);
    rp_seat_send_update(seat);
}

static bool broadcast(rp_room *room, int shift, bool even_if_congested)
{
    rp_room_begin_updates(room);
    int64_t oldest_needed = INT64_MAX;
    bool is_anyone_behind = false;
    rp_seat *seat;
    DL_FOREACH (room->audience, seat) {
        if (seat->is_leaving) continue;
        /* What went by a lane may not have arrived, and there will be no more to make up for it. */
        if (room->is_closed && seat->viewer.unconfirmed.count > 0) seat->knows_state = false;
        bool is_due = !seat->knows_state && (shift == EVERY_SHIFT || shift == seat->viewer.shift);
        if (is_due && (even_if_congested || !rp_seat_is_congested(seat))) bring_up_to_date(seat);
        is_anyone_behind |= !seat->knows_state;
        oldest_needed = RP_MIN(oldest_needed, seat->viewer.next_event);
    }
    rp_replicator_trim(&room->replicator, oldest_needed);
    return !is_anyone_behind;
}

static bool works_in_shifts(const rp_room *room)
{
    return room->rules->view_distance && !rp_room_has_turns(room) && !room->is_closed &&
           !room->facts.is_gathering && !rp_room_is_paused(room);
}

void rp_room_serve_shift(rp_room *room)
{
    if (works_in_shifts(room)) broadcast(room, rp_shift_of(room->match->tick), false);
}

bool rp_room_broadcast(rp_room *room)
{
    return broadcast(room, works_in_shifts(room) ? RP_NO_SHIFT : EVERY_SHIFT, false);
}

void rp_result_message_write(rp_buffer *out, int64_t room, const rp_result *result)
{
    rp_map message = rp_message_begin(out, "result", 0);
    rp_map_int(&message, "room", room);
    rp_map_text(&message, "ending", result->ending);
    rp_map_int(&message, "ticks", result->ticks);
    rp_map_bool(&message, "practice", result->is_practice);
    if (result->next) rp_map_text(&message, "next", result->next);
    rp_write_array(rp_map_key(&message, "players"), result->standings.count);
    RP_EACH (const rp_standing, standing, &result->standings) {
        rp_map player = rp_map_begin(out);
        rp_standing_describe(&player, standing);
        rp_map_end(&player);
    }
    rp_map_end(&message);
}

void rp_room_announce_result(rp_room *room, const rp_result *result)
{
    broadcast(room, EVERY_SHIFT, true);
    rp_result_message_write(&room->message, room->id, result);
    rp_seat *seat;
    DL_FOREACH (room->audience, seat)
        if (!seat->is_leaving) send_message(seat);
}

rp_bytes rp_room_write_loss(rp_room *room, const char *code, const char *why)
{
    rp_map message = rp_message_begin(&room->message, "unseated", 0);
    rp_map_int(&message, "room", room->id);
    rp_map_text(&message, "code", code);
    rp_map_text(&message, "message", why);
    return rp_message_end(&message);
}
