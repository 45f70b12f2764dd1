/* The rows of secrets.db: tokens and password hashes. These run on the store's thread. */
#pragma once

#include "proto/requests.h"
#include "server/accounts/passwords.h"
#include "server/store/database.h"

enum { RP_TOKENS_PER_ACCOUNT_MAX = 32 };

typedef struct {
    int64_t id; /* names it in lists, and opens nothing */
    char text[RP_TOKEN_BYTES_MAX + 1];
} rp_token;

/* Beyond the account's limit, the token that was used least recently goes. */
void rp_token_issue(rp_database *secrets, int64_t account, const char *method, int64_t days,
                    rp_token *token);
/* Finds it by its text, fills in its id, and returns its account; 0 if it is unknown or expired. */
int64_t rp_token_redeem(rp_database *secrets, rp_token *token);
void rp_token_expire_in(rp_database *secrets, int64_t id, int64_t days);
/* Writes an array of those that have not expired, the oldest first. */
void rp_tokens_write(rp_database *secrets, int64_t account, int64_t current_id, rp_buffer *out);
/* Deletes up to `count_max` expired ones, and returns how many. */
int rp_tokens_sweep(rp_database *secrets, int count_max);

/* Some of an account's tokens: one, all but one, or, with neither given, all. */
typedef struct {
    int64_t account, only, except;
} rp_token_choice;

static inline bool rp_token_is_chosen(const rp_token_choice *choice, int64_t id)
{
    return choice->only ? id == choice->only : id != choice->except;
}

/* Returns how many there were. */
int rp_tokens_revoke(rp_database *secrets, const rp_token_choice *choice);

typedef struct {
    rp_password_hash hash;
    int64_t generation; /* rises with each new password; 0 if there is none */
} rp_stored_password;

rp_stored_password rp_password_load(rp_database *secrets, int64_t account);
void rp_password_save(rp_database *secrets, int64_t account, const rp_stored_password *password);

void rp_secrets_forget(rp_database *secrets, int64_t account);
