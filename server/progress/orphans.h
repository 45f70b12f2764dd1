/* Ids that stored progress refers to, and that a pack does not have. Nothing is ever deleted for
 * that, so what they stand for comes back with them. */
#pragma once

#include "server/content/pack.h"
#include "server/store/store.h"

/* `orphans` is a list for people, or "" if there are none. */
typedef void rp_orphans_found(void *context, const char *orphans);

/* `found` is called exactly once, at once or later. If it is NULL, they are logged. */
void rp_store_find_orphans(rp_store *store, rp_pack *pack, rp_orphans_found *found, void *context);
