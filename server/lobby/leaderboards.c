/* The leaderboard of a rule set's ratings, or of a level's records. */
#include "server/lobby/inquiry.h"
#include "server/progress/levels.h"
#include "server/progress/ratings.h"

enum { PAGE_USUAL = 20, PAGE_MAX = 100 };

typedef struct {
    rp_inquiry base;
    rp_board_page page;
    const rp_entry *rules; /* NULL for records */
    rp_challenge challenge;
} board_inquiry;

static bool answer(rp_inquiry *base, rp_database *database, rp_map *reply, rp_refusal *refusal)
{
    (void)refusal;
    const board_inquiry *inquiry = (board_inquiry *)base;
    if (inquiry->rules)
        rp_board_write(database, rp_ratings_board(inquiry->rules->id), inquiry->page, base->asker,
                       reply);
    else
        rp_records_write_board(database, &inquiry->challenge, inquiry->page, base->asker, reply);
    return true;
}

static bool read_page(const rp_request *request, rp_board_page *page, rp_refusal *refusal)
{
    const rp_object *around = rp_request_get(request, "around");
    const rp_object *after = rp_request_get(request, "after");
    if (around && after)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "a page is 'around' or 'after', not both");
    if (around) *page = (rp_board_page){RP_PAGE_AROUND, rp_object_int_or(around, 0)};
    if (after) *page = (rp_board_page){RP_PAGE_AFTER, rp_object_int_or(after, 0)};
    return rp_inquiry_limit(request, PAGE_USUAL, PAGE_MAX, &page->limit, refusal);
}

static bool read_board(const rp_session *session, const rp_request *request, board_inquiry *inquiry,
                       rp_refusal *refusal)
{
    const rp_object *rules = rp_request_get(request, "rules");
    const rp_object *level_id = rp_request_get(request, "level");
    if (!rules == !level_id)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'leaderboard' takes either 'rules' or 'level'");
    if (rules) {
        inquiry->rules = rp_inquiry_entry(session, "rules", "rule set", rules, refusal);
        return inquiry->rules != NULL;
    }
    const rp_entry *level = rp_inquiry_entry(session, "levels", "level", level_id, refusal);
    return level &&
           rp_challenge_read(level, rp_request_get(request, "difficulty"),
                             rp_request_get(request, "hunters"), &inquiry->challenge, refusal);
}

bool rp_handle_leaderboard(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    board_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, answer, session);
    if (read_page(request, &inquiry->page, refusal) &&
        read_board(session, request, inquiry, refusal))
        return rp_inquiry_submit(&inquiry->base, session, request, refusal);
    rp_inquiry_drop(&inquiry->base);
    return false;
}
