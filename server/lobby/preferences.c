/* Reading and changing an account's settings. */
#include "server/lobby/inquiry.h"
#include "server/progress/settings.h"

typedef struct {
    rp_inquiry base;
    rp_setting_changes changes;
} settings_inquiry;

static bool answer(rp_inquiry *base, rp_database *database, rp_map *reply, rp_refusal *refusal)
{
    const settings_inquiry *inquiry = (settings_inquiry *)base;
    if (!rp_settings_change(database, base->asker, &inquiry->changes, refusal)) return false;
    rp_settings_write(database, base->asker, rp_map_key(reply, "settings"));
    return true;
}

bool rp_handle_settings(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    settings_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, answer, session);
    const rp_object *set = rp_request_get(request, "set");
    if (!set || rp_setting_changes_read(set, &inquiry->base.pool, &inquiry->changes, refusal))
        return rp_inquiry_submit(&inquiry->base, session, request, refusal);
    rp_inquiry_drop(&inquiry->base);
    return false;
}
