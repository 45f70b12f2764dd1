/* Accounts, and the tokens that log in to them. */
#pragma once

#include "server/store/account.h"
#include "server/store/store.h"

typedef enum { RP_LOGIN_ACCEPTED, RP_LOGIN_UNKNOWN_TOKEN, RP_LOGIN_NOT_STORED } rp_login_status;

typedef struct {
    rp_login_status status;
    rp_account account;
    char token[RP_TOKEN_BYTES_MAX + 1];
} rp_login;

/* Finds the token's account, or with no token makes a guest. Unless this returns false, because
 * the store is too busy, `done` is called later on the loop. */
bool rp_store_log_in(rp_store *store, const char *token,
                     void (*done)(void *context, const rp_login *login), void *context);
