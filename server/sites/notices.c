/* Each site has a place in the table of notices, and is sent those after it one by one. */
#include "server/sites/sites.h"

void rp_notice_add(rp_database *database, rp_bytes order)
{
    RP_SQL(database, "INSERT INTO notices (created_at, message) VALUES (datetime(), ?)",
           RP_SQL_BLOB(order.data, order.size));
}

typedef struct {
    rp_job job;
    rp_site *site;
    int64_t site_id, last_given, next;
    rp_buffer order;
} errand;

static void fetch_next(rp_job *job, rp_databases *databases)
{
    errand *r = (errand *)job;
    rp_database *database = &databases->main;
    RP_SQL(database, "UPDATE nodes SET last_notice = ?1 WHERE id = ?2 AND last_notice < ?1",
           RP_SQL_INT(r->last_given), RP_SQL_INT(r->site_id));
    sqlite3_stmt *row =
        RP_SQL(database, "SELECT id, message FROM notices WHERE id > ? ORDER BY id LIMIT 1",
               RP_SQL_INT(r->last_given));
    r->next = row ? sqlite3_column_int64(row, 0) : 0;
    r->order.size = 0;
    if (row) rp_buffer_append(&r->order, rp_column_bytes(row, 1));
}

static void end_round(errand *r, bool goes_on)
{
    rp_site *site = r->site;
    rp_buffer_free(&r->order);
    free(r);
    site->is_being_notified = false;
    if (goes_on)
        rp_site_catch_up(site);
    else
        site->has_all_notices = false;
}

static void on_notified(void *context, rp_site *site, const rp_object *answer,
                        const rp_refusal *refusal)
{
    (void)refusal;
    errand *r = context;
    if (answer) site->last_notice = r->next;
    site->has_all_notices = false;
    end_round(r, answer != NULL);
}

static void on_fetched(rp_job *job, bool is_read)
{
    errand *r = (errand *)job;
    if (is_read && r->next)
        rp_site_ask(r->site, rp_buffer_bytes(&r->order), on_notified, r);
    else
        end_round(r, is_read);
}

void rp_site_catch_up(rp_site *site)
{
    if (site->has_all_notices || site->is_being_notified || !site->id || !rp_site_is_there(site))
        return;
    errand *r = rp_alloc(sizeof *r);
    /* Vital, since a process sends itself no reports that would have it try again. */
    *r = (errand){{.run = fetch_next, .done = on_fetched, .is_vital = true},
                  site,
                  site->id,
                  site->last_notice};
    /* Until something says otherwise, which a notice that is added meanwhile does. */
    site->is_being_notified = site->has_all_notices = true;
    if (!rp_store_submit(site->sites->store, &r->job)) end_round(r, false);
}

void rp_sites_spread_notices(rp_sites *sites)
{
    RP_EACH (rp_site *const, site, &sites->all) {
        (*site)->has_all_notices = false;
        rp_site_catch_up(*site);
    }
}
