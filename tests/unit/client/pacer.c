#include "base/clock.h"
#include "tests/support/seeds.h"
#include "tests/unit/client/venue.h"

VENUE_SUITE(pacer);

static double last_own_time, last_seen_time;

static void press_now_and_then(guest *self)
{
    if (self->frames % (self->frames_per_second / 2) == 0)
        self->intent[RP_IN_PRESSED] = RP_BUTTON_SLOT_1;
}

static void check_clocks(guest *self, const rp_scene *scene)
{
    if (self->pacer.own_time < last_own_time || scene->seen_tick < last_seen_time)
        cr_assert_fail("a clock went back at tick %d", arena->match.tick);
    last_own_time = self->pacer.own_time;
    last_seen_time = scene->seen_tick;
}

static guest *lone_player(rp_line_quality quality, unsigned seed)
{
    venue_open("", seed);
    guest *client = venue_admit(player_at(0, 0, EAST), quality);
    client->watch = check_clocks;
    last_own_time = last_seen_time = -INFINITY;
    return client;
}

/* With presses, all of which have time to arrive. */
static struct guest_counts count_over(guest *client, int seconds)
{
    client->counts = (struct guest_counts){0};
    client->play = press_now_and_then;
    venue_run(seconds - 2);
    client->play = NULL;
    venue_run(2);
    return client->counts;
}

static void expect_steady(guest *client)
{
    enum { SECONDS = 4 };
    struct guest_counts counts = count_over(client, SECONDS);
    EXPECT_EQ(counts.ticks_missed, 0);
    EXPECT_EQ(counts.lost + counts.refused, 0);
    EXPECT_NEAR(counts.ticks_served, SECONDS * RP_TICK_HZ, 1);
    EXPECT_NEAR(counts.acknowledged, SECONDS * RP_TICK_HZ, 3);
    EXPECT_NEAR(counts.messages, SECONDS * RP_TICK_HZ / 2.0, 2);
    EXPECT_EQ(counts.presses_applied, counts.presses_given);
    /* Each change costs the room an entry in its journal. */
    cr_assert_leq(counts.rewind_changes, 2);
    /* The buffers at both ends come to no more than 150 ms. */
    double round_trip = 2.0 * client->up.quality.latency_ms * RP_TICK_HZ / 1000;
    EXPECT_NEAR((double)counts.rewind_sum / counts.ticks_served - round_trip, 6, 3);
}

Test(pacer, it_sends_nothing_before_the_first_update)
{
    rp_buffer out = {0};
    cr_assert_not(rp_pacer_give(&(rp_pacer){0}, &rp_arena_schema, NULL, 0, RP_NS_PER_S, &out));
}

Test(pacer, at_any_delay_and_frame_rate_each_tick_gets_one_input_in_time_and_each_press_once)
{
    static const int round_trips_ms[] = {0, 30, 150, 500, 700, 1200};
    static const int frame_rates[] = {30, 60, 144};
    for (size_t trip = 0; trip < RP_COUNT(round_trips_ms); trip++) {
        for (size_t rate = 0; rate < RP_COUNT(frame_rates); rate++) {
            guest *client = lone_player(steady_link(round_trips_ms[trip]), (unsigned)(trip + rate));
            client->frames_per_second = frame_rates[rate];
            client->pacer.expected_round_trip_ns = 0;
            venue_run(round_trips_ms[trip] > 500 ? 10 : 5);
            EXPECT_EQ(client->counts.refused, 0);
            expect_steady(client);
        }
    }
}

Test(pacer, told_the_round_trip_it_is_in_time_from_the_first_input)
{
    FOR_SEEDS (12) {
        guest *client = lone_player(steady_link((int32_t)(seed * 53 % 640)), seed);
        venue_run(4);
        HOLDS(client->counts.ticks_served > 2 * RP_TICK_HZ && client->counts.ticks_missed == 0);
    }
}

Test(pacer, it_recovers_from_being_told_far_too_long_a_round_trip)
{
    guest *client = lone_player(steady_link(20), 1);
    client->pacer.expected_round_trip_ns = 30 * RP_NS_PER_S;
    venue_run(5);
    EXPECT_EQ(client->counts.refused, 0);
    expect_steady(client);
}

Test(pacer, it_follows_a_delay_that_grows_and_then_shrinks)
{
    for (int32_t long_ms = 300; long_ms <= 900; long_ms += 600) {
        guest *client = lone_player(steady_link(30), 1);
        venue_run(2);
        venue_set_link(client, steady_link(long_ms));
        venue_run(10);
        expect_steady(client);
        venue_set_link(client, steady_link(30));
        venue_run(9);
        expect_steady(client);
    }
}

Test(pacer, it_follows_a_clock_that_drifts)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        guest *client = lone_player(steady_link(80), 1);
        client->clock_rate = 1 + sign * 0.003;
        struct guest_counts counts = count_over(client, 60);
        cr_assert_leq(counts.ticks_missed, 10);
        EXPECT_NEAR((double)counts.rewind_sum / counts.ticks_served, 4.8 + 6, 3);
    }
}

Test(pacer, its_buffer_grows_with_jitter_and_loss_and_shrinks_without_them)
{
    FOR_SEEDS (3) {
        guest *client = lone_player(bad_link(150, 0, 0), seed);
        venue_run(5);
        double calm = client->pacer.ahead.ticks + client->pacer.delay.ticks;
        venue_set_link(client, bad_link(150, 50, 10));
        venue_run(3);
        struct guest_counts counts = count_over(client, 15);
        HOLDS(client->pacer.ahead.ticks + client->pacer.delay.ticks >= calm + 2);
        HOLDS(counts.ticks_missed * 50 < counts.ticks_served);
        HOLDS(counts.presses_applied == counts.presses_given);

        venue_set_link(client, bad_link(150, 0, 0));
        venue_run(9);
        HOLDS(client->pacer.ahead.ticks + client->pacer.delay.ticks <= calm + 1);
    }
}

Test(pacer, no_press_is_lost_or_doubled_when_a_quarter_of_all_messages_are)
{
    FOR_SEEDS (3) {
        guest *client = lone_player(bad_link(150, 30, 25), seed);
        venue_run(2);
        struct guest_counts counts = count_over(client, 15);
        HOLDS(counts.presses_given > 20 && counts.presses_applied == counts.presses_given);
        HOLDS(counts.lost == 0 && counts.refused == 0);
    }
}

Test(pacer, a_pause_of_its_own_is_not_taken_for_a_slow_link)
{
    guest *client = lone_player(steady_link(80), 1);
    venue_run(5);
    for (int pause = 1; pause <= 5; pause++) {
        client->is_paused = true;
        venue_run(pause * 0.15);
        client->is_paused = false;
        venue_run(0.5);
    }
    expect_steady(client);
}

Test(pacer, it_is_never_refused_and_settles_again_after_a_blackout_or_a_stall_of_the_server)
{
    guest *client = lone_player(bad_link(80, 0, 0), 1);
    venue_run(3);
    for (int trouble = 0; trouble < 3; trouble++) {
        if (trouble == 2) {
            venue_stall(3);
        } else {
            (trouble ? &client->down : &client->up)->quality.loss_percent = 100;
            venue_run(4);
            venue_set_link(client, bad_link(80, 0, 0));
        }
        venue_run(10);
        EXPECT_EQ(client->counts.refused, 0);
        expect_steady(client);
    }
}

Test(pacer, a_stall_of_the_server_gets_it_refused_only_on_the_slowest_links_and_then_it_knows)
{
    static const int round_trips_ms[] = {300, 600, 1000};
    for (size_t i = 0; i < RP_COUNT(round_trips_ms); i++) {
        guest *client = lone_player(steady_link(round_trips_ms[i]), 1);
        venue_run(12);
        venue_stall(3);
        bool may_be_refused = rp_pacer_may_be_refused(&client->pacer);
        venue_run(12);
        EXPECT_EQ(client->counts.refused > 0, round_trips_ms[i] == 1000);
        EXPECT_EQ(may_be_refused, client->counts.refused > 0);
        client->counts.refused = 0;
        expect_steady(client);
    }
}

/* Nothing is read, and the clock stands still, as in a machine that sleeps. */
Test(pacer, after_a_freeze_that_stops_its_clock_its_inputs_are_in_time_again_at_once)
{
    enum { FREEZE_SECONDS = 12 };
    guest *client = lone_player(bad_link(60, 0, 0), 1);
    venue_run(5);
    client->is_paused = true;
    client->down.quality.loss_percent = 100;
    venue_run(FREEZE_SECONDS);
    client->clock_error_ns = -FREEZE_SECONDS * RP_NS_PER_S;
    client->is_paused = false;
    client->down.quality.loss_percent = 0;
    venue_run(0.6);

    struct guest_counts counts = count_over(client, 2);
    EXPECT_EQ(counts.ticks_missed + counts.refused, 0);
    venue_run(10);
    expect_steady(client);
}

Test(pacer, it_starts_again_when_the_match_goes_back)
{
    rp_pacer *pacer = rp_alloc(sizeof *pacer);
    rp_pacer_note_update(pacer, &(rp_update_head){.tick = 900, .lead = RP_LEAD_MIN}, RP_NS_PER_S);
    rp_pacer_note_update(pacer, &(rp_update_head){.tick = 300, .lead = RP_LEAD_MIN}, RP_NS_PER_S);
    EXPECT_NEAR(pacer->own_time, 300, 10);
    EXPECT_NEAR(pacer->seen_time, 300, 10);
    free(pacer);
}
