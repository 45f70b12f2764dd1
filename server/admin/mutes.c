#include "base/log.h"
#include "server/admin/admin.h"

#include <time.h>
#include <uthash.h>

typedef struct rp_mute {
    int64_t account, until;
    UT_hash_handle hh;
    char reason[];
} mute;

static mute *new_mute(int64_t account, int64_t until, rp_bytes reason)
{
    mute *made = rp_alloc(sizeof *made + reason.size + 1);
    made->account = account;
    made->until = until;
    if (reason.size) memcpy(made->reason, reason.data, reason.size);
    return made;
}

/* Takes it over. */
static void apply(rp_mutes *mutes, mute *latest)
{
    mute *earlier;
    HASH_FIND(hh, mutes->by_account, &latest->account, sizeof latest->account, earlier);
    if (earlier) HASH_DEL(mutes->by_account, earlier);
    free(earlier);
    if (latest->until > time(NULL))
        HASH_ADD(hh, mutes->by_account, account, sizeof latest->account, latest);
    else
        free(latest);
}

void rp_mutes_free(rp_mutes *mutes)
{
    mute *each = mutes->by_account;
    HASH_CLEAR(hh, mutes->by_account);
    while (each) {
        mute *next = each->hh.next;
        free(each);
        each = next;
    }
}

bool rp_mutes_allow(const rp_mutes *mutes, int64_t account, rp_refusal *refusal)
{
    const mute *found;
    HASH_FIND(hh, mutes->by_account, &account, sizeof account, found);
    if (!found || found->until <= time(NULL)) return true;
    refusal->code = RP_MUTED;
    rp_sanction_explain(&refusal->why, "you are muted", found->until, found->reason);
    return false;
}

/* At once, and not as a job: the first player to resume must already find them there. */
void rp_mutes_load(rp_mutes *mutes, const char *folder)
{
    rp_database database = {0};
    if (rp_database_open_to_read(&database, folder, "rooms"))
        RP_EACH_ROW (row, &database, "SELECT account, until, reason FROM mutes", {0})
            apply(mutes, new_mute(sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                  rp_column_bytes(row, 2)));
    if (database.failed) RP_LOG_WARNING("cannot read who is muted: %s", database.error.text);
    rp_database_close(&database);
}

/* The notice */

void rp_mute_order_write(rp_buffer *out, int64_t account, int64_t until, const char *reason)
{
    rp_map order = rp_message_begin(out, "mute", 0);
    rp_map_int(&order, "account", account);
    rp_map_int(&order, "until", until);
    rp_map_text(&order, "reason", reason);
    rp_map_end(&order);
}

typedef struct {
    rp_job job;
    rp_mutes *mutes;
    rp_order *order;
    mute *latest;
} change;

static void write_one(rp_job *job, rp_databases *databases)
{
    const mute *latest = ((change *)job)->latest;
    RP_SQL(&databases->rooms, "REPLACE INTO mutes (account, until, reason) VALUES (?, ?, ?)",
           RP_SQL_INT(latest->account), RP_SQL_INT(latest->until), RP_SQL_TEXT(latest->reason));
    RP_SQL(&databases->rooms, "DELETE FROM mutes WHERE until <= ?", RP_SQL_INT(time(NULL)));
}

/* If it is not stored, it holds all the same, and the notice will come again. */
static void on_written(rp_job *job, bool is_stored)
{
    change *c = (change *)job;
    apply(c->mutes, c->latest);
    if (is_stored) {
        rp_answer_empty(c->order);
    } else {
        RP_ORDER_REFUSE(c->order, RP_UNAVAILABLE, "the server cannot reach its database");
    }
    free(c);
}

void rp_clerk_mute(void *context, rp_order *order)
{
    change *c = rp_alloc(sizeof *c);
    *c = (change){{.run = write_one, .done = on_written},
                  &((rp_admin *)context)->mutes,
                  order,
                  new_mute(rp_order_int(order, "account"), rp_order_int(order, "until"),
                           rp_object_bytes(rp_object_get(order->body, "reason")))};
    if (!rp_store_submit(order->desk->rooms->saves, &c->job)) on_written(&c->job, false);
}
