/* The notice that an account has lost something. */
#pragma once

#include "server/sites/sites.h"

/* Each includes the one before. */
typedef enum {
    RP_REVOKE_SECRETS, /* for resuming, and the connections that have no login but those */
    RP_REVOKE_SEATS,   /* a solo turn match is suspended, and any other is left */
    RP_REVOKE_ALL,     /* its suspended matches, and its name in replays */
} rp_revocation_extent;

/* As an order to a desk. */
void rp_revocation_write(rp_buffer *out, int64_t account, rp_revocation_extent extent,
                         const char *why);

/* On the store's thread, in the transaction that calls for it. Spread the notices afterwards. */
void rp_notice_add_revocation(rp_database *database, int64_t account, rp_revocation_extent extent,
                              const char *why);
/* Both at once, from the loop. */
void rp_sites_revoke(rp_sites *sites, int64_t account, rp_revocation_extent extent,
                     const char *why);
