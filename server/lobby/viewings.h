/* A hub has no replays. It asks the node for a viewing, and gives a ticket as for a seat. */
#pragma once

#include "server/lobby/session.h"

/* On the hub. */
rp_handler rp_session_order_viewing;

/* The rest is the node's. The clerk's context is the lobby. */
rp_clerk rp_clerk_viewing;

static inline bool rp_ticket_is_for_replay(const rp_ticket *ticket)
{
    return ticket->reservation < 0;
}

bool rp_session_redeem_viewing(rp_session *session, const rp_request *request,
                               const rp_ticket *ticket, rp_refusal *refusal);
void rp_viewings_free(rp_lobby *lobby);
