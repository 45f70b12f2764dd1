#include "server/progress/grants.h"

#include "server/progress/career.h"

typedef struct {
    rp_job job;
    rp_pack *pack;
    const rp_achievement *achievement;
    int64_t account;
    rp_grant_done *done;
    void *context;
    rp_grant_status status;
    rp_gains gains;
} grant_job;

static void grant(rp_job *job, rp_databases *databases)
{
    grant_job *request = (grant_job *)job;
    rp_career *career = rp_career_load(&databases->main, request->gains.catalog, request->account);
    rp_gains_clear(&request->gains);
    if (!career) {
        request->status = RP_GRANT_NO_SUCH_ACCOUNT;
        return;
    }
    if (rp_career_has(career, request->achievement)) {
        request->status = RP_GRANT_ALREADY_HELD;
    } else {
        request->status = RP_GRANT_UNLOCKED;
        rp_career_unlock(career, request->achievement, NULL,
                         rp_gains_add(&request->gains, request->account));
    }
    rp_career_free(career);
}

static void free_job(grant_job *request)
{
    rp_gains_clear(&request->gains);
    rp_pack_release(request->pack);
    free(request);
}

static void finish(rp_job *job, bool is_stored)
{
    grant_job *request = (grant_job *)job;
    if (!is_stored) rp_gains_clear(&request->gains);
    request->done(request->context, is_stored ? request->status : RP_GRANT_NOT_STORED,
                  &request->gains);
    free_job(request);
}

bool rp_store_grant(rp_store *store, rp_pack *pack, const rp_achievement *achievement,
                    int64_t account, rp_grant_done *done, void *context)
{
    grant_job *request = rp_alloc(sizeof *request);
    *request = (grant_job){
        .job = {.run = grant, .done = finish},
        .pack = rp_pack_hold(pack),
        .achievement = achievement,
        .account = account,
        .done = done,
        .context = context,
        .gains.catalog = &pack->catalog,
    };
    if (rp_store_submit(store, &request->job)) return true;
    free_job(request);
    return false;
}
