#include "server/lobby/session.h"

#include <uthash.h>
#include <utlist.h>

/* The server chooses account ids, so the hash needs no key. */
typedef struct rp_present_account {
    int64_t id;
    rp_session *sessions;
    UT_hash_handle hh;
} present_account;

static present_account *find(const rp_presence *presence, int64_t id)
{
    present_account *account;
    HASH_FIND(hh, presence->by_id, &id, sizeof id, account);
    return account;
}

void rp_presence_add(rp_presence *presence, rp_session *session)
{
    present_account *account = find(presence, session->account.id);
    if (!account) {
        account = rp_alloc(sizeof *account);
        account->id = session->account.id;
        HASH_ADD(hh, presence->by_id, id, sizeof account->id, account);
    }
    DL_APPEND2(account->sessions, session, prev_of_account, next_of_account);
}

void rp_presence_remove(rp_presence *presence, rp_session *session)
{
    if (!session->prev_of_account) return;
    present_account *account = find(presence, session->account.id);
    DL_DELETE2(account->sessions, session, prev_of_account, next_of_account);
    session->prev_of_account = session->next_of_account = NULL;
    if (account->sessions) return;
    HASH_DEL(presence->by_id, account);
    free(account);
}

rp_session *rp_presence_find(const rp_presence *presence, int64_t account_id)
{
    const present_account *account = find(presence, account_id);
    return account ? account->sessions : NULL;
}

bool rp_presence_push(const rp_presence *presence, int64_t account_id, rp_bytes message)
{
    RP_EACH_SESSION (session, presence, account_id)
        rp_connection_send(session->connection, message);
    return rp_presence_find(presence, account_id) != NULL;
}
