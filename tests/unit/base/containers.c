#include "base/buffer.h"
#include "base/list.h"
#include "base/rate.h"
#include "server/game/common/random.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

#include <stdalign.h>

SUITE(containers);

static int compare_numbers(const void *a, const void *b)
{
    return RP_COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}

Test(containers, sorting_agrees_with_the_c_library)
{
    enum { COUNT_MAX = 200 };
    FOR_SEEDS (200) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        int32_t ours[COUNT_MAX];
        int32_t theirs[COUNT_MAX];
        size_t count = seed % COUNT_MAX;
        for (size_t i = 0; i < count; i++)
            ours[i] = theirs[i] = rp_random_between(&random, -40, 40);
        rp_sort(ours, count, sizeof *ours, compare_numbers);
        qsort(theirs, count, sizeof *theirs, compare_numbers);
        HOLDS(memcmp(ours, theirs, count * sizeof *ours) == 0);
    }
}

Test(containers, a_buffer_keeps_its_bytes_as_it_grows_and_loses_its_front)
{
    rp_buffer buffer = {0};
    for (int i = 0; i < 1000; i++) rp_buffer_printf(&buffer, "%03d,", i);
    rp_buffer_drop_front(&buffer, 4 * 998);
    rp_buffer_printf(&buffer, "end");
    EXPECT_TEXT((const char *)buffer.data, "998,999,end");
    rp_buffer_free(&buffer);
}

Test(containers, a_pool_gives_zeroed_aligned_memory_of_any_size)
{
    rp_pool pool = {0};
    for (size_t size = 1; size < 200000; size = size * 3 + 1) {
        char *block = rp_pool_alloc(&pool, size);
        EXPECT_EQ((uintptr_t)block % alignof(max_align_t), 0);
        cr_assert(block[0] == 0 && memcmp(block, block + 1, size - 1) == 0);
        memset(block, 0xff, size);
    }
    rp_pool_free(&pool);
}

SUITE(rate);

Test(rate, a_long_rest_earns_one_burst_and_no_more)
{
    int64_t rested_at_ms = 0;
    int taken = 0;
    for (int tries = 0; tries < 100; tries++)
        taken += rp_rate_take((rp_rate){100, 5}, &rested_at_ms, 1000000);
    EXPECT_EQ(taken, 5);
}
