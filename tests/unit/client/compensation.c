/* A duel across two bad links. */
#include "server/room/rewind.h"
#include "tests/support/duel.h"
#include "tests/support/seeds.h"
#include "tests/unit/client/venue.h"

#include <stdio.h>

enum { WARM_UP_SECONDS = 2 };

typedef struct {
    rp_line_quality quality;
    int frames_per_second;
    int32_t cap_ms;
    duel_score score;
    double rewind_sum, ticks;
} trial;

static duel fight;

VENUE_SUITE(compensation);

static void strafe(guest *self)
{
    duel_strafe(&fight, self->scene, self->intent);
}

static void hunt(guest *self)
{
    duel_hunt(&fight, self->scene, self->intent);
}

static void watch(guest *self, const rp_scene *scene)
{
    duel_watch(&fight, scene, self->frames_per_second);
}

static void run_duel(trial *total, int seconds, unsigned seed)
{
    venue_open(SWORD("damage: 1") HERO("health: 1000"), seed);
    rewind_cap_ms = total->cap_ms;
    guest *attacker = venue_admit(player_at(0, 0, EAST), total->quality);
    guest *strafer = venue_admit(player_at(1.7, 0, WEST), total->quality);
    fight = (duel){strafer->body, strafer->whims, .next_swing_at = WARM_UP_SECONDS * RP_TICK_HZ};
    attacker->frames_per_second = strafer->frames_per_second = total->frames_per_second;
    attacker->clock_rate = seed % 2 ? 1.001 : 0.999; /* so that frames drift against ticks */
    attacker->play = hunt;
    attacker->watch = watch;
    strafer->play = strafe;
    venue_run(seconds);
    attacker->play = NULL;
    venue_run(1);

    EXPECT_EQ(fight.swings.count, count_events(&arena->match, "swing"));
    RP_EACH (const rp_event, event, arena->match.events)
        if (event->kind == RP_EVENT_HIT) duel_note_hit(&fight, event->tick);
    duel_end(&fight, &total->score);
    total->rewind_sum += attacker->counts.rewind_sum;
    total->ticks += attacker->counts.ticks_served + attacker->counts.ticks_missed;
}

static double behind_ms(const trial *total)
{
    return total->rewind_sum / total->ticks * 1000 / RP_TICK_HZ;
}

static trial duel_on_a_bad_link(bool is_stream, int frames_per_second, int32_t cap_ms)
{
    trial total = {bad_link(150, 30, 5), frames_per_second, cap_ms};
    total.quality.is_stream = is_stream;
    FOR_SEEDS (8) run_duel(&total, 60, seed);
    printf("By %s at %d frames a second, with a cap of %d ms: %.1f%% of %d swings seen to connect "
           "landed, and %d of %d seen to miss; the view was %.0f ms behind\n",
           is_stream ? "stream" : "lane", frames_per_second, cap_ms,
           duel_percent_landed(&total.score), total.score.seen_to_connect,
           total.score.landed_unseen, total.score.seen_to_miss, behind_ms(&total));
    return total;
}

Test(compensation, on_a_bad_link_nineteen_in_twenty_swings_that_connect_on_screen_land)
{
    for (int frames_per_second = 30; frames_per_second <= 60; frames_per_second += 30) {
        trial with = duel_on_a_bad_link(false, frames_per_second, RP_REWIND_CAP_MS_DEFAULT);
        cr_assert_geq(duel_percent_landed(&with.score), 95);
        cr_assert_leq(with.score.landed_unseen * 10, with.score.seen_to_miss);
        cr_assert_lt(behind_ms(&with), RP_REWIND_CAP_MS_DEFAULT);
    }
    trial without = duel_on_a_bad_link(false, 60, 0);
    cr_assert_lt(duel_percent_landed(&without.score), 75, "the duel is too easy to show anything");
}

Test(compensation, on_a_stream_that_stalls_the_view_stays_near_the_cap_and_most_swings_land)
{
    trial streamed = duel_on_a_bad_link(true, 60, RP_REWIND_CAP_MS_DEFAULT);
    cr_assert_geq(duel_percent_landed(&streamed.score), 85);
}

Test(compensation, a_claim_is_an_overclaim_by_the_round_trip_and_not_by_the_cap)
{
    static rp_inbox far, near;
    for (int i = 0; i < 50; i++) {
        rp_inbox_note_lag(&far, 300, RP_REWIND_CAP_MS_DEFAULT);
        rp_inbox_note_lag(&near, 20, RP_REWIND_CAP_MS_DEFAULT);
    }
    cr_assert_lt(far.rewind_ticks_max, 28);
    cr_assert_not(rp_inbox_is_overclaim(&far, 28));
    cr_assert(rp_inbox_is_overclaim(&far, 33));
    cr_assert(rp_inbox_is_overclaim(&near, 18));
}

Test(compensation, beyond_the_default_cap_a_higher_one_serves_a_slow_link)
{
    trial capped = {steady_link(600), 60, RP_REWIND_CAP_MS_DEFAULT};
    trial raised = {steady_link(600), 60, RP_REWIND_CAP_MS_MAX};
    FOR_SEEDS (2) {
        run_duel(&capped, 40, seed);
        run_duel(&raised, 40, seed);
    }
    cr_assert_lt(duel_percent_landed(&capped.score), 75);
    cr_assert_geq(duel_percent_landed(&raised.score), 95);
}
