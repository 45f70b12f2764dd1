/* The rows that say who an account is. These run inside a job, on the store's thread. */
#pragma once

#include "server/store/account.h"
#include "server/store/store.h"

/* Returns its id. Until it is given a name, it has one that no player can choose. */
int64_t rp_account_create(rp_database *database, bool is_guest);
bool rp_account_load(rp_database *database, int64_t id, rp_account *account, bool *is_guest);
void rp_account_note_login(rp_database *database, int64_t id);

/* These give 0 if there is none. */
int64_t rp_account_with_name(rp_database *database, const char *name_key);
int64_t rp_account_with_identity(rp_database *database, const char *issuer, const char *subject);

/* A guest is one no longer. Fails if the key is another account's. */
bool rp_account_set_name(rp_database *database, int64_t id, const char *name, const char *name_key);
void rp_account_add_identity(rp_database *database, int64_t id, const char *issuer,
                             const char *subject);
