/* Putting a costume on, and taking it off. */
#include "server/lobby/inquiry.h"

#include <stdio.h>

typedef struct {
    rp_inquiry base;
    const char *costume;         /* "" for none */
    const rp_achievement *needs; /* or NULL */
} wear_inquiry;

static bool wear(rp_inquiry *base, rp_database *database, rp_map *reply, rp_refusal *refusal)
{
    const wear_inquiry *inquiry = (wear_inquiry *)base;
    rp_career *career = rp_inquiry_career(base, database, base->asker, refusal);
    if (!career) return false;
    bool is_locked = inquiry->needs && !rp_career_has(career, inquiry->needs);
    rp_career_free(career);
    if (is_locked)
        return RP_REFUSE(refusal, RP_LOCKED, "the costume '%s' needs the achievement '%s'",
                         inquiry->costume, inquiry->needs->entry.id);

    RP_SQL(database, "UPDATE accounts SET costume = ? WHERE id = ?", RP_SQL_TEXT(inquiry->costume),
           RP_SQL_INT(base->asker));
    if (inquiry->costume[0]) rp_map_text(reply, "wearing", inquiry->costume);
    return true;
}

static void dress_sessions(rp_inquiry *base, rp_lobby *lobby)
{
    RP_EACH_SESSION (session, &lobby->presence, base->asker)
        snprintf(session->account.costume, sizeof session->account.costume, "%s",
                 ((wear_inquiry *)base)->costume);
}

bool rp_handle_wear(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_object *wanted = rp_request_get(request, "costume");
    const rp_costume *costume = NULL;
    if (wanted) {
        costume = rp_inquiry_entry(session, "costumes", "costume", wanted, refusal);
        if (!costume) return false;
    }
    wear_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, wear, session);
    inquiry->base.took_effect = dress_sessions;
    inquiry->costume = costume ? costume->entry.id : "";
    inquiry->needs = costume ? costume->achievement : NULL;
    return rp_inquiry_submit(&inquiry->base, session, request, refusal);
}
