/* Putting the console together, and taking it apart. */
#include "server/admin/backups.h"
#include "server/admin/call.h"
#include "server/admin/queries.h"
#include "server/admin/rows.h"

#include <libgen.h>
#include <stdio.h>

static const struct {
    const char *order;
    rp_clerk *clerk;
} clerks[] = {
    {"announce", rp_clerk_announce}, {"backup", rp_clerk_backup}, {"close", rp_clerk_close},
    {"drain", rp_clerk_drain},       {"expel", rp_clerk_expel},   {"mute", rp_clerk_mute},
    {"reload", rp_clerk_reload},     {"rows", rp_clerk_rows},     {"tail", rp_clerk_tail},
    {"vitals", rp_clerk_vitals},
};

static void carry_to_desk(void *desk, const rp_site *site, rp_bytes order, rp_order_done *answered,
                          void *asker)
{
    (void)site;
    rp_desk_take(desk, order, answered, asker);
}

/* So that a node's own console works as the hub's does, on a cluster of one. */
static rp_sites *make_own_sites(rp_admin *admin)
{
    rp_sites *sites = &admin->own_sites;
    *sites = (rp_sites){.loop = admin->loop, .carrier = {carry_to_desk, admin->desk}};
    sites->local = *RP_LIST_ADD(&sites->all) = rp_alloc(sizeof(rp_site));
    sites->local->sites = sites;
    snprintf(sites->local->name, sizeof sites->local->name, "%s", admin->desk->name);
    return sites;
}

void rp_admin_open(rp_admin *admin, rp_accounts *accounts)
{
    rp_path scratch = admin->database;
    snprintf(admin->folder.text, sizeof admin->folder.text, "%s", dirname(scratch.text));
    admin->accounts = accounts;
    admin->reach = admin->sites ? admin->sites : make_own_sites(admin);
    admin->queries = rp_queries_new(admin);
    admin->backups = rp_backups_new(admin);
    rp_pulse_start(admin);
    if (!admin->desk) return;
    rp_mutes_load(&admin->mutes, admin->folder.text);
    for (size_t i = 0; i < RP_COUNT(clerks); i++)
        rp_desk_offer(admin->desk, clerks[i].order, clerks[i].clerk, admin);
}

void rp_admin_stop(rp_admin *admin)
{
    admin->is_stopping = true;
    rp_pulse_stop(admin);
    rp_queries_stop(admin->queries);
    rp_backups_stop(admin->backups);
}

void rp_admin_free(rp_admin *admin)
{
    free(admin->queries);
    free(admin->backups);
    rp_mutes_free(&admin->mutes);
    rp_sites_free(&admin->own_sites);
}
