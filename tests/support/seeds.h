/* Seeded property tests. RIPOSTE_SEED=N runs one seed alone. */
#pragma once

#include <criterion/criterion.h>
#include <stdlib.h>

static inline unsigned first_seed(void)
{
    const char *chosen = getenv("RIPOSTE_SEED");
    return chosen ? (unsigned)strtoul(chosen, NULL, 10) : 1;
}

static inline unsigned last_seed(unsigned count)
{
    return getenv("RIPOSTE_SEED") ? first_seed() : count;
}

#define FOR_SEEDS(count) for (unsigned seed = first_seed(); seed <= last_seed(count); seed++)

/* Within FOR_SEEDS. Criterion reports every passing assertion to its runner, which is too slow for
 * a loop, so it hears only of failures. */
#define HOLDS(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) cr_assert_fail("with RIPOSTE_SEED=%u, not true: %s", seed, #condition);  \
    } while (0)
