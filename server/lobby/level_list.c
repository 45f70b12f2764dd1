/* A rule set's levels, with their pars and what the player has made of them. */
#include "server/lobby/inquiry.h"
#include "server/progress/levels.h"

enum { PAGE_MAX = 50 };

typedef struct {
    rp_inquiry base;
    rp_level_page page;
    bool is_searching;
} levels_inquiry;

static bool answer(rp_inquiry *base, rp_database *database, rp_map *reply, rp_refusal *refusal)
{
    (void)refusal;
    const levels_inquiry *inquiry = (levels_inquiry *)base;
    rp_level_page_write(database, &inquiry->page, base->asker, reply);
    rp_map_bool(reply, "searching", inquiry->is_searching);
    return true;
}

/* A search can take seconds, so this only starts those that are missing. */
static void add_pars(levels_inquiry *inquiry, const rp_rules *rules, rp_hints *hints)
{
    RP_EACH (rp_level_setup, each, &inquiry->page) {
        rp_riddle riddle = {inquiry->base.pack, rules, each->setup};
        const rp_solution *solution = rp_hints_find(hints, &riddle);
        if (!solution) {
            inquiry->is_searching = true;
            rp_hints_request(hints, &riddle, NULL, NULL);
        } else if (solution->status == RP_SEARCH_SOLVED) {
            each->par = solution->choices.count;
        }
    }
}

bool rp_handle_levels(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    size_t limit;
    const rp_rules *rules =
        rp_inquiry_entry(session, "rules", "rule set", rp_request_get(request, "rules"), refusal);
    if (!rules || !rp_inquiry_limit(request, PAGE_MAX, PAGE_MAX, &limit, refusal)) return false;

    levels_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, answer, session);
    if (!rp_level_page_list(rules, rp_request_get(request, "after"), limit, &inquiry->base.pool,
                            &inquiry->page, refusal)) {
        rp_inquiry_drop(&inquiry->base);
        return false;
    }
    add_pars(inquiry, rules, &session->lobby->hints);
    return rp_inquiry_submit(&inquiry->base, session, request, refusal);
}
