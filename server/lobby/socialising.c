/* What players do in a room besides playing: getting ready, calling in the AI, and talking. */
#include "server/lobby/seating.h"
#include "server/room/picks.h"

bool rp_handle_ready(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_seat *seat = session->seat;
    const rp_object *picked = rp_request_get(request, "loadout");
    rp_picks loadout;
    if (!rp_seat_may_ask(seat, refusal) ||
        !rp_loadout_read(picked, seat->room->rules, &loadout, refusal) ||
        !rp_seat_set_ready(seat, rp_request_flag_or_true(request, "ready"),
                           picked ? &loadout : NULL, refusal))
        return false;
    rp_reply_empty_from_seat(session, request->id);
    return true;
}

bool rp_handle_fill(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_seat *seat = session->seat;
    if (!rp_seat_may_ask(seat, refusal) || !rp_seat_may_fill(seat, refusal)) return false;
    int64_t count =
        RP_MIN(rp_object_int_or(rp_request_get(request, "count"), RP_SEATS_MAX), RP_SEATS_MAX);
    int filled = rp_room_fill(seat->room, (int)count);
    rp_map reply = rp_reply_begin(session, request->id);
    rp_map_int(&reply, "filled", filled);
    rp_reply_from_seat(session, &reply);
    return true;
}

/* Neither changes the match, so their replies wait for no save. */

bool rp_handle_chat(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!rp_mutes_allow(&session->lobby->admin->mutes, session->seat->account.id, refusal) ||
        !rp_seat_say(session->seat, rp_object_bytes(rp_request_get(request, "text")), refusal))
        return false;
    rp_reply_empty(session, request->id);
    return true;
}

bool rp_handle_mute(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    int64_t account = rp_object_int_or(rp_request_get(request, "account"), 0);
    if (!rp_seat_mute(session->seat, account, rp_request_flag_or_true(request, "muted"), refusal))
        return false;
    rp_reply_empty(session, request->id);
    return true;
}
