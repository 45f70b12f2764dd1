/* How an account stands with the operator: its role in the console, and the bans that keep it out.
 * What takes a database runs on the store's thread. */
#pragma once

#include "base/address.h"
#include "proto/refusal.h"
#include "server/store/database.h"

/* Each may do all that those before it may. */
typedef enum {
    RP_RANK_NONE,
    RP_RANK_READ_ONLY,
    RP_RANK_MODERATOR,
    RP_RANK_OWNER,
    RP_RANK_LOCAL, /* whoever can open the admin socket; no account has it */
    RP_RANKS
} rp_rank;

extern const char *const rp_rank_names[RP_RANKS];

rp_rank rp_rank_load(rp_database *database, int64_t account);
void rp_rank_save(rp_database *database, int64_t account, rp_rank rank);

/* `account` is 0 for one that is yet to be made. One with a role passes any ban of an address, or a
 * moderator could lock the owners out. */
bool rp_standing_admits(rp_database *database, int64_t account, rp_ip address, rp_refusal *refusal);

/* Seconds since 1970. This one is never. */
#define RP_FOR_EVER INT64_C(253402300799)

#define RP_ACCOUNT_IS_BANNED "this account is banned"
#define RP_ADDRESS_IS_BANNED "your address is banned"

typedef struct {
    char text[sizeof "YYYY-MM-DD HH:MM:SS"];
} rp_expiry_text;

/* In UTC, or "forever". */
rp_expiry_text rp_expiry_format(int64_t until);

/* "SUBJECT until TIME UTC: REASON", less what there is none of. */
void rp_sanction_explain(rp_error *out, const char *subject, int64_t until, const char *reason);
