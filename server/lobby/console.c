/* Passes the console's commands on, and their answers back. */
#include "server/lobby/session.h"

static void on_answer(void *context, const rp_table *table, const rp_refusal *refusal)
{
    rp_errand *errand = context;
    if (table) {
        rp_map reply = rp_reply_begin(errand->session, errand->request_id);
        rp_table_write(table, &reply);
        rp_reply_send(errand->session, &reply);
    } else {
        rp_reply_refusal(errand->session, errand->request_id, refusal);
    }
    rp_errand_end(errand);
}

bool rp_handle_admin(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_admin_run(session->lobby->admin, rp_request_get(request, "words"), on_answer,
                 rp_errand_begin(session, request));
    return true;
}
