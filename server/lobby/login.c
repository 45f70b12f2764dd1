#include "server/lobby/session.h"
#include "server/store/accounts.h"

static void accept_login(rp_session *session, int64_t request_id, const rp_login *login)
{
    session->account = login->account;
    if (session->connection) {
        rp_connection_set_identified(session->connection, true);
        rp_presence_add(&session->lobby->presence, session);
    }
    rp_map reply = rp_reply_begin(session, request_id);
    rp_map_int(&reply, "account", login->account.id);
    rp_map_text(&reply, "name", login->account.name);
    rp_map_text(&reply, "token", login->token);
    rp_reply_send(session, &reply);
}

static void on_login_done(void *context, const rp_login *login)
{
    rp_errand *errand = context;
    rp_session *session = errand->session;
    session->is_logging_in = false;
    if (login->status == RP_LOGIN_ACCEPTED) {
        accept_login(session, errand->request_id, login);
    } else {
        rp_refusal refusal;
        if (login->status == RP_LOGIN_UNKNOWN_TOKEN)
            RP_REFUSAL_SET(&refusal, RP_BAD_TOKEN, "this server does not know that token");
        else
            RP_REFUSAL_SET(&refusal, RP_UNAVAILABLE,
                           "the server cannot reach its database; try again soon");
        rp_reply_refusal(session, errand->request_id, &refusal);
    }
    rp_errand_end(errand);
}

bool rp_handle_login(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    char token[RP_TOKEN_BYTES_MAX + 1];
    bool has_token = rp_object_copy_text(rp_request_get(request, "token"), token, sizeof token);
    if (!has_token && !rp_connection_take_guest(session->connection))
        return RP_REFUSE(
            refusal, RP_RATE_LIMITED,
            "too many guests have come from your address; log in with a token, or try later");

    rp_errand *errand = rp_errand_begin(session, request);
    session->is_logging_in =
        rp_store_log_in(session->lobby->store, has_token ? token : NULL, on_login_done, errand);
    if (session->is_logging_in) return true;
    rp_errand_end(errand);
    return RP_REFUSE(refusal, RP_UNAVAILABLE,
                     "the server is too busy to log you in; try again soon");
}
