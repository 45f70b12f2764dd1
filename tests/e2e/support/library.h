/* Clients of the real library, used through its public header. */
#pragma once

#include "clients/c/riposte.h"
#include "tests/e2e/support/server.h"

rp_client *new_client(void);
rp_client *ready_client(const char *address);

/* Passes over other notices, unless they tell of a failure. */
const rp_notice *await(rp_client *client, rp_notice_kind kind);
