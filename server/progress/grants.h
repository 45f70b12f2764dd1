/* Giving an account an achievement that it has not earned. */
#pragma once

#include "server/store/matches.h"

typedef enum {
    RP_GRANT_UNLOCKED,
    RP_GRANT_ALREADY_HELD,
    RP_GRANT_NO_SUCH_ACCOUNT,
    RP_GRANT_NOT_STORED,
} rp_grant_status;

/* The gains, which are for rp_lobby_announce_gains, last until it returns. */
typedef void rp_grant_done(void *context, rp_grant_status status, const rp_gains *gains);

/* Holds the pack, of which the achievement is an entry. Unless this returns false, because the
 * store is too busy, `done` is called later on the loop. */
bool rp_store_grant(rp_store *store, rp_pack *pack, const rp_achievement *achievement,
                    int64_t account, rp_grant_done *done, void *context);
