/* What a session that watches a replay does with the requests that players make too. */
#pragma once

#include "server/lobby/session.h"

/* `request` is a `watch`. The replay is shown only if `account` may see it. */
bool rp_session_begin_watching(rp_session *session, const rp_request *request, int64_t account,
                               rp_refusal *refusal);

rp_handler rp_handle_leave_replay, rp_handle_resync_replay;

/* Answers a `pack` request for one that only replays still show. */
void rp_session_send_recorded_pack(rp_session *session, const rp_request *request);
