/* Before a match: getting ready, and the AI in empty seats. */
#include "server/room/room.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_playing_here(const rp_seat *seat, rp_refusal *refusal)
{
    return (seat->number != RP_NO_SEAT && !seat->room->is_closed) ||
           RP_REFUSE(refusal, RP_FORBIDDEN, "that is for those who play in this room");
}

bool rp_seat_set_ready(rp_seat *seat, bool is_ready, const rp_picks *loadout, rp_refusal *refusal)
{
    rp_room *room = seat->room;
    if (!is_playing_here(seat, refusal)) return false;
    if (!room->facts.is_gathering || room->facts.is_ranked)
        return RP_REFUSE(refusal, RP_OUT_OF_PHASE,
                         "this room is not waiting for anyone to be ready");
    seat->is_ready = is_ready;
    if (loadout) seat->loadout = *loadout;
    room->has_unsaved_roll = true;
    rp_room_note_roster_change(room);
    return true;
}

/* The AI */

const rp_seat *rp_room_leader(const rp_room *room)
{
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i] && room->seats[i]->outlet) return room->seats[i];
    return NULL;
}

bool rp_seat_may_fill(const rp_seat *seat, rp_refusal *refusal)
{
    const rp_room *room = seat->room;
    if (!is_playing_here(seat, refusal)) return false;
    if (room->facts.is_ranked)
        return RP_REFUSE(refusal, RP_FORBIDDEN, "a ranked match has no AI players");
    if (seat != rp_room_leader(room))
        return RP_REFUSE(refusal, RP_FORBIDDEN, "only the room's leader may add AI players");
    if (!room->rules->mode->admits(room->match, room->facts.last_ai_account - 1))
        return RP_REFUSE(refusal, RP_ROOM_CLOSED, "this match takes no AI players now");
    return true;
}

int rp_room_fill(rp_room *room, int count)
{
    int filled = 0;
    for (int number = 0; number < room->match->seat_count && filled < count; number++) {
        rp_account account = {room->facts.last_ai_account - 1};
        if (room->seats[number]) continue;
        if (!room->rules->mode->admits(room->match, account.id)) break;
        room->facts.last_ai_account = account.id;
        snprintf(account.name, sizeof account.name, "AI %" PRId64, -account.id);
        rp_seat *seat = rp_room_add_seat(room, number, &account);
        seat->is_ready = true;
        rp_seat_enter_match(seat);
        filled++;
    }
    return filled;
}

/* Beginning */

static bool is_everyone_ready(const rp_room *room)
{
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i] && !room->seats[i]->is_ready) return false;
    int needed = rp_room_has_turns(room) ? room->match->seat_count : room->rules->players_min;
    return room->away == 0 && rp_room_people(room) > 0 && room->seated >= needed;
}

static void begin(rp_room *room)
{
    room->facts.is_gathering = false;
    room->has_unsaved_roll = true;
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i]) rp_seat_enter_match(room->seats[i]);
}

bool rp_room_gather(rp_room *room)
{
    if (room->match->stage != RP_STAGE_WAITING) return true;
    bool lacks_someone = rp_room_people(room) < room->facts.expected_players;
    bool still_expects = room->facts.is_gathering && rp_room_now_ms(room) < room->expects_until_ms;
    if (lacks_someone && still_expects) return true;
    if (lacks_someone && room->facts.is_ranked) return false;
    if (room->facts.wanted_ai_players && rp_room_people(room) > 0) {
        rp_room_fill(room, room->facts.wanted_ai_players);
        room->facts.wanted_ai_players = 0;
    }
    if (room->facts.is_gathering && is_everyone_ready(room)) begin(room);
    return true;
}
