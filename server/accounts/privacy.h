#pragma once

/* The reason that an rp_revoked_fn is given for a deletion, and for nothing else. */
#define RP_WHY_DELETED "the account was deleted"
