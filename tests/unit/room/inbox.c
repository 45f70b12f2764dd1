#include "server/room/inbox.h"
#include "tests/support/arena.h"

enum { QUARTER_SECOND = RP_TICK_HZ / 4 };

static rp_inbox inbox;
static int32_t now;

ARENA_SUITE(inbox);

static bool put(int32_t tick, int32_t heading, int32_t pressed)
{
    rp_input input = {
        tick,
        .fields = {
            [RP_IN_HEADING] = heading, [RP_IN_PACE] = RP_FULL_PACE, [RP_IN_PRESSED] = pressed}};
    return rp_inbox_put(&inbox, &rp_arena_schema, &input, now);
}

/* Runs ticks, and lists one field of what each took. */
static const char *take(int ticks, int field)
{
    const char *taken = "";
    while (ticks-- > 0) {
        rp_input input;
        taken = rp_inbox_take(&inbox, &rp_arena_schema, ++now, &input)
                    ? format_text("%s %d", taken, input.fields[field])
                    : format_text("%s -", taken);
    }
    return taken + 1;
}

Test(inbox, an_early_input_waits_for_its_tick)
{
    put(3, 30, 0);
    put(4, 40, 0);
    EXPECT_TEXT(take(4, RP_IN_HEADING), "- - 30 40");
}

Test(inbox, a_repeat_is_ignored)
{
    put(1, 10, RP_BUTTON_ATTACK);
    put(1, 99, RP_BUTTON_JUMP);
    EXPECT_TEXT(take(1, RP_IN_PRESSED), "1");
    put(1, 10, RP_BUTTON_ATTACK);
    EXPECT_TEXT(take(2, RP_IN_PRESSED), "0 0");
}

Test(inbox, an_input_too_far_ahead_is_refused_and_blocks_no_other)
{
    cr_assert_not(put(RP_INBOX_TICKS + 1, 99, 0));
    cr_assert(put(1, 10, 0));
    cr_assert(put(RP_INBOX_TICKS, 20, 0));
    EXPECT_TEXT(take(RP_INBOX_TICKS, RP_IN_HEADING),
                format_text("%s20", repeat_text("10 ", RP_INBOX_TICKS - 1)));
}

Test(inbox, a_late_press_moves_to_the_next_tick_and_counts_once)
{
    take(5, RP_IN_PRESSED);
    put(3, 0, RP_BUTTON_ATTACK);
    put(4, 0, 0);
    put(6, 0, RP_BUTTON_JUMP);
    EXPECT_TEXT(take(3, RP_IN_PRESSED), "3 0 0");
}

Test(inbox, a_missing_input_repeats_the_movement_for_a_quarter_of_a_second)
{
    put(1, 10, 0);
    EXPECT_TEXT(take(1 + QUARTER_SECOND + 2, RP_IN_PACE),
                format_text("%s0 0", repeat_text("100 ", 1 + QUARTER_SECOND)));
    EXPECT_TEXT(take(1, RP_IN_HEADING), "10");
}

Test(inbox, a_missing_input_never_makes_a_press)
{
    put(1, 10, RP_BUTTON_ATTACK);
    EXPECT_TEXT(take(1 + 2 * RP_INBOX_TICKS, RP_IN_PRESSED),
                format_text("1%s", repeat_text(" 0", 2 * RP_INBOX_TICKS)));
}

/* `ticks_apart` is 0 for copies of each input, and 1 for numbering that races ahead. */
static double metres_walked_in_a_second(int inputs_per_tick, int32_t ticks_apart)
{
    begin("");
    int32_t hero = player_at(0, 0, EAST);
    inbox = (rp_inbox){0};
    for (now = 0; now < RP_TICK_HZ;) {
        for (int i = 0; i < inputs_per_tick; i++) put(now + 1 + i * ticks_apart, EAST, 0);
        rp_input input;
        if (rp_inbox_take(&inbox, &rp_arena_schema, ++now, &input))
            rp_arena_mode.input(&arena->match, 0, &input);
        run(1);
    }
    return position(hero).x;
}

Test(inbox, sending_twenty_times_as_often_moves_nobody_faster)
{
    double honest = metres_walked_in_a_second(1, 0);
    EXPECT_NEAR(honest, 6, 0.002);
    EXPECT_NEAR(metres_walked_in_a_second(20, 0), honest, 0);
    EXPECT_NEAR(metres_walked_in_a_second(20, 1), honest, 0);
}
