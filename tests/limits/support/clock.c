#include "tests/limits/support/clock.h"

#include "tests/e2e/support/sandbox.h"
#include "tests/support/wrap.h"

#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Behind the real clock, so that a wait which the kernel times ends at once. */
#define FIRST_NS (10 * RP_NS_PER_S)

static _Atomic int64_t now_ns; /* 0 while it runs */
static _Atomic time_t stopped_at;

static struct timespec read_real(clockid_t clock)
{
    struct timespec now;
    syscall(SYS_clock_gettime, clock, &now);
    return now;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

REPLACES_LIBC int clock_gettime(clockid_t clock, struct timespec *now)
{
    int64_t ns = now_ns;
    if (!ns || (clock != CLOCK_MONOTONIC && clock != CLOCK_MONOTONIC_COARSE))
        return (int)syscall(SYS_clock_gettime, clock, now);
    *now = (struct timespec){ns / RP_NS_PER_S, ns % RP_NS_PER_S};
    return 0;
}

REPLACES_LIBC time_t time(time_t *copy)
{
    int64_t ns = now_ns;
    time_t now = ns ? stopped_at + (ns - FIRST_NS) / RP_NS_PER_S : read_real(CLOCK_REALTIME).tv_sec;
    if (copy) *copy = now;
    return now;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void let_run(void *nothing)
{
    (void)nothing;
    now_ns = 0;
}

void clock_stop(void)
{
    stopped_at = time(NULL);
    now_ns = FIRST_NS;
    keep(NULL, let_run);
}

void clock_pass_ns(int64_t ns)
{
    atomic_fetch_add(&now_ns, ns);
}

int64_t clock_real_ms(void)
{
    struct timespec now = read_real(CLOCK_MONOTONIC);
    return now.tv_sec * 1000 + now.tv_nsec / RP_NS_PER_MS;
}
