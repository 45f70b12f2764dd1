/* What the handlers that lead to a seat share. */
#pragma once

#include "server/lobby/session.h"

extern const rp_outlet rp_session_outlet;

/* What is said about a match keeps its place among the room's own messages. */
void rp_reply_from_seat(const rp_session *session, rp_map *reply);
void rp_reply_empty_from_seat(const rp_session *session, int64_t request_id);

/* Answers a request that has given the session this seat. */
void rp_session_sit(rp_session *session, int64_t request_id, rp_seat *seat);

/* Begins an order that may lead to reservations, and if it is for one site, to a new room there. */
rp_map rp_lobby_begin_order(const rp_lobby *lobby, rp_buffer *out, const char *type, rp_site *site);

/* Adds the keys of a ticket for a place that a site has reserved for the session. */
void rp_session_add_ticket(const rp_session *session, rp_map *message, const rp_site *site,
                           int64_t room, const rp_object *place);
