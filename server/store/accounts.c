#include "server/store/accounts.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

enum { TOKEN_RANDOM_BYTES = 32 };

typedef struct {
    rp_job job;
    rp_login login;
    uint8_t token_hash[crypto_generichash_BYTES];
    void (*done)(void *context, const rp_login *login);
    void *context;
} login_job;

static void create_guest(rp_job *job, rp_databases *databases)
{
    login_job *request = (login_job *)job;
    rp_account *account = &request->login.account;
    RP_SQL(&databases->main,
           "INSERT INTO accounts (name, is_guest, created_at, last_login_at) VALUES ('', 1, "
           "datetime(), datetime())",
           {0});
    account->id = sqlite3_last_insert_rowid(databases->main.handle);
    snprintf(account->name, sizeof account->name, "Guest %" PRId64, account->id);
    RP_SQL(&databases->main, "UPDATE accounts SET name = ? WHERE id = ?",
           RP_SQL_TEXT(account->name), RP_SQL_INT(account->id));
    RP_SQL(&databases->secrets,
           "INSERT INTO tokens (hash, account_id, created_at) VALUES (?, ?, datetime())",
           RP_SQL_BLOB(request->token_hash, sizeof request->token_hash), RP_SQL_INT(account->id));
}

static void redeem_token(rp_job *job, rp_databases *databases)
{
    login_job *request = (login_job *)job;
    rp_account *account = &request->login.account;
    sqlite3_stmt *row = RP_SQL(&databases->secrets, "SELECT account_id FROM tokens WHERE hash = ?",
                               RP_SQL_BLOB(request->token_hash, sizeof request->token_hash));
    if (row) {
        account->id = sqlite3_column_int64(row, 0);
        RP_SQL(&databases->main, "UPDATE accounts SET last_login_at = datetime() WHERE id = ?",
               RP_SQL_INT(account->id));
        row = RP_SQL(&databases->main, "SELECT name, costume FROM accounts WHERE id = ?",
                     RP_SQL_INT(account->id));
    }
    if (!row) {
        request->login.status = RP_LOGIN_UNKNOWN_TOKEN;
        return;
    }
    snprintf(account->name, sizeof account->name, "%s", sqlite3_column_text(row, 0));
    snprintf(account->costume, sizeof account->costume, "%s", sqlite3_column_text(row, 1));
}

static void finish(rp_job *job, bool is_stored)
{
    login_job *request = (login_job *)job;
    if (!is_stored) request->login.status = RP_LOGIN_NOT_STORED;
    request->done(request->context, &request->login);
    sodium_memzero(request, sizeof *request);
    free(request);
}

bool rp_store_log_in(rp_store *store, const char *token,
                     void (*done)(void *context, const rp_login *login), void *context)
{
    login_job *request = rp_alloc(sizeof *request);
    *request = (login_job){.job = {.run = token ? redeem_token : create_guest, .done = finish},
                           .done = done,
                           .context = context};
    char *kept = request->login.token;
    if (token) {
        snprintf(kept, sizeof request->login.token, "%s", token);
    } else {
        uint8_t random[TOKEN_RANDOM_BYTES];
        randombytes_buf(random, sizeof random);
        sodium_bin2base64(kept, sizeof request->login.token, random, sizeof random,
                          sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    }
    crypto_generichash(request->token_hash, sizeof request->token_hash, (const uint8_t *)kept,
                       strlen(kept), NULL, 0);

    if (rp_store_submit(store, &request->job)) return true;
    free(request);
    return false;
}
