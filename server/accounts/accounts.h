/* Everything that can be done with an account. It knows nothing of sessions, so that the console
 * can ask for the same things as a player. Call it on the loop, which it never holds up. */
#pragma once

#include "base/address.h"
#include "server/accounts/config.h"
#include "server/accounts/secrets.h"
#include "server/accounts/standing.h"
#include "server/store/accounts.h"

typedef struct rp_accounts rp_accounts;

/* Told, after the asker has been, that whoever came in with these tokens must go. */
typedef void rp_revoked_fn(void *context, const rp_token_choice *tokens, const char *why);

/* Borrows the configuration. */
rp_accounts *rp_accounts_new(uv_loop_t *loop, rp_store *store, const rp_accounts_config *config,
                             rp_revoked_fn *on_revoked, void *context);
/* Call it before the store closes. What is under way, or is asked later, is refused. */
void rp_accounts_stop(rp_accounts *accounts);
/* Once the loop has ended. */
void rp_accounts_free(rp_accounts *accounts);

typedef struct {
    rp_account account; /* from a login or a registration */
    bool is_guest;
    rp_token token;    /* from a login */
    rp_rank rank;      /* likewise */
    rp_buffer listing; /* one MessagePack value, from a list or an export */
    int64_t next;      /* from an export: where the next page begins, or 0 */
} rp_accounts_answer;

typedef struct {
    rp_accounts *accounts;
    int64_t account;  /* the one to act on; 0 for a login */
    int64_t token_id; /* the asker's own, if it has one */
    rp_ip address;    /* which wrong passwords count against, and which may be banned */

    /* Called exactly once, perhaps before the request returns. `refusal` is NULL on success. */
    void (*done)(void *context, const rp_refusal *refusal, const rp_accounts_answer *answer);
    /* May be NULL. No password is hashed for an asker that has gone. */
    bool (*has_gone)(void *context);
    void *context;
} rp_asker;

void rp_accounts_log_in_as_guest(rp_asker asker);
void rp_accounts_log_in_with_token(rp_asker asker, rp_bytes token);
void rp_accounts_log_in_with_password(rp_asker asker, rp_bytes name, rp_bytes password);
void rp_accounts_log_in_with_jwt(rp_asker asker, rp_bytes jwt);

/* A guest becomes a named account. */
void rp_accounts_register(rp_asker asker, rp_bytes name, rp_bytes password);
/* Both revoke every token but the asker's. A reset is for an operator, and asks for no proof. */
void rp_accounts_change_password(rp_asker asker, rp_bytes password, rp_bytes new_password);
void rp_accounts_reset_password(rp_asker asker, rp_bytes new_password);

void rp_accounts_list_tokens(rp_asker asker);
/* With a `token_id` of 0, all of them. */
void rp_accounts_revoke(rp_asker asker, int64_t token_id);

void rp_accounts_export(rp_asker asker, int64_t after);
/* Without the password, only an account that has none is deleted. Erasing is for an operator. */
void rp_accounts_delete(rp_asker asker, const rp_bytes *password);
void rp_accounts_erase(rp_asker asker);
