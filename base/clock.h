#pragma once

#include <stdint.h>
#include <time.h>

#define RP_NS_PER_MS INT64_C(1000000)
#define RP_NS_PER_S INT64_C(1000000000)

/* From an arbitrary origin; never goes back. */
static inline int64_t rp_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * RP_NS_PER_S + now.tv_nsec;
}

static inline int64_t rp_clock_ms(void)
{
    return rp_clock_ns() / RP_NS_PER_MS;
}

/* Since 1970. It can jump either way. */
static inline int64_t rp_wall_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * INT64_C(1000) + now.tv_nsec / RP_NS_PER_MS;
}
