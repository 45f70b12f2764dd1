/* How a session comes by an account, and loses it. */
#include "server/lobby/login.h"

#include <utlist.h>

static bool has_hung_up(void *errand)
{
    return !((const rp_errand *)errand)->session->connection;
}

rp_asker rp_session_ask(rp_session *session, const rp_request *request,
                        void (*done)(void *errand, const rp_refusal *refusal,
                                     const rp_accounts_answer *answer))
{
    return (rp_asker){
        .accounts = session->lobby->accounts,
        .account = session->account.id,
        .token_id = session->token_id,
        .address = rp_connection_address(session->connection),
        .done = done,
        .has_gone = has_hung_up,
        .context = rp_errand_begin(session, request),
    };
}

bool rp_session_take_password(const rp_session *session, rp_refusal *refusal)
{
    if (!rp_connection_may_carry_passwords(session->connection))
        return RP_REFUSE(refusal, RP_INSECURE,
                         "passwords are not taken over WebSocket without TLS; if a proxy does TLS, "
                         "start the server with --trust-proxy");
    return rp_connection_take_password(session->connection) ||
           RP_REFUSE(refusal, RP_RATE_LIMITED,
                     "too many passwords have come from your address; try again soon");
}

void rp_lobby_describe_account(rp_lobby *lobby, const rp_accounts_answer *answer, rp_map *reply)
{
    const rp_account *account = &answer->account;
    RP_EACH_SESSION (session, &lobby->presence, account->id)
        memcpy(session->account.name, account->name, sizeof account->name);
    rp_map_int(reply, "account", account->id);
    rp_map_text(reply, "name", account->name);
    rp_map_bool(reply, "guest", answer->is_guest);
}

void rp_lobby_close_revoked(void *context, const rp_token_choice *tokens, const char *why)
{
    const rp_lobby *lobby = context;
    rp_refusal reason;
    RP_REFUSAL_SET(&reason, RP_LOGGED_OUT, "%s", why);
    RP_EACH_SESSION (session, &lobby->presence, tokens->account)
        if (rp_token_is_chosen(tokens, session->token_id))
            rp_connection_close(session->connection, &reason);
    if (tokens->only || tokens->except) return;

    /* A connection that holds a seat without a login has no token, and goes when they all do. */
    const rp_session *visitor;
    DL_FOREACH (lobby->sessions, visitor)
        if (!visitor->account.id && visitor->seat && visitor->seat->account.id == tokens->account)
            rp_connection_close(visitor->connection, &reason);
}

static void accept_login(rp_session *session, int64_t request_id, const rp_accounts_answer *answer)
{
    session->account = answer->account;
    session->token_id = answer->token.id;
    session->visitor.rank = answer->rank;
    if (session->connection) {
        rp_connection_set_identified(session->connection, true);
        rp_presence_add(&session->lobby->presence, session);
    }
    rp_map reply = rp_reply_begin(session, request_id);
    rp_lobby_describe_account(session->lobby, answer, &reply);
    rp_map_text(&reply, "token", answer->token.text);
    rp_reply_send(session, &reply);
}

static void on_login(void *context, const rp_refusal *refusal, const rp_accounts_answer *answer)
{
    rp_errand *errand = context;
    errand->session->is_logging_in = false;
    if (refusal)
        rp_reply_refusal(errand->session, errand->request_id, refusal);
    else
        accept_login(errand->session, errand->request_id, answer);
    rp_errand_end(errand);
}

/* A wait in the hasher's queue is no fault of the client's, so its time to log in starts anew. */
static void on_password_login(void *context, const rp_refusal *refusal,
                              const rp_accounts_answer *answer)
{
    rp_connection *connection = ((rp_errand *)context)->session->connection;
    if (connection) rp_connection_set_identified(connection, false);
    on_login(context, refusal, answer);
}

bool rp_handle_login(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_object *token = rp_request_get(request, "token");
    const rp_object *name = rp_request_get(request, "name");
    const rp_object *password = rp_request_get(request, "password");
    const rp_object *jwt = rp_request_get(request, "jwt");
    if (!name != !password || !!token + !!password + !!jwt > 1)
        return RP_REFUSE(refusal, RP_BAD_FIELD,
                         "give 'token', or 'name' and 'password', or 'jwt', or none to be a guest");
    if (password && !rp_session_take_password(session, refusal)) return false;
    if (!token && !password && !jwt && !rp_connection_take_guest(session->connection))
        return RP_REFUSE(
            refusal, RP_RATE_LIMITED,
            "too many guests have come from your address; log in with a token, or try later");

    session->is_logging_in = true;
    rp_asker asker = rp_session_ask(session, request, password ? on_password_login : on_login);
    if (password) {
        rp_connection_set_identified(session->connection, true);
        rp_accounts_log_in_with_password(asker, rp_object_bytes(name), rp_object_bytes(password));
    } else if (token) {
        rp_accounts_log_in_with_token(asker, rp_object_bytes(token));
    } else if (jwt) {
        rp_accounts_log_in_with_jwt(asker, rp_object_bytes(jwt));
    } else {
        rp_accounts_log_in_as_guest(asker);
    }
    return true;
}
