#include "server/accounts/secrets.h"

#include "proto/write.h"

#include <stdio.h>

enum { TOKEN_RANDOM_BYTES = 32 };

typedef struct {
    uint8_t bytes[crypto_generichash_BYTES];
} token_hash;

static token_hash hash_of(const rp_token *token)
{
    token_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)token->text,
                       strlen(token->text), NULL, 0);
    return hash;
}

void rp_token_issue(rp_database *secrets, int64_t account, const char *method, int64_t days,
                    rp_token *token)
{
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    sodium_bin2base64(token->text, sizeof token->text, random, sizeof random,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    token_hash hash = hash_of(token);
    RP_SQL(secrets,
           "DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE account_id = ? "
           "ORDER BY used_at DESC, id DESC LIMIT -1 OFFSET ?)",
           RP_SQL_INT(account), RP_SQL_INT(RP_TOKENS_PER_ACCOUNT_MAX - 1));
    RP_SQL(secrets,
           "INSERT INTO tokens (hash, account_id, method, created_at, used_at, expires_at) "
           "VALUES (?, ?, ?, datetime(), datetime(), datetime('now', ? || ' days'))",
           RP_SQL_BLOB(hash.bytes, sizeof hash.bytes), RP_SQL_INT(account), RP_SQL_TEXT(method),
           RP_SQL_INT(days));
    token->id = sqlite3_last_insert_rowid(secrets->handle);
}

int64_t rp_token_redeem(rp_database *secrets, rp_token *token)
{
    token_hash hash = hash_of(token);
    sqlite3_stmt *row = RP_SQL(
        secrets, "SELECT id, account_id FROM tokens WHERE hash = ? AND expires_at > datetime()",
        RP_SQL_BLOB(hash.bytes, sizeof hash.bytes));
    if (!row) return 0;
    token->id = sqlite3_column_int64(row, 0);
    int64_t account = sqlite3_column_int64(row, 1);
    RP_SQL(secrets, "UPDATE tokens SET used_at = datetime() WHERE id = ?", RP_SQL_INT(token->id));
    return account;
}

void rp_token_expire_in(rp_database *secrets, int64_t id, int64_t days)
{
    RP_SQL(secrets, "UPDATE tokens SET expires_at = datetime('now', ? || ' days') WHERE id = ?",
           RP_SQL_INT(days), RP_SQL_INT(id));
}

void rp_tokens_write(rp_database *secrets, int64_t account, int64_t current_id, rp_buffer *out)
{
    rp_array tokens = rp_array_begin(out);
    RP_EACH_ROW (row, secrets,
                 "SELECT id, method, strftime('%s', created_at), strftime('%s', used_at), "
                 "strftime('%s', expires_at) FROM tokens "
                 "WHERE account_id = ? AND expires_at > datetime() ORDER BY id",
                 RP_SQL_INT(account)) {
        rp_map token = rp_map_begin(rp_array_item(&tokens));
        rp_map_int(&token, "token_id", sqlite3_column_int64(row, 0));
        rp_map_bool(&token, "current", sqlite3_column_int64(row, 0) == current_id);
        rp_map_text(&token, "method", rp_column_text(row, 1));
        rp_map_int(&token, "created_at", sqlite3_column_int64(row, 2));
        rp_map_int(&token, "used_at", sqlite3_column_int64(row, 3));
        rp_map_int(&token, "expires_at", sqlite3_column_int64(row, 4));
        rp_map_end(&token);
    }
    rp_array_end(&tokens);
}

int rp_tokens_sweep(rp_database *secrets, int count_max)
{
    /* Asked first, so that with nothing to do it takes no lock. */
    if (!RP_SQL(secrets, "SELECT 1 FROM tokens WHERE expires_at <= datetime()", {0})) return 0;
    RP_SQL(secrets,
           "DELETE FROM tokens WHERE id IN "
           "(SELECT id FROM tokens WHERE expires_at <= datetime() LIMIT ?)",
           RP_SQL_INT(count_max));
    return sqlite3_changes(secrets->handle);
}

int rp_tokens_revoke(rp_database *secrets, const rp_token_choice *choice)
{
    RP_SQL(secrets, "DELETE FROM tokens WHERE account_id = ? AND ? IN (0, id) AND id != ?",
           RP_SQL_INT(choice->account), RP_SQL_INT(choice->only), RP_SQL_INT(choice->except));
    return sqlite3_changes(secrets->handle);
}

rp_stored_password rp_password_load(rp_database *secrets, int64_t account)
{
    rp_stored_password password = {0};
    sqlite3_stmt *row =
        RP_SQL(secrets, "SELECT hash, generation FROM passwords WHERE account_id = ?",
               RP_SQL_INT(account));
    if (!row) return password;
    snprintf(password.hash.text, sizeof password.hash.text, "%s", rp_column_text(row, 0));
    password.generation = sqlite3_column_int64(row, 1);
    return password;
}

void rp_password_save(rp_database *secrets, int64_t account, const rp_stored_password *password)
{
    RP_SQL(secrets, "REPLACE INTO passwords (account_id, hash, generation) VALUES (?, ?, ?)",
           RP_SQL_INT(account), RP_SQL_TEXT(password->hash.text), RP_SQL_INT(password->generation));
}

void rp_secrets_forget(rp_database *secrets, int64_t account)
{
    rp_tokens_revoke(secrets, &(rp_token_choice){account});
    RP_SQL(secrets, "DELETE FROM passwords WHERE account_id = ?", RP_SQL_INT(account));
}
