/* What a room sends: the roster, the deadline, updates and the result. */
#include "server/room/room.h"

static void send_message(const rp_seat *seat)
{
    seat->outlet->send(seat->player, rp_buffer_bytes(&seat->room->message));
}

static void write_roster(rp_room *room)
{
    rp_map message = rp_message_begin(&room->message, "roster", 0);
    rp_write_array(rp_map_key(&message, "players"), (size_t)room->seated);
    for (int i = 0; i < room->rules->players_max; i++) {
        const rp_seat *seat = room->seats[i];
        if (!seat) continue;
        rp_map player = rp_map_begin(&room->message);
        rp_map_int(&player, "seat", i);
        rp_map_int(&player, "account", seat->account.id);
        rp_map_text(&player, "name", seat->account.name);
        if (seat->account.costume[0]) rp_map_text(&player, "costume", seat->account.costume);
        rp_map_end(&player);
    }
    rp_map_end(&message);
}

static void send_deadline(rp_seat *seat, int64_t now_ms)
{
    rp_room *room = seat->room;
    rp_map message = rp_message_begin(&room->message, "deadline", 0);
    if (room->deadline_ms) rp_map_int(&message, "ms", RP_MAX(room->deadline_ms - now_ms, 0));
    rp_map_end(&message);
    send_message(seat);
    seat->knows_deadline = true;
}

static void send_update(rp_seat *seat)
{
    rp_room *room = seat->room;
    int64_t lost = rp_viewer_skip_lost_events(&room->replicator, &seat->viewer);
    if (lost > 0) {
        rp_map message = rp_message_begin(&room->message, "missed", 0);
        rp_map_int(&message, "events", lost);
        rp_map_end(&message);
        send_message(seat);
    }
    rp_own own = {0};
    room->rules->mode->own(room->match, seat->number, &own);
    rp_viewer_update(&room->replicator, &seat->viewer, &own, seat->inbox.newest_tick,
                     &room->message);
    send_message(seat);
    seat->knows_state = true;
}

static bool broadcast(rp_room *room, int64_t now_ms, bool even_if_congested)
{
    rp_seat *ready[RP_SEATS_MAX];
    size_t count = 0;
    int64_t oldest_needed = INT64_MAX;
    for (int i = 0; i < room->rules->players_max; i++) {
        rp_seat *seat = room->seats[i];
        if (!seat || seat->knows_state) continue;
        if (even_if_congested || !seat->outlet->is_congested(seat->player))
            ready[count++] = seat;
        else
            oldest_needed = RP_MIN(oldest_needed, seat->viewer.next_event);
    }

    /* Names come first, so that an update never shows a seat that the client cannot label. */
    room->message.size = 0;
    for (size_t i = 0; i < count; i++) {
        if (ready[i]->knows_roster) continue;
        if (room->message.size == 0) write_roster(room);
        send_message(ready[i]);
        ready[i]->knows_roster = true;
    }

    for (size_t i = 0; i < count; i++) {
        bool is_private = room->rules->mode->has_private_views;
        if (is_private || i == 0)
            rp_replicator_capture(&room->replicator, room->match,
                                  is_private ? ready[i]->number : RP_NO_SEAT);
        if (!ready[i]->knows_deadline && room->match->stage != RP_STAGE_OVER)
            send_deadline(ready[i], now_ms);
        send_update(ready[i]);
    }
    rp_replicator_trim(&room->replicator, oldest_needed);
    return oldest_needed == INT64_MAX;
}

bool rp_room_broadcast(rp_room *room, int64_t now_ms)
{
    return broadcast(room, now_ms, false);
}

static void write_standing(rp_buffer *out, const rp_standing *standing)
{
    rp_map map = rp_map_begin(out);
    rp_map_int(&map, "account", standing->account);
    rp_map_int(&map, "side", standing->side);
    rp_map_text(&map, "outcome", rp_outcome_name(standing->outcome));
    rp_map_bool(&map, "left_early", standing->left_early);
    rp_map_int(&map, "score", standing->tally.score);
    rp_map_int(&map, "kills", standing->tally.kills);
    rp_map_int(&map, "deaths", standing->tally.deaths);
    rp_map_int(&map, "damage_dealt", standing->tally.damage_dealt);
    rp_map_int(&map, "damage_taken", standing->tally.damage_taken);
    rp_map_end(&map);
}

void rp_room_announce_result(rp_room *room, const rp_result *result)
{
    broadcast(room, room->deadline_ms, true);
    rp_map message = rp_message_begin(&room->message, "result", 0);
    rp_map_int(&message, "room", room->id);
    rp_map_text(&message, "ending", result->ending);
    rp_map_int(&message, "ticks", result->ticks);
    rp_map_bool(&message, "practice", result->is_practice);
    rp_write_array(rp_map_key(&message, "players"), result->standings.count);
    RP_EACH (const rp_standing, standing, &result->standings)
        write_standing(&room->message, standing);
    rp_map_end(&message);
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i]) send_message(room->seats[i]);
}
