/* What players may do with their own accounts. */
#include "server/lobby/login.h"

typedef void reply_writer(rp_lobby *lobby, const rp_accounts_answer *answer, rp_map *reply);

static void conclude(rp_errand *errand, const rp_refusal *refusal, const rp_accounts_answer *answer,
                     reply_writer *write)
{
    const rp_session *session = errand->session;
    if (refusal) {
        rp_reply_refusal(session, errand->request_id, refusal);
    } else {
        rp_map reply = rp_reply_begin(session, errand->request_id);
        if (write) write(session->lobby, answer, &reply);
        rp_reply_send(session, &reply);
    }
    rp_errand_end(errand);
}

static void on_done(void *errand, const rp_refusal *refusal, const rp_accounts_answer *answer)
{
    conclude(errand, refusal, answer, NULL);
}

static void on_registered(void *errand, const rp_refusal *refusal, const rp_accounts_answer *answer)
{
    conclude(errand, refusal, answer, rp_lobby_describe_account);
}

bool rp_handle_register(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!rp_session_take_password(session, refusal)) return false;
    rp_accounts_register(rp_session_ask(session, request, on_registered),
                         rp_request_bytes(request, "name"), rp_request_bytes(request, "password"));
    return true;
}

bool rp_handle_change_password(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!rp_session_take_password(session, refusal)) return false;
    rp_accounts_change_password(rp_session_ask(session, request, on_done),
                                rp_request_bytes(request, "password"),
                                rp_request_bytes(request, "new_password"));
    return true;
}

static void write_tokens(rp_lobby *lobby, const rp_accounts_answer *answer, rp_map *reply)
{
    (void)lobby;
    rp_buffer_append(rp_map_key(reply, "tokens"), rp_buffer_bytes(&answer->listing));
}

static void on_listed(void *errand, const rp_refusal *refusal, const rp_accounts_answer *answer)
{
    conclude(errand, refusal, answer, write_tokens);
}

bool rp_handle_tokens(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_accounts_list_tokens(rp_session_ask(session, request, on_listed));
    return true;
}

bool rp_handle_logout(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_object *chosen = rp_request_get(request, "token_id");
    bool is_everywhere = rp_request_flag(request, "everywhere");
    int64_t token_id = rp_object_int_or(chosen, session->token_id);
    if (chosen && is_everywhere)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "give 'token_id' or 'everywhere', not both");
    if (token_id == 0) return RP_REFUSE(refusal, RP_NOT_FOUND, "no token has the id 0");
    rp_accounts_revoke(rp_session_ask(session, request, on_done), is_everywhere ? 0 : token_id);
    return true;
}

static void write_page(rp_lobby *lobby, const rp_accounts_answer *answer, rp_map *reply)
{
    (void)lobby;
    rp_buffer_append(rp_map_key(reply, "tables"), rp_buffer_bytes(&answer->listing));
    if (answer->next) rp_map_int(reply, "next", answer->next);
}

static void on_exported(void *errand, const rp_refusal *refusal, const rp_accounts_answer *answer)
{
    conclude(errand, refusal, answer, write_page);
}

bool rp_handle_export_account(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_accounts_export(rp_session_ask(session, request, on_exported),
                       rp_object_int_or(rp_request_get(request, "after"), 0));
    return true;
}

bool rp_handle_delete_account(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    bool has_password = rp_request_get(request, "password");
    if (has_password && !rp_session_take_password(session, refusal)) return false;
    rp_bytes password = rp_request_bytes(request, "password");
    rp_accounts_delete(rp_session_ask(session, request, on_done), has_password ? &password : NULL);
    return true;
}
