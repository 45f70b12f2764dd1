/* When to try a lost connection again, and when to give up. A zeroed one is at rest. */
#pragma once

#include "clients/c/link.h"

typedef struct {
    int64_t lost_at_ms; /* 0 at rest */
    int64_t due_at_ms;  /* 0 while a try is under way */
    int64_t wait_ms;
} rp_retry;

/* Call after each failure. Returns false if trying again cannot help, or has gone on too long. */
bool rp_retry_plan(rp_retry *retry, const rp_failure *failure, int64_t patience_ms, int64_t now_ms);
