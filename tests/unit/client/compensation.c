/* A duel across two bad links: one player strafes, and the other swings at what they see. */
#include "server/room/rewind.h"
#include "tests/support/seeds.h"
#include "tests/unit/client/venue.h"

#include <stdio.h>

enum { SWINGS_MAX = 256, TICKS_BETWEEN_SWINGS = 45, WARM_UP_SECONDS = 2 };

typedef struct {
    int32_t peak_at;
    bool connects; /* in the frame nearest to its peak */
} swing;

typedef struct {
    int seen_to_connect, landed;
    int seen_to_miss, landed_unseen;
    double rewind_sum, ticks;
} record;

static int32_t target;
static swing swings[SWINGS_MAX];
static size_t swing_count;
static double next_swing_at, next_turn_at;

VENUE_SUITE(compensation);

static void strafe(guest *self)
{
    self->intent[RP_IN_PACE] = RP_FULL_PACE;
    if (fabs(self->scene->self->z) > 2) {
        self->intent[RP_IN_HEADING] = self->scene->self->z > 0 ? NORTH : SOUTH;
    } else if (self->scene->own_tick >= next_turn_at) {
        self->intent[RP_IN_HEADING] = self->intent[RP_IN_HEADING] == NORTH ? SOUTH : NORTH;
        next_turn_at = self->scene->own_tick + rp_random_between(&self->whims, 15, 60);
    }
}

/* It aims with no lead, so that many of its swings only graze or just miss. */
static void hunt(guest *self)
{
    const rp_figure *me = self->scene->self;
    const rp_figure *prey = rp_scene_find(self->scene, target);
    self->intent[RP_IN_FACING] = rp_angle_of((rp_vec){prey->x - me->x, 0, prey->z - me->z});
    self->intent[RP_IN_HEADING] = prey->z > me->z ? SOUTH : NORTH;
    self->intent[RP_IN_PACE] = RP_FULL_PACE / 2;
    if (self->scene->own_tick < next_swing_at) return;
    self->intent[RP_IN_PRESSED] = RP_BUTTON_ATTACK;
    next_swing_at =
        self->scene->own_tick + TICKS_BETWEEN_SWINGS + rp_random_between(&self->whims, 0, 10);
}

/* Seen from above, the sweep covers all within a radius of the line from the attacker to its
 * reach. */
static bool looks_like_a_hit(const rp_figure *me, const rp_figure *prey)
{
    double ahead = (prey->x - me->x) * cos(me->facing) + (prey->z - me->z) * sin(me->facing);
    double aside = (prey->z - me->z) * cos(me->facing) - (prey->x - me->x) * sin(me->facing);
    return ahead >= 0 && hypot(RP_MAX(ahead - 1.5, 0), aside) <= 0.5 + 0.5;
}

static void judge(guest *self, const rp_scene *scene)
{
    int32_t peak_at = scene->own[RP_OWN_ATTACK_PEAK_AT];
    double half_frame = 0.5 * RP_TICK_HZ / self->frames_per_second;
    bool is_judged = swing_count > 0 && peak_at - swings[swing_count - 1].peak_at < ATTACK_TICKS;
    if (peak_at && !is_judged && scene->own_tick + half_frame >= peak_at)
        swings[swing_count++] =
            (swing){peak_at, looks_like_a_hit(scene->self, rp_scene_find(scene, target))};
}

static bool has_landed(const swing *judged)
{
    RP_EACH (const rp_event, event, arena->match.events)
        if (event->kind == RP_EVENT_HIT && abs(event->tick - judged->peak_at) < ATTACK_TICKS / 2)
            return true;
    return false;
}

static void duel(record *total, rp_line_quality quality, int32_t cap_ms, int seconds, unsigned seed)
{
    venue_open(SWORD("damage: 1") HERO("health: 1000"), seed);
    rewind_cap_ms = cap_ms;
    guest *attacker = venue_admit(player_at(0, 0, EAST), quality);
    guest *strafer = venue_admit(target = player_at(1.7, 0, WEST), quality);
    swing_count = 0;
    next_swing_at = WARM_UP_SECONDS * RP_TICK_HZ;
    next_turn_at = 0;
    attacker->play = hunt;
    attacker->watch = judge;
    strafer->play = strafe;
    venue_run(seconds);
    attacker->play = NULL;
    venue_run(1);

    EXPECT_EQ(swing_count, count_events(&arena->match, "swing"));
    for (const swing *judged = swings; judged < swings + swing_count; judged++) {
        ++*(judged->connects ? &total->seen_to_connect : &total->seen_to_miss);
        *(judged->connects ? &total->landed : &total->landed_unseen) += has_landed(judged);
    }
    total->rewind_sum += attacker->counts.rewind_sum;
    total->ticks += attacker->counts.ticks_served + attacker->counts.ticks_missed;
}

static double percent_landed(const record *total)
{
    return 100.0 * total->landed / total->seen_to_connect;
}

static void print_record(const char *label, const record *total)
{
    printf("%s: %.1f%% of %d swings seen to connect landed, and %d of %d seen to miss; "
           "the view was %.0f ms behind\n",
           label, percent_landed(total), total->seen_to_connect, total->landed_unseen,
           total->seen_to_miss, total->rewind_sum / total->ticks * 1000 / RP_TICK_HZ);
}

Test(compensation, on_a_bad_link_nineteen_in_twenty_swings_that_connect_on_screen_land)
{
    record with = {0};
    record without = {0};
    FOR_SEEDS (8) {
        duel(&with, bad_link(150, 30, 5), RP_REWIND_CAP_MS_DEFAULT, 60, seed);
        duel(&without, bad_link(150, 30, 5), 0, 60, seed);
    }
    print_record("With lag compensation", &with);
    print_record("Without", &without);
    cr_assert_geq(percent_landed(&with), 95);
    cr_assert_leq(with.landed_unseen * 10, with.seen_to_miss);
    cr_assert_lt(percent_landed(&without), 75, "the duel is too easy to show anything");
}

Test(compensation, beyond_the_default_cap_a_higher_one_serves_a_slow_link)
{
    record capped = {0};
    record raised = {0};
    FOR_SEEDS (2) {
        duel(&capped, steady_link(600), RP_REWIND_CAP_MS_DEFAULT, 40, seed);
        duel(&raised, steady_link(600), RP_REWIND_CAP_MS_MAX, 40, seed);
    }
    cr_assert_lt(percent_landed(&capped), 75);
    cr_assert_geq(percent_landed(&raised), 95);
}
