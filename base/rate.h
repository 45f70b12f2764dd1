/* Rate limits that keep one integer per user: the time at which its allowance is whole again. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int32_t interval_ms; /* the sustained rate is one use per interval */
    int32_t burst;
} rp_rate;

static inline bool rp_rate_take(rp_rate rate, int64_t *rested_at_ms, int64_t now_ms)
{
    int64_t rested_after_ms = (*rested_at_ms > now_ms ? *rested_at_ms : now_ms) + rate.interval_ms;
    if (rested_after_ms - now_ms > (int64_t)rate.interval_ms * rate.burst) return false;
    *rested_at_ms = rested_after_ms;
    return true;
}
