/* Watching a replay. */
#include "server/lobby/watching.h"

#include "server/lobby/seating.h"
#include "server/lobby/viewings.h"

static void forget_playback(void *context)
{
    rp_session *session = context;
    session->playback = NULL;
    session->unseated_at_ms = rp_session_now_ms(session);
    rp_connection_set_identified(session->connection, session->account.id != 0);
}

bool rp_session_begin_watching(rp_session *session, const rp_request *request, int64_t account,
                               rp_refusal *refusal)
{
    rp_outlet outlet = rp_session_outlet;
    outlet.dismiss = forget_playback;
    session->playback =
        rp_playback_open(&session->lobby->playbacks, request, account, outlet, session, refusal);
    if (!session->playback) return false;
    rp_queue_leave(session);
    rp_connection_set_identified(session->connection, true);
    return true;
}

bool rp_handle_watch(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!session->lobby->desk) return rp_session_order_viewing(session, request, refusal);
    return rp_session_begin_watching(session, request, session->account.id, refusal);
}

static bool check_open(const rp_session *session, rp_refusal *refusal)
{
    return rp_playback_is_open(session->playback) ||
           RP_REFUSE(refusal, RP_OUT_OF_PHASE, "'watch' has not been answered yet");
}

bool rp_handle_playback(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return check_open(session, refusal) && rp_playback_control(session->playback, request, refusal);
}

bool rp_handle_resync_replay(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)request;
    if (!check_open(session, refusal)) return false;
    rp_playback_resync(session->playback);
    return true;
}

bool rp_handle_leave_replay(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!check_open(session, refusal)) return false;
    rp_playback_close(session->playback);
    forget_playback(session);
    rp_reply_empty(session, request->id);
    return true;
}
