/* What the handlers that lead to a seat share. */
#pragma once

#include "server/lobby/session.h"

extern const rp_outlet rp_session_outlet;

/* What is said about a match keeps its place among the room's own messages. */
void rp_reply_from_seat(const rp_session *session, rp_map *reply);

/* Answers a request that has given the session this seat. */
void rp_session_sit(rp_session *session, int64_t request_id, rp_seat *seat);

/* Adds the keys of a ticket for the session's reservation in a room. */
void rp_session_add_ticket(const rp_session *session, rp_map *message, const rp_room *room,
                           const rp_reservation *reservation, const rp_picks *loadout);
void rp_reply_with_ticket(const rp_session *session, int64_t request_id, const rp_room *room,
                          const rp_reservation *reservation, const rp_picks *loadout);

/* Of the present pack. */
const rp_rules *rp_lobby_rules(const rp_lobby *lobby, rp_bytes id, rp_refusal *refusal);

/* Answers a `join` for a room that is not open, which may be the account's suspended match. */
void rp_session_join_suspended(rp_session *session, const rp_request *request, int64_t room);
