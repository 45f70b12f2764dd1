/* The simulated link itself: what the other tests show is only as true as it is. */
#include "clients/c/delay_line.h"
#include "base/clock.h"
#include "tests/support/expect.h"

enum { MESSAGES = 2000, GAP_MS = 10 };

typedef struct {
    int received, repeated, overtaken;
    int64_t least_ms, most_ms;
} crossing;

static crossing cross(rp_line_quality quality)
{
    rp_delay_line link = rp_delay_line_new(quality, 1);
    crossing found = {.least_ms = INT64_MAX};
    bool has_come[MESSAGES] = {0};
    int64_t newest = 0;
    for (int64_t ms = 0; ms < MESSAGES * GAP_MS + 1000; ms++) {
        int64_t number = ms / GAP_MS;
        if (ms % GAP_MS == 0 && number < MESSAGES)
            rp_delay_line_send(&link, (rp_bytes){(const uint8_t *)&number, sizeof number},
                               ms * RP_NS_PER_MS);
        for (rp_bytes message; rp_delay_line_receive(&link, ms * RP_NS_PER_MS, &message);) {
            memcpy(&number, message.data, sizeof number);
            ++*(has_come[number] ? &found.repeated : &found.received);
            has_come[number] = true;
            found.overtaken += number < newest;
            newest = RP_MAX(newest, number);
            found.least_ms = RP_MIN(found.least_ms, ms - number * GAP_MS);
            found.most_ms = RP_MAX(found.most_ms, ms - number * GAP_MS);
        }
    }
    rp_delay_line_free(&link);
    return found;
}

SUITE(delay_line);

Test(delay_line, datagrams_are_delayed_lost_repeated_and_overtaken)
{
    crossing found = cross((rp_line_quality){75, 30, .loss_percent = 10, .duplicate_percent = 5});
    EXPECT_NEAR(found.received, MESSAGES * 0.9, 40);
    EXPECT_NEAR(found.repeated, found.received * 0.05, 30);
    cr_assert_gt(found.overtaken, MESSAGES / 10);
    EXPECT_NEAR((double)found.least_ms, 45, 1);
    EXPECT_NEAR((double)found.most_ms, 105, 1);
}

Test(delay_line, on_a_stream_loss_shows_as_a_stall)
{
    crossing found = cross((rp_line_quality){75, 0, 10, 5, .is_stream = true});
    EXPECT_EQ(found.received, MESSAGES);
    EXPECT_EQ(found.repeated + found.overtaken, 0);
    EXPECT_EQ(found.least_ms, 75);
    EXPECT_EQ(found.most_ms, 225);
}
