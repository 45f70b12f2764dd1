#pragma once

#include "base/clock.h"

/* Processor time, so that other work on the machine counts for less. */
static inline int64_t busy_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * RP_NS_PER_S + now.tv_nsec;
}
