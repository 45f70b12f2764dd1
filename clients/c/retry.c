#include "clients/c/retry.h"

#include "base/memory.h"

#include <sodium.h>

enum { FIRST_WAIT_MS = 100, LONGEST_WAIT_MS = 3000 };

static bool may_pass(const rp_failure *failure)
{
    static const char *const codes[] = {"disconnected",  "unreachable", "timed_out",
                                        "shutting_down", "server_full", "unavailable",
                                        "rate_limited"};
    for (size_t i = 0; i < RP_COUNT(codes); i++)
        if (strcmp(failure->code, codes[i]) == 0) return true;
    return false;
}

bool rp_retry_plan(rp_retry *retry, const rp_failure *failure, int64_t patience_ms, int64_t now_ms)
{
    if (!retry->lost_at_ms) retry->lost_at_ms = now_ms;
    retry->wait_ms = RP_CLAMP(2 * retry->wait_ms, FIRST_WAIT_MS, LONGEST_WAIT_MS);
    /* Drawn, so that all who lost one server do not come back in the same instant. */
    retry->due_at_ms = now_ms + retry->wait_ms - randombytes_uniform((uint32_t)retry->wait_ms / 2);
    return may_pass(failure) && now_ms - retry->lost_at_ms < patience_ms;
}
