#include "server/accounts/throttle.h"
#include "tests/support/expect.h"

enum { MINUTE_MS = 60000, PER_HOUR = 60, OWNER = 1 << 20 };

static rp_throttle throttle;
static int64_t now_ms;

static void set_up(void)
{
    rp_throttle_init(&throttle, PER_HOUR);
}

static void tear_down(void)
{
    rp_throttle_free(&throttle);
}

SUITE(throttle, .init = set_up, .fini = tear_down);

static rp_ip address(int number)
{
    rp_ip ip = {0};
    memcpy(ip.bytes, &number, sizeof number);
    return ip;
}

static int64_t wait_for(const char *name, int from)
{
    return rp_throttle_wait_ms(&throttle, name, address(from), now_ms);
}

/* Returns how many wrong guesses it gets in. */
static int guess_freely(const char *name, int from)
{
    int count = 0;
    for (; wait_for(name, from) == 0; count++)
        rp_throttle_count_failure(&throttle, name, address(from), now_ms);
    return count;
}

Test(throttle, gives_an_address_five_tries_at_a_name_and_then_one_a_minute)
{
    EXPECT_EQ(guess_freely("ada", 1), 5);
    EXPECT_EQ(wait_for("ada", 1), MINUTE_MS);
    EXPECT_EQ(wait_for("ada", 2), 0);
    EXPECT_EQ(wait_for("bo", 1), 0);
    now_ms += MINUTE_MS - 1;
    EXPECT_EQ(guess_freely("ada", 1), 0);
    now_ms++;
    EXPECT_EQ(guess_freely("ada", 1), 1);
}

Test(throttle, stops_an_address_that_tries_many_names)
{
    int guesses = 0;
    for (int i = 0; i < 100; i++) guesses += guess_freely(format_text("name%d", i), 1);
    EXPECT_EQ(guesses, PER_HOUR);
    EXPECT_EQ(wait_for("ada", 1), MINUTE_MS);
    EXPECT_EQ(wait_for("ada", 2), 0);
}

/* Each comes from a new address, which must wait only if the name is then over its limit. */
static int count_tries_left(const char *name)
{
    static int from;
    int tries = 0;
    do rp_throttle_count_failure(&throttle, name, address(++from), now_ms);
    while (++tries < 100 && wait_for(name, from) == 0);
    return tries;
}

Test(throttle, gives_a_name_ten_tries_and_then_one_in_five_minutes)
{
    EXPECT_EQ(count_tries_left("ada"), 10);
    EXPECT_EQ(count_tries_left("bo"), 10);
    now_ms += 10 * MINUTE_MS - 1;
    EXPECT_EQ(count_tries_left("ada"), 1);
    now_ms++;
    EXPECT_EQ(count_tries_left("bo"), 2);
}

Test(throttle, slows_a_crowd_to_one_guess_each_in_five_minutes_and_never_the_owner)
{
    enum { CROWD = 50, MINUTES = 120 };
    int guesses = 0, owner_kept_waiting = 0;
    for (int minute = 0; minute < MINUTES; minute++, now_ms += MINUTE_MS) {
        for (int from = 0; from < CROWD; from++) guesses += guess_freely("ada", from);
        owner_kept_waiting += wait_for("ada", OWNER) > 0;
    }
    EXPECT_EQ(owner_kept_waiting, 0);
    EXPECT_NEAR(guesses, CROWD * MINUTES / 5.0, 10 + MINUTES / 5.0);
}

Test(throttle, makes_an_owner_who_mistypes_during_an_attack_wait_five_minutes_at_most)
{
    for (int from = 0; from < 1000; from++) guess_freely("ada", from);
    EXPECT_EQ(guess_freely("ada", OWNER), 1);
    EXPECT_EQ(wait_for("ada", OWNER), 5 * MINUTE_MS);
    now_ms += 50 * MINUTE_MS;
    EXPECT_EQ(guess_freely("ada", OWNER), 5);
}

Test(throttle, forgets_the_oldest_when_it_is_full)
{
    guess_freely("ada", OWNER);
    int from = 0;
    /* Each leaves two records: its address's, and its own with the name. So did the owner, and
     * each name has one. */
    while (from < RP_THROTTLE_RECORDS_MAX / 2 - 2)
        rp_throttle_count_failure(&throttle, "bo", address(from++), now_ms);
    EXPECT_EQ(wait_for("ada", OWNER), MINUTE_MS);
    rp_throttle_count_failure(&throttle, "bo", address(from), now_ms);
    EXPECT_EQ(wait_for("ada", OWNER), 0);
}
