/* What the handlers that lead to a seat share. */
#pragma once

#include "server/lobby/session.h"

extern const rp_outlet rp_session_outlet;

/* Answers a request that has given the session this seat. */
void rp_session_sit(rp_session *session, int64_t request_id, rp_seat *seat);

/* Reserves a seat in a room that admits the session's account. */
void rp_reply_with_ticket(rp_session *session, int64_t request_id, rp_room *room,
                          const rp_picks *loadout);

/* Answers a `join` for a room that is not open, which may be the account's suspended match. */
void rp_session_join_suspended(rp_session *session, const rp_request *request, int64_t room);
