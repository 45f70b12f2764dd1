/* Handing over what is kept about a player, and ceasing to keep it. */
#include "server/accounts/privacy.h"

#include "server/accounts/records.h"
#include "server/accounts/task.h"
#include "server/sites/revocation.h"

enum { TOKENS_SWEPT_AT_ONCE = 500 };

static bool export_page(rp_task *task, rp_databases *databases)
{
    task->answer.listing.size = 0;
    task->answer.next = rp_records_export(&databases->main, task->asker.account, task->after,
                                          &task->answer.listing);
    return true;
}

void rp_accounts_export(rp_asker asker, int64_t after)
{
    static const rp_step steps[] = {{.on_store = export_page}, {0}};
    rp_task *task = rp_task_new(asker);
    task->after = after;
    rp_task_run(task, true, steps);
}

/* With the account's row gone its secrets open nothing, and the notes see to it that they and
 * its part of rooms.db follow, even across a crash. */
static bool erase(rp_task *task, rp_databases *databases)
{
    int64_t account = task->asker.account;
    if (!rp_task_load_account(task, databases)) return false;
    rp_records_erase(&databases->main, account);
    RP_SQL(&databases->main, "INSERT INTO unfinished_deletions (id) VALUES (?)",
           RP_SQL_INT(account));
    rp_notice_add_revocation(&databases->main, account, RP_REVOKE_ALL, RP_WHY_DELETED);
    task->deletions.items[0] = account;
    task->deletions.count = 1;
    task->revoked = (rp_token_choice){account};
    task->why_revoked = RP_WHY_DELETED;
    return true;
}

static bool forget_secrets(rp_task *task, rp_databases *databases)
{
    RP_EACH (const int64_t, account, &task->deletions)
        rp_secrets_forget(&databases->secrets, *account);
    return true;
}

static bool clear_notes(rp_task *task, rp_databases *databases)
{
    RP_EACH (const int64_t, account, &task->deletions)
        RP_SQL(&databases->main, "DELETE FROM unfinished_deletions WHERE id = ?",
               RP_SQL_INT(*account));
    return true;
}

/* clang-format off */
#define FINISH_DELETIONS {.on_store = forget_secrets, .is_tidying = true}, {.on_store = clear_notes}
/* clang-format on */

static bool erase_if_confirmed(rp_task *task, rp_databases *databases)
{
    return rp_task_confirm_password(task, databases) && erase(task, databases);
}

static bool erase_if_unguarded(rp_task *task, rp_databases *databases)
{
    if (rp_task_load_password(task, databases))
        return RP_REFUSE(&task->refusal, RP_BAD_FIELD,
                         "'password' is needed to delete this account");
    return erase(task, databases);
}

void rp_accounts_delete(rp_asker asker, const rp_bytes *password)
{
    static const rp_step without[] = {{.on_store = erase_if_unguarded}, FINISH_DELETIONS, {0}};
    static const rp_step with[] = {{.on_store = rp_task_load_password},
                                   {.on_hasher = rp_task_verify_password, .is_guess = true},
                                   {.on_store = erase_if_confirmed},
                                   FINISH_DELETIONS,
                                   {0}};
    rp_task *task = rp_task_new(asker);
    if (password)
        rp_task_run(task, rp_password_read(*password, &task->password, &task->refusal), with);
    else
        rp_task_run(task, true, without);
}

void rp_accounts_erase(rp_asker asker)
{
    static const rp_step steps[] = {{.on_store = erase}, FINISH_DELETIONS, {0}};
    rp_task_run(rp_task_new(asker), true, steps);
}

/* A little at a time, since matches wait for the same thread. */
static bool sweep(rp_task *task, rp_databases *databases)
{
    task->deletions.count = 0;
    RP_EACH_ROW (row, &databases->main, "SELECT id FROM unfinished_deletions LIMIT ?",
                 RP_SQL_INT(RP_DELETIONS_FINISHED_AT_ONCE))
        task->deletions.items[task->deletions.count++] = sqlite3_column_int64(row, 0);
    int swept = rp_tokens_sweep(&databases->secrets, TOKENS_SWEPT_AT_ONCE);
    task->answer.next =
        swept == TOKENS_SWEPT_AT_ONCE || task->deletions.count == RP_DELETIONS_FINISHED_AT_ONCE;
    return true;
}

void rp_accounts_sweep(rp_asker asker)
{
    static const rp_step steps[] = {
        {.on_store = sweep}, {.on_store = forget_secrets}, {.on_store = clear_notes}, {0}};
    rp_task_run(rp_task_new(asker), true, steps);
}
