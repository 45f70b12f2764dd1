/* The accounts that may not chat. Each process with rooms keeps them all, so that a mute holds for
 * a player who resumes a seat while the hub is away. */
#pragma once

#include "server/room/desk.h"

/* A zeroed one is empty. */
typedef struct {
    struct rp_mute *by_account;
} rp_mutes;

void rp_mutes_load(rp_mutes *mutes, const char *folder);
void rp_mutes_free(rp_mutes *mutes);

bool rp_mutes_allow(const rp_mutes *mutes, int64_t account, rp_refusal *refusal);

/* `until` is in seconds since 1970; 0 lifts the mute. */
void rp_mute_order_write(rp_buffer *out, int64_t account, int64_t until, const char *reason);
/* Its context is the admin. */
rp_clerk rp_clerk_mute;
