#include "server/lobby/viewings.h"

#include "server/lobby/seating.h"
#include "server/lobby/watching.h"

#include <utlist.h>

typedef struct rp_viewing {
    int64_t id, expires_at_ms;
    rp_buffer request;
    struct rp_viewing *prev, *next;
} viewing;

static void drop_viewing(rp_lobby *lobby, viewing *v)
{
    DL_DELETE(lobby->viewings, v);
    rp_buffer_free(&v->request);
    free(v);
}

void rp_viewings_free(rp_lobby *lobby)
{
    while (lobby->viewings) drop_viewing(lobby, lobby->viewings);
}

void rp_clerk_viewing(void *context, rp_order *order)
{
    rp_lobby *lobby = context;
    int64_t now_ms = (int64_t)uv_now(lobby->loop);
    while (lobby->viewings && lobby->viewings->expires_at_ms <= now_ms)
        drop_viewing(lobby, lobby->viewings);
    const rp_object *request = rp_object_get(order->body, "request");
    const viewing *each;
    int count;
    DL_COUNT(lobby->viewings, each, count);
    if (count >= RP_PLAYBACKS_MAX || !request) {
        RP_ORDER_REFUSE(order, RP_SERVER_FULL,
                        "the server is showing all the replays that it allows");
        return;
    }
    viewing *v = rp_alloc(sizeof *v);
    *v = (viewing){-++order->desk->rooms->last_reservation,
                   now_ms + RP_TICKET_SECONDS * INT64_C(1000)};
    rp_object_write(&v->request, request);
    DL_APPEND(lobby->viewings, v);

    rp_map answer =
        rp_answer_begin_for_ticket(order, rp_object_int_or(rp_object_get(request, "match"), 0));
    rp_map_int(&answer, "reservation", v->id);
    rp_answer_send(order, &answer);
}

bool rp_session_redeem_viewing(rp_session *session, const rp_request *request,
                               const rp_ticket *ticket, rp_refusal *refusal)
{
    rp_lobby *lobby = session->lobby;
    viewing *v;
    DL_SEARCH_SCALAR(lobby->viewings, v, id, ticket->reservation);
    if (!v) return RP_REFUSE(refusal, RP_BAD_TICKET, "the ticket has been used, or has expired");
    rp_request watch = {
        RP_REQUEST_WATCH, request->id,
        rp_decode(&lobby->decoder, rp_buffer_bytes(&v->request), RP_REQUEST_VALUES_MAX, refusal)};
    bool has_begun =
        watch.body && rp_session_begin_watching(session, &watch, ticket->account.id, refusal);
    drop_viewing(lobby, v);
    return has_begun;
}

static void on_viewing(void *context, rp_site *site, const rp_object *answer,
                       const rp_refusal *refusal)
{
    rp_errand *errand = context;
    if (answer) {
        rp_map reply = rp_reply_begin(errand->session, errand->request_id);
        rp_session_add_ticket(errand->session, &reply, site,
                              rp_object_int_or(rp_object_get(answer, "room"), 0), answer);
        rp_reply_send(errand->session, &reply);
    } else {
        rp_reply_refusal(errand->session, errand->request_id, refusal);
    }
    rp_errand_end(errand);
}

bool rp_session_order_viewing(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_site *site = rp_sites_find_by_match(session->lobby->sites,
                                           rp_object_int_or(rp_request_get(request, "match"), 0));
    if (!site) return RP_REFUSE(refusal, RP_NOT_FOUND, "there is no such match");
    rp_buffer out = {0};
    rp_map order = rp_lobby_begin_order(session->lobby, &out, "viewing", NULL);
    rp_object_write(rp_map_key(&order, "request"), request->body);
    rp_site_ask(site, rp_message_end(&order), on_viewing, rp_errand_begin(session, request));
    rp_buffer_free(&out);
    return true;
}
