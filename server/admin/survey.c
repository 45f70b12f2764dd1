#include "server/admin/survey.h"

#include "server/admin/query.h"

enum { PAUSE_MS = 1 };

static void add_page(rp_call *call, const char *node, rp_bytes rows, int64_t next)
{
    rp_survey_of_sites *survey = call->state;
    if (rows.size)
        rp_query_add_page(survey->request, rp_live_table_names[survey->page.table], node, rows);
    survey->is_too_large = survey->request->size > (size_t)RP_SURVEY_MIB_MAX << 20;
    survey->page.after = next;
    survey->site += next == 0;
    rp_call_later(call, PAUSE_MS, rp_survey_sites);
}

static void add_absence(rp_call *call, const rp_site *site)
{
    rp_buffer rows = {0};
    if (((rp_survey_of_sites *)call->state)->page.table == RP_LIVE_NODES) {
        rp_write_array(&rows, 1);
        rp_map row = rp_map_begin(&rows);
        rp_map_text(&row, "state", "away");
        rp_map_end(&row);
    }
    add_page(call, site->name, rp_buffer_bytes(&rows), 0);
    rp_buffer_free(&rows);
}

static void on_page(void *context, rp_site *site, const rp_object *answer,
                    const rp_refusal *refusal)
{
    rp_call *call = context;
    bool shows_absence = ((rp_survey_of_sites *)call->state)->page.table == RP_LIVE_NODES;
    if (shows_absence ? answer != NULL : rp_call_has_answer(call, site, refusal))
        add_page(call, site->name, rp_object_bytes(rp_object_get(answer, "rows")),
                 rp_object_int_or(rp_object_get(answer, "next"), 0));
    else
        add_absence(call, site);
}

static void ask_for_page(rp_call *call)
{
    const rp_survey_of_sites *survey = call->state;
    const rp_sites *sites = call->admin->reach;
    rp_buffer out = {0};
    if (survey->site == sites->all.count) {
        int64_t next = rp_rows_write(call->admin, &survey->page, &out);
        add_page(call, "hub", rp_buffer_bytes(&out), next);
        rp_buffer_free(&out);
        return;
    }
    rp_site *site = sites->all.items[survey->site];
    if (!rp_site_is_there(site) ||
        (survey->room && site != rp_sites_find_by_match(sites, survey->room))) {
        add_absence(call, site);
        return;
    }
    rp_map order = rp_rows_order_begin(&out, &survey->page);
    rp_call_ask(call, site, &order, on_page);
}

void rp_survey_sites(rp_call *call)
{
    rp_survey_of_sites *survey = call->state;
    const rp_admin *admin = call->admin;
    rp_page_request *page = &survey->page;
    page->room = survey->room;
    page->shows_addresses = call->who.rank >= RP_RANK_MODERATOR;
    size_t sources = admin->reach->all.count + !admin->desk;
    while (
        page->table < RP_LIVE_TABLES &&
        (survey->site >= sources || !strcasestr(survey->sql, rp_live_table_names[page->table]))) {
        page->table++;
        survey->site = 0;
    }
    if (page->table == RP_LIVE_TABLES || survey->is_too_large || admin->is_stopping)
        survey->done(call);
    else
        ask_for_page(call);
}
