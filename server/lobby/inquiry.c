#include "server/lobby/inquiry.h"

#include "server/lobby/gains.h"

#include <inttypes.h>

/* Browsing must never fill the queue that logins and new rooms need too. */
enum { BACKLOG_MAX = RP_STORE_QUEUE_MAX / 4 };

static void run(rp_job *job, rp_databases *databases)
{
    rp_inquiry *inquiry = (rp_inquiry *)job;
    rp_gains_clear(&inquiry->gains);
    rp_map reply = rp_message_begin(&inquiry->reply, "reply", inquiry->errand->request_id);
    inquiry->is_refused = !inquiry->answer(inquiry, &databases->main, &reply, &inquiry->refusal);
    rp_message_end(&reply);
}

static void finish(rp_job *job, bool is_stored)
{
    rp_inquiry *inquiry = (rp_inquiry *)job;
    rp_session *session = inquiry->errand->session;
    if (is_stored)
        rp_lobby_announce_gains(session->lobby, &inquiry->gains);
    else
        RP_REFUSAL_SET(&inquiry->refusal, RP_UNAVAILABLE, RP_WHY_NOT_STORED);

    if (!is_stored || inquiry->is_refused) {
        rp_reply_refusal(session, inquiry->errand->request_id, &inquiry->refusal);
    } else {
        if (inquiry->took_effect) inquiry->took_effect(inquiry, session->lobby);
        if (session->connection)
            rp_connection_send(session->connection, rp_buffer_bytes(&inquiry->reply));
    }
    rp_inquiry_drop(inquiry);
}

void *rp_inquiry_new(size_t size, rp_answerer *answer, const rp_session *session)
{
    rp_pack *pack = session->lobby->reloader->pack;
    rp_inquiry *inquiry = rp_alloc(size);
    *inquiry = (rp_inquiry){
        .job = {.run = run, .done = finish},
        .answer = answer,
        .asker = session->account.id,
        .pack = rp_pack_hold(pack),
        .gains.catalog = &pack->catalog,
    };
    return inquiry;
}

bool rp_inquiry_submit(rp_inquiry *inquiry, rp_session *session, const rp_request *request,
                       rp_refusal *refusal)
{
    rp_store *store = session->lobby->store;
    inquiry->errand = rp_errand_begin(session, request);
    if (rp_store_backlog(store) < BACKLOG_MAX && rp_store_submit(store, &inquiry->job)) return true;
    rp_inquiry_drop(inquiry);
    return RP_REFUSE(refusal, RP_UNAVAILABLE, "the server is too busy; try again soon");
}

void rp_inquiry_drop(rp_inquiry *inquiry)
{
    if (inquiry->errand) rp_errand_end(inquiry->errand);
    rp_gains_clear(&inquiry->gains);
    rp_buffer_free(&inquiry->reply);
    rp_pool_free(&inquiry->pool);
    rp_pack_release(inquiry->pack);
    free(inquiry);
}

rp_career *rp_inquiry_career(rp_inquiry *inquiry, rp_database *database, int64_t account,
                             rp_refusal *refusal)
{
    rp_career *career = rp_career_load(database, &inquiry->pack->catalog, account);
    if (!career) {
        RP_REFUSAL_SET(refusal, RP_NOT_FOUND, "there is no account %" PRId64, account);
        return NULL;
    }
    rp_gain gain = {.account = account};
    rp_career_unlock_earned(career, NULL, &gain);
    if (gain.achievements.count > 0) *RP_LIST_ADD(&inquiry->gains) = gain;
    return career;
}

int64_t rp_inquiry_subject(const rp_session *session, const rp_request *request)
{
    return rp_object_int_or(rp_request_get(request, "account"), session->account.id);
}

bool rp_inquiry_limit(const rp_request *request, size_t usual, size_t most, size_t *limit,
                      rp_refusal *refusal)
{
    *limit = (size_t)rp_object_int_or(rp_request_get(request, "limit"), (int64_t)usual);
    return (*limit >= 1 && *limit <= most) ||
           RP_REFUSE(refusal, RP_BAD_FIELD, "'limit' must be from 1 to %zu", most);
}

const void *rp_inquiry_entry(const rp_session *session, const char *section, const char *noun,
                             const rp_object *id, rp_refusal *refusal)
{
    rp_bytes text = rp_object_bytes(id);
    const void *entry = rp_catalog_find(&session->lobby->reloader->pack->catalog, section, text);
    if (!entry)
        RP_REFUSAL_SET(refusal, RP_NOT_FOUND, "the pack has no %s '%.*s'", noun, (int)text.size,
                       (const char *)text.data);
    return entry;
}
