#include "server/accounts/standing.h"

#include <stdio.h>
#include <time.h>

const char *const rp_rank_names[RP_RANKS] = {"none", "read-only", "moderator", "owner", "local"};

rp_rank rp_rank_load(rp_database *database, int64_t account)
{
    sqlite3_stmt *row =
        RP_SQL(database, "SELECT role FROM roles WHERE account_id = ?", RP_SQL_INT(account));
    for (rp_rank rank = RP_RANK_READ_ONLY; row && rank <= RP_RANK_OWNER; rank++)
        if (strcmp(rp_column_text(row, 0), rp_rank_names[rank]) == 0) return rank;
    return RP_RANK_NONE;
}

void rp_rank_save(rp_database *database, int64_t account, rp_rank rank)
{
    RP_SQL(database, "DELETE FROM roles WHERE account_id = ?", RP_SQL_INT(account));
    if (rank != RP_RANK_NONE)
        RP_SQL(database, "INSERT INTO roles (account_id, role) VALUES (?, ?)", RP_SQL_INT(account),
               RP_SQL_TEXT(rp_rank_names[rank]));
}

rp_expiry_text rp_expiry_format(int64_t until)
{
    rp_expiry_text out = {"forever"};
    struct tm utc;
    if (until < RP_FOR_EVER)
        strftime(out.text, sizeof out.text, "%Y-%m-%d %H:%M:%S", gmtime_r(&(time_t){until}, &utc));
    return out;
}

void rp_sanction_explain(rp_error *out, const char *subject, int64_t until, const char *reason)
{
    char ending[48] = "";
    if (until && until < RP_FOR_EVER)
        snprintf(ending, sizeof ending, " until %s UTC", rp_expiry_format(until).text);
    rp_error_set(out, "%s%s%s%s", subject, ending, reason[0] ? ": " : "", reason);
}

static bool is_free_of(sqlite3_stmt *ban, const char *subject, rp_refusal *refusal)
{
    if (!ban) return true;
    refusal->code = RP_BANNED;
    rp_sanction_explain(&refusal->why, subject, sqlite3_column_int64(ban, 0),
                        rp_column_text(ban, 1));
    return false;
}

bool rp_standing_admits(rp_database *database, int64_t account, rp_ip address, rp_refusal *refusal)
{
    sqlite3_stmt *ban = RP_SQL(database,
                               "SELECT strftime('%s', expires_at), reason FROM bans "
                               "WHERE account_id = ? AND coalesce(expires_at > datetime(), true)",
                               RP_SQL_INT(account));
    if (!is_free_of(ban, RP_ACCOUNT_IS_BANNED, refusal)) return false;
    ban = RP_SQL(database,
                 "SELECT strftime('%s', expires_at), reason FROM address_bans "
                 "WHERE ? BETWEEN lowest AND highest AND coalesce(expires_at > datetime(), true)",
                 RP_SQL_BLOB(address.bytes, sizeof address.bytes));
    return is_free_of(ban, RP_ADDRESS_IS_BANNED, refusal) ||
           rp_rank_load(database, account) != RP_RANK_NONE;
}
