/* A finished match's way into riposte.db. */
#pragma once

#include "server/store/matches.h"

/* Applies a result, with all that follows from it, in one transaction. Applying it again changes
 * nothing and has no gains. Copies the bytes, and holds the pack, whose achievements apply.
 *
 * `done`, which may be NULL, is called later on the loop, and the gains last until it returns. The
 * match is not stored only if it cannot be read, or if the store closes while it is failing. */
void rp_store_match(rp_store *store, rp_pack *pack, rp_bytes encoded,
                    void (*done)(void *context, bool is_stored, const rp_gains *gains),
                    void *context);
