/* Who is here: the live sessions of each account, found in constant time. A session is present from
 * its login until its connection has closed. */
#pragma once

#include "base/buffer.h"

typedef struct rp_session rp_session;

/* A zeroed one is empty, and it owns nothing once every session has left. */
typedef struct {
    struct rp_present_account *by_id;
} rp_presence;

/* Both go by `session->account.id`. */
void rp_presence_add(rp_presence *presence, rp_session *session);
void rp_presence_remove(rp_presence *presence, rp_session *session);

/* The account's oldest session, or NULL if it is not here. */
rp_session *rp_presence_find(const rp_presence *presence, int64_t account_id);

/* The body may close connections: their sessions leave on a later turn of the loop. */
#define RP_EACH_SESSION(session, presence, account_id)                                             \
    for (rp_session *session = rp_presence_find(presence, account_id); session;                    \
         session = session->next_of_account)

/* Sends the message to every session of the account. Returns whether it has any. */
bool rp_presence_push(const rp_presence *presence, int64_t account_id, rp_bytes message);
