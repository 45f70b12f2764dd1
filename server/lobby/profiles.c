/* Looking at a career: the profile, and the progress towards achievements and costumes. */
#include "server/lobby/inquiry.h"
#include "server/progress/profile.h"

typedef void career_writer(const rp_career *career, rp_map *reply);

typedef struct {
    rp_inquiry base;
    int64_t account;
    career_writer *write;
} career_inquiry;

static bool answer(rp_inquiry *base, rp_database *database, rp_map *reply, rp_refusal *refusal)
{
    const career_inquiry *inquiry = (career_inquiry *)base;
    rp_career *career = rp_inquiry_career(base, database, inquiry->account, refusal);
    if (!career) return false;
    inquiry->write(career, reply);
    rp_career_free(career);
    return true;
}

static bool ask(rp_session *session, const rp_request *request, career_writer *write,
                rp_refusal *refusal)
{
    career_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, answer, session);
    inquiry->account = rp_inquiry_subject(session, request);
    inquiry->write = write;
    return rp_inquiry_submit(&inquiry->base, session, request, refusal);
}

bool rp_handle_profile(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return ask(session, request, rp_profile_write, refusal);
}

bool rp_handle_achievements(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return ask(session, request, rp_profile_write_achievements, refusal);
}

bool rp_handle_costumes(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return ask(session, request, rp_profile_write_costumes, refusal);
}
