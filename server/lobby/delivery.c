/* A seat's say in what it is sent, and by which way. */
#include "server/lobby/seating.h"

#include <sodium.h>

bool rp_handle_lane(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (rp_room_has_turns(session->seat->room))
        return RP_REFUSE(refusal, RP_FORBIDDEN, "only a real-time mode has a fast lane");
    rp_lane_keys keys;
    if (!rp_connection_open_lane(session->connection, &keys, refusal)) return false;
    rp_map reply = rp_reply_begin(session, request->id);
    rp_map_int(&reply, "lane", keys.id);
    rp_map_binary(&reply, "client_key", (rp_bytes){keys.to_server.bytes, RP_KEY_BYTES});
    rp_map_binary(&reply, "server_key", (rp_bytes){keys.to_client.bytes, RP_KEY_BYTES});
    rp_reply_from_seat(session, &reply);
    sodium_memzero(&keys, sizeof keys);
    return true;
}

bool rp_handle_follow(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_seat *seat = session->seat;
    int64_t number = rp_object_int_or(rp_request_get(request, "seat"), 0);
    if (seat->role != RP_ROLE_SPECTATOR)
        return RP_REFUSE(refusal, RP_FORBIDDEN, "only a spectator may look from another seat");
    if (number >= seat->room->rules->players_max || !seat->room->seats[number])
        return RP_REFUSE(refusal, RP_NOT_FOUND, "nobody is in that seat");
    seat->viewer.followed_seat = (int)number;
    rp_reply_empty_from_seat(session, request->id);
    return true;
}

bool rp_handle_roster_changes(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    session->seat->viewer.roster.takes_changes = true;
    rp_reply_empty_from_seat(session, request->id);
    return true;
}
