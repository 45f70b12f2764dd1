/* Passes the console's commands on, and their answers back. */
#include "base/text.h"
#include "server/lobby/session.h"

typedef struct rp_long_answer {
    int64_t request_id;
    rp_table table;
    size_t next_page;
} long_answer;

void rp_session_drop_long_answer(rp_session *session)
{
    if (session->long_answer) rp_table_free(&session->long_answer->table);
    free(session->long_answer);
    session->long_answer = NULL;
}

/* Returns whether there is a later page. */
static bool send_page(rp_session *session, int64_t request_id, const rp_table *table, size_t page)
{
    rp_map reply = rp_reply_begin(session, request_id);
    bool has_more = rp_table_write(table, page, &reply);
    rp_reply_send(session, &reply);
    return has_more;
}

static void keep_rest(rp_session *session, int64_t request_id, rp_table *table)
{
    rp_session_drop_long_answer(session);
    session->long_answer = rp_alloc(sizeof(long_answer));
    *session->long_answer = (long_answer){request_id, *table, 1};
    session->long_answer->table.failure = NULL;
    *table = (rp_table){0};
}

static bool send_more(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    long_answer *rest = session->long_answer;
    char word[24];
    int64_t id;
    rp_object_copy_text(rp_object_at(rp_request_get(request, "words"), 1), word, sizeof word);
    if (!rest || !rp_text_to_integer(word, rest->request_id, rest->request_id, &id))
        return RP_REFUSE(refusal, RP_NOT_FOUND,
                         "'more' takes the id of the latest request whose reply said 'more'");
    if (!send_page(session, request->id, &rest->table, rest->next_page++))
        rp_session_drop_long_answer(session);
    return true;
}

static void on_answer(void *context, rp_table *table, const rp_refusal *refusal)
{
    rp_errand *errand = context;
    rp_session *session = errand->session;
    if (session->visitor.rank == RP_RANK_NONE)
        rp_reply_refusal(session, errand->request_id,
                         &(rp_refusal){RP_FORBIDDEN, {"your role has been taken away"}});
    else if (refusal)
        rp_reply_refusal(session, errand->request_id, refusal);
    else if (send_page(session, errand->request_id, table, 0) && session->connection)
        keep_rest(session, errand->request_id, table);
    rp_errand_end(errand);
}

bool rp_handle_admin(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!rp_connection_may_carry_passwords(session->connection))
        return RP_REFUSE(refusal, RP_INSECURE,
                         "the console is not served over WebSocket without TLS; if a proxy does "
                         "TLS, start the server with --trust-proxy");
    const rp_object *words = rp_request_get(request, "words");
    if (rp_object_is_text(rp_object_at(words, 0), "more"))
        return send_more(session, request, refusal);
    rp_admin_run(session->lobby->admin, (rp_operator){session->account.id, session->visitor.rank},
                 words, on_answer, rp_errand_begin(session, request));
    return true;
}
