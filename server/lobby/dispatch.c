#include "server/lobby/dispatch.h"

#include "base/prefetch.h"
#include "server/lobby/watching.h"
#include "server/metrics/metrics.h"

/* How long messages for a match may go on arriving after it has ended. */
enum { IN_FLIGHT_MS = 5000 };

/* Having arrived is all that it is for. */
bool rp_handle_keepalive(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)session, (void)request, (void)refusal;
    return true;
}

bool rp_handle_ping(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_reply_empty(session, request->id);
    return true;
}

static rp_handler *const handlers[RP_REQUEST_TYPES] = {
#define RP_REQUEST(TYPE, name, ...) rp_handle_##name,
#include "proto/requests/all.def"
};

static bool refuse_login(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)session, (void)request;
    return RP_REFUSE(refusal, RP_FORBIDDEN, "this is a node of a cluster; log in at its hub");
}

static rp_handler *handler_of(const rp_session *session, rp_request_type type)
{
    if (!session->lobby->store && type == RP_REQUEST_LOGIN) return refuse_login;
    if (session->playback && type == RP_REQUEST_LEAVE) return rp_handle_leave_replay;
    if (session->playback && type == RP_REQUEST_RESYNC) return rp_handle_resync_replay;
    return handlers[type];
}

static rp_phase phase_as_player(const rp_session *session)
{
    if (session->seat) return session->account.id ? RP_PHASE_PLAYING : RP_PHASE_VISITING;
    if (session->playback) return session->account.id ? RP_PHASE_WATCHING : RP_PHASE_VIEWING;
    if (session->is_logging_in) return RP_PHASE_LOGGING_IN;
    return session->account.id ? RP_PHASE_LOBBY : RP_PHASE_ANONYMOUS;
}

static rp_phase phase_of(const rp_session *session)
{
    if (rp_connection_is_admin(session->connection)) return RP_PHASE_ADMIN;
    return phase_as_player(session) | (session->visitor.rank ? RP_PHASE_ADMIN : 0);
}

static bool was_in_flight(const rp_session *session, const rp_request *request,
                          const rp_refusal *refusal)
{
    bool is_for_match = request->type == RP_REQUEST_INPUT || request->type == RP_REQUEST_RESYNC;
    return !request->id && refusal->code == RP_OUT_OF_PHASE && is_for_match &&
           session->unseated_at_ms &&
           rp_session_now_ms(session) - session->unseated_at_ms < IN_FLIGHT_MS;
}

/* A request with an id is always answered. Without one nobody is waiting, and a client that repeats
 * a mistake sixty times a second needs to hear of it only now and then. */
static void refuse(rp_session *session, const rp_request *request, const rp_refusal *refusal)
{
    static const rp_rate complaints = {1000, 20};
    if (was_in_flight(session, request, refusal)) return;
    rp_visitor_note_refusal(&session->visitor, refusal);
    int64_t now_ms = rp_session_now_ms(session);
    if (!rp_rate_take(complaints, &session->refusals_rested_at_ms, now_ms))
        rp_connection_blame(session->connection);
    if (request->id || rp_rate_take(complaints, &session->complaints_rested_at_ms, now_ms))
        rp_reply_refusal(session, request->id, refusal);
}

/* Inputs and keepalives have no id, and are too many to time. An errand times itself. */
static bool handle(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    int64_t began_ns = request->id ? rp_clock_ns() : 0;
    session->has_begun_errand = false;
    bool is_taken = handler_of(session, request->type)(session, request, refusal);
    if (request->id && !session->has_begun_errand)
        rp_metric_observe_since(RP_METRIC_REQUEST, request->type, began_ns);
    return is_taken;
}

void rp_session_expect(void *context, rp_imminence when)
{
    const rp_session *session = context;
    if (when == RP_EXPECT_LATER) {
        RP_PREFETCH(&session->connection);
        RP_PREFETCH(&session->seat);
        RP_PREFETCH(&session->allowance.rested_at_ms[RP_REQUEST_INPUT]);
        RP_PREFETCH(&session->visitor);
    } else if (session->seat) {
        RP_PREFETCH(&session->seat->role);
        rp_inbox_prefetch(&session->seat->inbox);
    }
}

void rp_session_receive(void *context, rp_bytes message)
{
    rp_session *session = context;
    rp_request request;
    rp_refusal refusal;
    if (!rp_request_admit(&request, &session->lobby->decoder, message, phase_of(session),
                          &session->allowance, rp_session_now_ms(session), &refusal) ||
        !handle(session, &request, &refusal))
        refuse(session, &request, &refusal);
    rp_visitor_note_request(&session->visitor);
}
