#include "server/replays/erasure.h"

typedef struct {
    rp_job job;
    rp_rooms *rooms;
    RP_LIST(int64_t) accounts;
} erasure;

static void end_erasure(rp_job *job, bool is_stored)
{
    (void)is_stored;
    free(((erasure *)job)->accounts.items);
    free(job);
}

static void go_on(erasure *e, bool may, rp_store *store, rp_job next)
{
    e->job = next;
    if (!may || e->accounts.count == 0 || !store || !rp_store_submit(store, &e->job))
        end_erasure(&e->job, false);
}

static void clear_notes(rp_job *job, rp_databases *databases)
{
    RP_EACH (const int64_t, account, &((erasure *)job)->accounts)
        RP_SQL(&databases->main, "DELETE FROM unannounced_deletions WHERE id = ?",
               RP_SQL_INT(*account));
}

static void on_erased(rp_job *job, bool is_stored)
{
    erasure *e = (erasure *)job;
    go_on(e, is_stored, e->rooms->store, (rp_job){clear_notes, end_erasure});
}

static void erase(rp_job *job, rp_databases *databases)
{
    RP_EACH (const int64_t, account, &((erasure *)job)->accounts)
        rp_saved_rooms_erase_account(&databases->rooms, *account);
}

static void on_accounts_known(rp_job *job, bool are_known)
{
    erasure *e = (erasure *)job;
    go_on(e, are_known, e->rooms->saves, (rp_job){erase, on_erased, .is_vital = true});
}

static void read_notes(rp_job *job, rp_databases *databases)
{
    erasure *e = (erasure *)job;
    e->accounts.count = 0;
    RP_EACH_ROW (row, &databases->main, "SELECT id FROM unannounced_deletions", {0})
        *RP_LIST_ADD(&e->accounts) = sqlite3_column_int64(row, 0);
}

static erasure *new_erasure(rp_rooms *rooms)
{
    erasure *e = rp_alloc(sizeof *e);
    e->rooms = rooms;
    return e;
}

void rp_erasure_begin(rp_rooms *rooms, int64_t account)
{
    erasure *e = new_erasure(rooms);
    *RP_LIST_ADD(&e->accounts) = account;
    on_accounts_known(&e->job, true);
}

/* Logins queue behind this, so nobody can watch before it is done. */
void rp_erasures_resume(rp_rooms *rooms)
{
    erasure *e = new_erasure(rooms);
    e->job = (rp_job){read_notes, on_accounts_known, .is_vital = true};
    if (!rp_store_submit(rooms->store, &e->job)) end_erasure(&e->job, false);
}
