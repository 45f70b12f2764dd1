/* A request that is answered from the database. The reply is written on the store's thread, and
 * sent once whatever it changed has been committed. */
#pragma once

#include "server/lobby/session.h"
#include "server/progress/career.h"

typedef struct rp_inquiry rp_inquiry;

/* On the store's thread, and perhaps more than once. It refuses before it changes anything. */
typedef bool rp_answerer(rp_inquiry *inquiry, rp_database *database, rp_map *reply,
                         rp_refusal *refusal);

/* The first member of a struct that holds the request's parameters, copied. */
struct rp_inquiry {
    rp_job job;
    rp_answerer *answer;
    /* If set, called on the loop just before a reply, but not a refusal, is sent. */
    void (*took_effect)(rp_inquiry *inquiry, rp_lobby *lobby);
    int64_t asker;
    rp_pack *pack; /* the present one, held */
    rp_pool pool;  /* for the parameters */

    rp_errand *errand;
    rp_buffer reply;
    bool is_refused;
    rp_refusal refusal;
    rp_gains gains;
};

/* `size` is that of the whole struct, which is zeroed. Every one must be submitted or dropped. */
void *rp_inquiry_new(size_t size, rp_answerer *answer, const rp_session *session);
/* Returns what a handler should. */
bool rp_inquiry_submit(rp_inquiry *inquiry, rp_session *session, const rp_request *request,
                       rp_refusal *refusal);
void rp_inquiry_drop(rp_inquiry *inquiry);

/* For an answerer. It first unlocks whatever the pack has gained that the account's stats have
 * already reached, of which the account will be told. NULL if there is no such account. */
rp_career *rp_inquiry_career(rp_inquiry *inquiry, rp_database *database, int64_t account,
                             rp_refusal *refusal);

/* The request's `account`, or else the session's own. */
int64_t rp_inquiry_subject(const rp_session *session, const rp_request *request);
/* The request's `limit`, or else `usual`. */
bool rp_inquiry_limit(const rp_request *request, size_t usual, size_t most, size_t *limit,
                      rp_refusal *refusal);
/* The entry of the present pack that an id names, or NULL. `noun` is for the refusal. */
const void *rp_inquiry_entry(const rp_session *session, const char *section, const char *noun,
                             const rp_object *id, rp_refusal *refusal);
