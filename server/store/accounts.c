#include "server/store/accounts.h"

#include <stdio.h>

static int64_t id_in(sqlite3_stmt *row)
{
    return row ? sqlite3_column_int64(row, 0) : 0;
}

int64_t rp_account_create(rp_database *database, bool is_guest)
{
    RP_SQL(database,
           "INSERT INTO accounts (name, is_guest, created_at, last_login_at) "
           "VALUES ('', ?, datetime(), datetime())",
           RP_SQL_INT(is_guest));
    int64_t id = sqlite3_last_insert_rowid(database->handle);
    RP_SQL(database, "UPDATE accounts SET name = ? || id WHERE id = ?",
           RP_SQL_TEXT(is_guest ? "Guest " : "Player #"), RP_SQL_INT(id));
    return id;
}

bool rp_account_load(rp_database *database, int64_t id, rp_account *account, bool *is_guest)
{
    sqlite3_stmt *row = RP_SQL(
        database, "SELECT name, costume, is_guest FROM accounts WHERE id = ?", RP_SQL_INT(id));
    if (!row) return false;
    account->id = id;
    snprintf(account->name, sizeof account->name, "%s", rp_column_text(row, 0));
    snprintf(account->costume, sizeof account->costume, "%s", rp_column_text(row, 1));
    *is_guest = sqlite3_column_int(row, 2);
    return true;
}

void rp_account_note_login(rp_database *database, int64_t id)
{
    RP_SQL(database, "UPDATE accounts SET last_login_at = datetime() WHERE id = ?", RP_SQL_INT(id));
}

int64_t rp_account_with_name(rp_database *database, const char *name_key)
{
    return id_in(
        RP_SQL(database, "SELECT id FROM accounts WHERE name_key = ?", RP_SQL_TEXT(name_key)));
}

int64_t rp_account_with_identity(rp_database *database, const char *issuer, const char *subject)
{
    return id_in(RP_SQL(database,
                        "SELECT account_id FROM identities WHERE issuer = ? AND subject = ?",
                        RP_SQL_TEXT(issuer), RP_SQL_TEXT(subject)));
}

bool rp_account_set_name(rp_database *database, int64_t id, const char *name, const char *name_key)
{
    /* Asked first, because breaking the index would fail every job that shares the commit. */
    int64_t holder = rp_account_with_name(database, name_key);
    if (holder && holder != id) return false;
    RP_SQL(database, "UPDATE accounts SET name = ?, name_key = ?, is_guest = 0 WHERE id = ?",
           RP_SQL_TEXT(name), RP_SQL_TEXT(name_key), RP_SQL_INT(id));
    return true;
}

void rp_account_add_identity(rp_database *database, int64_t id, const char *issuer,
                             const char *subject)
{
    RP_SQL(database, "INSERT INTO identities (issuer, subject, account_id) VALUES (?, ?, ?)",
           RP_SQL_TEXT(issuer), RP_SQL_TEXT(subject), RP_SQL_INT(id));
}
