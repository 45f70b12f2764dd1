/* Looking back at finished matches. */
#include "server/progress/history.h"

#include "server/lobby/inquiry.h"

enum { PAGE_USUAL = 20, PAGE_MAX = 50 };

typedef struct {
    rp_inquiry base;
    rp_history_page page;
} history_inquiry;

static bool list_matches(rp_inquiry *base, rp_database *database, rp_map *reply,
                         rp_refusal *refusal)
{
    return rp_history_write(database, ((history_inquiry *)base)->page, reply, refusal);
}

bool rp_handle_history(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_history_page page = {rp_inquiry_subject(session, request),
                            rp_object_int_or(rp_request_get(request, "before"), 0)};
    if (!rp_inquiry_limit(request, PAGE_USUAL, PAGE_MAX, &page.limit, refusal)) return false;
    history_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, list_matches, session);
    inquiry->page = page;
    return rp_inquiry_submit(&inquiry->base, session, request, refusal);
}

typedef struct {
    rp_inquiry base;
    int64_t match;
} match_inquiry;

static bool show_match(rp_inquiry *base, rp_database *database, rp_map *reply, rp_refusal *refusal)
{
    return rp_history_write_match(database, ((match_inquiry *)base)->match, base->asker, reply,
                                  refusal);
}

bool rp_handle_match(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    match_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, show_match, session);
    inquiry->match = rp_object_int_or(rp_request_get(request, "match"), 0);
    return rp_inquiry_submit(&inquiry->base, session, request, refusal);
}
