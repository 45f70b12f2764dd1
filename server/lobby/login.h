/* What the handlers of account requests share. */
#pragma once

#include "server/lobby/session.h"

/* Begins an errand, which is the context of `done`, and which that must end. */
rp_asker rp_session_ask(rp_session *session, const rp_request *request,
                        void (*done)(void *errand, const rp_refusal *refusal,
                                     const rp_accounts_answer *answer));

/* Checks that the connection is fit for a password, and counts one against its address. */
bool rp_session_take_password(const rp_session *session, rp_refusal *refusal);

/* Says in the reply who the account now is, and gives all its sessions that name. */
void rp_lobby_describe_account(rp_lobby *lobby, const rp_accounts_answer *answer, rp_map *reply);

/* An rp_revoked_fn, whose context is the lobby. */
void rp_lobby_close_revoked(void *context, const rp_token_choice *tokens, const char *why);

static inline rp_bytes rp_request_bytes(const rp_request *request, const char *name)
{
    return rp_object_bytes(rp_request_get(request, name));
}
