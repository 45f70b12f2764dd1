#include "server/sim/statistics.h"
#include "server/game/arena/content.h"
#include "tests/support/expect.h"

SUITE(statistics);

static void expect_interval(int64_t successes, int64_t trials, double low, double high)
{
    rp_rate_estimate estimate = rp_estimate_rate(successes, trials);
    EXPECT_NEAR(estimate.low, low, 0.005);
    EXPECT_NEAR(estimate.high, high, 0.005);
}

Test(statistics, intervals_are_wilsons)
{
    expect_interval(50, 100, 40.38, 59.62);
    expect_interval(81, 263, 25.53, 36.62);
    expect_interval(0, 20, 0, 16.11);
    expect_interval(20, 20, 83.89, 100);
}

Test(statistics, lengths_fall_into_round_bins_and_none_is_lost)
{
    const rp_scenario scenario = {.rules = &(rp_rules){.mode = &rp_arena_mode}};
    rp_statistics statistics = {.scenario = &scenario};
    for (int32_t seconds = 112; seconds >= 13; seconds--)
        *RP_LIST_ADD(&statistics.lengths) = seconds * RP_TICK_HZ;
    rp_statistics_sort(&statistics);

    rp_lengths lengths = rp_statistics_lengths(&statistics);
    EXPECT_NEAR(lengths.mean, 62.5, 0);
    EXPECT_NEAR(lengths.median, 62.5, 0);
    EXPECT_NEAR(lengths.p5, 18, 0);
    EXPECT_NEAR(lengths.p95, 107, 0);
    EXPECT_NEAR(lengths.first_bin, 10, 0);
    EXPECT_NEAR(lengths.bin_width, 10, 0);
    EXPECT_EQ(lengths.bin_count, 11);
    for (size_t i = 0; i < lengths.bin_count; i++)
        EXPECT_EQ(lengths.bins[i], i == 0 ? 7 : i == 10 ? 3 : 10);
    rp_statistics_free(&statistics);
}
