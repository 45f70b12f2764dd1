/* What a player does from a seat. */
#include "proto/input.h"
#include "server/room/picks.h"
#include "server/room/rooms.h"

/* A client may run this far ahead of the disk. */
enum { SAVES_UNDER_WAY_MAX = 32 };

static bool has_part_in_match(const rp_seat *seat)
{
    return seat->number != RP_NO_SEAT && !seat->room->is_closed;
}

bool rp_seat_input(rp_seat *seat, const rp_object *message, rp_refusal *refusal)
{
    const rp_schema *schema = seat->room->rules->mode->schema;
    int32_t now = seat->room->match->tick;
    if (rp_room_has_turns(seat->room))
        return RP_REFUSE(refusal, RP_OUT_OF_PHASE, "this mode takes choices, not inputs");
    if (seat->role != RP_ROLE_PLAYER)
        return RP_REFUSE(refusal, RP_FORBIDDEN, "a spectator cannot play");
    rp_inputs inputs;
    if (!rp_inputs_read(message, schema, &inputs, refusal)) return false;
    for (size_t i = 0; i < inputs.count && has_part_in_match(seat); i++)
        if (!rp_inbox_put(&seat->inbox, schema, &inputs.items[i], now))
            return RP_REFUSE(
                refusal, RP_BAD_FIELD,
                "the input for tick %d is more than %d ticks ahead of the match, which is at %d",
                inputs.items[i].tick, RP_INBOX_TICKS, now);
    return true;
}

bool rp_seat_may_ask(rp_seat *seat, rp_refusal *refusal)
{
    rp_room *room = seat->room;
    if (rp_room_has_turns(room) && rp_store_trouble(room->host->saves)) {
        if (seat->role == RP_ROLE_PLAYER) rp_room_restart_deadline(room);
        return RP_REFUSE(refusal, RP_UNAVAILABLE,
                         "the server cannot store moves just now; try again soon");
    }
    if (room->saves_begun - room->saves_stored >= SAVES_UNDER_WAY_MAX ||
        (seat->held.size > 0 && rp_seat_is_congested(seat)))
        return RP_REFUSE(refusal, RP_UNAVAILABLE, "earlier moves are still being stored");
    return true;
}

static bool read_choice(const rp_seat *seat, const rp_request *request, rp_choice *choice,
                        rp_refusal *refusal)
{
    if (seat->role != RP_ROLE_PLAYER)
        return RP_REFUSE(refusal, RP_FORBIDDEN, "a spectator cannot play");
    if (!has_part_in_match(seat))
        return RP_REFUSE(refusal, RP_OUT_OF_TURN, "your part in the match is over");
    return rp_choice_read(rp_request_get(request, "choice"), rp_request_get(request, "with"),
                          seat->room->rules, choice, refusal);
}

static int64_t sequence_of(const rp_request *request)
{
    return rp_object_int_or(rp_request_get(request, "sequence"), 0);
}

bool rp_seat_choose(rp_seat *seat, const rp_request *request, rp_refusal *refusal)
{
    rp_room *room = seat->room;
    rp_choice choice;
    if (!read_choice(seat, request, &choice, refusal) ||
        !rp_verdict_accepts(
            rp_journal_choose(&room->journal, seat->number, sequence_of(request), &choice),
            refusal))
        return false;
    room->has_unsaved_roll |= !room->facts.has_had_choices;
    room->facts.has_had_choices = true;
    rp_room_note_change(room);
    rp_room_wake(room);
    return true;
}

bool rp_seat_preview(const rp_seat *seat, const rp_request *request, rp_preview *preview,
                     rp_refusal *refusal)
{
    rp_choice choice;
    return read_choice(seat, request, &choice, refusal) &&
           rp_verdict_accepts(rp_match_preview(seat->room->match, seat->number,
                                               sequence_of(request), &choice, preview),
                              refusal);
}

void rp_seat_resync(rp_seat *seat)
{
    seat->knows_state = false;
    rp_room_wake(seat->room);
    rp_viewer_release(&seat->viewer);
}
