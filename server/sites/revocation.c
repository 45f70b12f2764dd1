#include "server/sites/revocation.h"

#include "proto/write.h"

void rp_revocation_write(rp_buffer *out, int64_t account, rp_revocation_extent extent,
                         const char *why)
{
    rp_map order = rp_message_begin(out, "revoke", 0);
    rp_map_int(&order, "account", account);
    rp_map_bool(&order, "expel", extent >= RP_REVOKE_SEATS);
    rp_map_bool(&order, "erase", extent >= RP_REVOKE_ALL);
    rp_map_text(&order, "why", why);
    rp_map_end(&order);
}

void rp_notice_add_revocation(rp_database *database, int64_t account, rp_revocation_extent extent,
                              const char *why)
{
    rp_buffer order = {0};
    rp_revocation_write(&order, account, extent, why);
    rp_notice_add(database, rp_buffer_bytes(&order));
    rp_buffer_free(&order);
}

typedef struct {
    rp_job job;
    rp_sites *sites;
    rp_buffer order;
} posting;

static void add(rp_job *job, rp_databases *databases)
{
    rp_notice_add(&databases->main, rp_buffer_bytes(&((posting *)job)->order));
}

static void spread(rp_job *job, bool is_stored)
{
    posting *p = (posting *)job;
    if (is_stored) rp_sites_spread_notices(p->sites);
    rp_buffer_free(&p->order);
    free(p);
}

void rp_sites_revoke(rp_sites *sites, int64_t account, rp_revocation_extent extent, const char *why)
{
    posting *p = rp_alloc(sizeof *p);
    *p = (posting){{.run = add, .done = spread, .is_vital = true}, sites};
    rp_revocation_write(&p->order, account, extent, why);
    if (!rp_store_submit(sites->store, &p->job)) spread(&p->job, false);
}
