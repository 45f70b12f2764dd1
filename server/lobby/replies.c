/* Answering a session. One whose connection has closed is told nothing. */
#include "server/lobby/session.h"
#include "server/metrics/metrics.h"

rp_map rp_reply_begin(const rp_session *session, int64_t request_id)
{
    return rp_message_begin(&session->lobby->reply, "reply", request_id);
}

void rp_reply_send(const rp_session *session, rp_map *reply)
{
    rp_bytes message = rp_message_end(reply);
    if (session->connection) rp_connection_send(session->connection, message);
}

void rp_reply_empty(const rp_session *session, int64_t request_id)
{
    rp_map reply = rp_reply_begin(session, request_id);
    rp_reply_send(session, &reply);
}

void rp_reply_refusal(const rp_session *session, int64_t request_id, const rp_refusal *refusal)
{
    rp_metric_count(RP_METRIC_REFUSALS, refusal->code);
    rp_refusal_write(&session->lobby->reply, request_id, refusal);
    if (session->connection)
        rp_connection_send(session->connection, rp_buffer_bytes(&session->lobby->reply));
}
