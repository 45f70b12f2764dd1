/* What a session that watches a replay does with the requests that players make too. */
#pragma once

#include "server/lobby/session.h"

rp_handler rp_handle_leave_replay, rp_handle_resync_replay;

/* Answers a `pack` request for one that only replays still show. */
void rp_session_send_recorded_pack(rp_session *session, const rp_request *request);

/* A hub has no replays. It asks the node for a viewing, and gives a ticket as for a seat. The
 * clerk's context is the lobby. */
rp_clerk rp_clerk_viewing;

static inline bool rp_ticket_is_for_replay(const rp_ticket *ticket)
{
    return ticket->reservation < 0;
}

bool rp_session_redeem_viewing(rp_session *session, const rp_request *request,
                               const rp_ticket *ticket, rp_refusal *refusal);
void rp_viewings_free(rp_lobby *lobby);
