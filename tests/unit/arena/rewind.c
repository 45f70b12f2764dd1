#include "server/room/rewind.h"
#include "server/room/inbox.h"
#include "tests/support/arena.h"
#include "tests/support/seeds.h"

/* The runner crosses in front of the attacker at 0.1 m a tick, and is dead ahead at this tick. The
 * sweep reaches it for 9 ticks either side. */
enum { CROSSING_TICK = 80, TICKS_IN_REACH = 9, WIND_UP_TICKS = PEAK_TICK - 1 };

static int32_t attacker, runner;

static void stage_crossing(const char *changes)
{
    begin(changes);
    attacker = player_at(0, 0, EAST);
    runner = player_at(1.5, -8.05, WEST);
    walk(runner, SOUTH);
}

static void swing_to_peak_at(int32_t tick)
{
    run_to(tick - WIND_UP_TICKS - 1);
    press(attacker, RP_BUTTON_ATTACK);
    run_to(tick);
}

ARENA_SUITE(rewind);

Test(rewind, a_sweep_meets_its_target_where_the_attacker_saw_it)
{
    for (int32_t behind = 0; behind <= RP_REWIND_TICKS_MAX; behind += 20) {
        for (int32_t seen_past = TICKS_IN_REACH; seen_past <= TICKS_IN_REACH + 2; seen_past++) {
            stage_crossing("");
            look_back(attacker, behind);
            swing_to_peak_at(CROSSING_TICK + seen_past + behind);
            /* It began 0.05 m short, so a tick later it is 0.95 m to the side, and then 1.05 m. */
            SAW(seen_past <= TICKS_IN_REACH + 1, "hit");
        }
    }
}

Test(rewind, the_point_of_contact_is_on_the_pose_that_was_seen)
{
    stage_crossing("");
    look_back(attacker, 20);
    swing_to_peak_at(CROSSING_TICK + 20);
    EXPECT_NEAR(place_of("hit").z, 0, 0.1);
    EXPECT_NEAR(position(runner).z, 1.95, 0.01);
}

Test(rewind, a_target_that_is_in_reach_now_but_was_not_seen_there_is_missed)
{
    stage_crossing("");
    look_back(attacker, 20);
    swing_to_peak_at(CROSSING_TICK);
    SAW(1, "swing");
    SAW(0, "hit");
}

Test(rewind, what_counts_is_the_view_at_the_peak_and_not_at_the_press)
{
    stage_crossing("");
    look_back(attacker, 40);
    run_to(CROSSING_TICK + 20 - WIND_UP_TICKS - 1);
    press(attacker, RP_BUTTON_ATTACK);
    run(5);
    look_back(attacker, 20);
    run_to(CROSSING_TICK + 20);
    SAW(1, "hit");
}

Test(rewind, an_npc_is_rewound_as_a_target_but_strikes_in_the_present)
{
    begin("");
    attacker = player_at(0, 0, EAST);
    int32_t dummy = dummy_at(1.5, 0);
    look_back(attacker, 20);
    press(attacker, RP_BUTTON_ATTACK);
    run(PEAK_TICK - 2);
    move_to(dummy, 30, 0, 30);
    run(2);
    SAW(1, "hit target=%d", dummy);

    int32_t grunt = npc_at("grunt", -1.5, 0, EAST);
    run(PEAK_TICK - 2);
    SAW(1, "swing body=%d", grunt);
    move_to(attacker, 0, 0, 10);
    run(2);
    SAW(0, "hit attacker=%d", grunt);
}

Test(rewind, a_projectile_meets_bodies_in_the_present)
{
    for (int32_t late = 0; late <= 20; late += 20) {
        stage_crossing(SWORD("damage: 0, projectile: {damage: 9, speed: 60}"));
        look_back(attacker, 20);
        swing_to_peak_at(CROSSING_TICK + late);
        run(30);
        SAW(late == 0, "hit");
    }
}

Test(rewind, a_wall_shields_the_pose_that_was_seen)
{
    static const char *const walls[] = {"{min: [0.6, 0, -0.5], max: [0.7, 3, 0.5]}",
                                        "{min: [0.6, 0, 0.6], max: [0.7, 3, 3]}"};
    for (size_t hides_present = 0; hides_present < RP_COUNT(walls); hides_present++) {
        stage_crossing(format_text(MAP("boxes: [%s]"), walls[hides_present]));
        look_back(attacker, 20);
        swing_to_peak_at(CROSSING_TICK + 20);
        SAW(hides_present, "hit");
    }
}

Test(rewind, the_attacker_strikes_from_where_it_is_now)
{
    begin("");
    attacker = player_at(0, -3, EAST);
    dummy_at(1.5, 0);
    look_back(attacker, 40);
    walk(attacker, SOUTH);
    swing_to_peak_at(30 + PEAK_TICK);
    SAW(1, "hit");
}

Test(rewind, a_dodge_is_judged_in_the_present)
{
    stage_crossing(HERO("dodge: {distance: 3, time: 0.25, safe_time: 0.2}"));
    look_back(attacker, 20);
    run_to(CROSSING_TICK + 20 - PEAK_TICK);
    press(attacker, RP_BUTTON_ATTACK);
    run(PEAK_TICK - 2);
    press(runner, RP_BUTTON_DODGE);
    run(2);
    SAW(1, "evade");
    SAW(0, "hit");
}

/* The killer has no lag, and strikes first. The attacker still sees the victim standing. */
static int32_t kill_before_the_peak(const char *rules)
{
    begin(format_text(SWORD("damage: 100") "%s", rules));
    attacker = player_at(0, 0, EAST);
    int32_t victim = player_at(2, 0, WEST);
    int32_t killer = player_at(4, 0, WEST);
    look_back(attacker, 20);
    run(30);
    press(killer, RP_BUTTON_ATTACK);
    run(5);
    press(attacker, RP_BUTTON_ATTACK);
    run(PEAK_TICK - 4);
    SAW(1, "death body=%d", victim);
    return victim;
}

Test(rewind, one_who_has_since_died_is_not_hit)
{
    kill_before_the_peak("");
    run(ATTACK_TICKS);
    SAW(0, "hit attacker=%d", attacker);
}

Test(rewind, it_never_crosses_a_respawn)
{
    int32_t victim = kill_before_the_peak(RULES("respawn: 0"));
    EXPECT_EQ(health(victim), 100);
    run(ATTACK_TICKS);
    SAW(0, "hit attacker=%d", attacker);
}

Test(rewind, one_who_has_just_spawned_is_met_at_the_spawn)
{
    begin("");
    attacker = player_at(0, 0, EAST);
    look_back(attacker, 40);
    run(60);
    runner = player_at(1.5, 0, WEST);
    walk(runner, SOUTH);
    swing_to_peak_at(60 + 30);
    EXPECT_NEAR(position(runner).z, 3, 0.01);
    SAW(1, "hit");
}

Test(rewind, a_target_that_has_been_flung_far_away_is_still_found)
{
    begin(SWORD("knockback: 40"));
    attacker = player_at(0, 0, EAST);
    int32_t dummy = dummy_at(2, 0);
    int32_t other = player_at(2, -2, SOUTH);
    look_back(attacker, 20);
    run(30);
    press(other, RP_BUTTON_ATTACK);
    run(12);
    press(attacker, RP_BUTTON_ATTACK);
    run(PEAK_TICK);
    EXPECT_NEAR(position(dummy).z, 40, 0.1);
    SAW(1, "hit attacker=%d target=%d", attacker, dummy);
}

Test(rewind, the_history_is_only_as_long_as_someone_needs)
{
    stage_crossing("");
    run(100);
    EXPECT_EQ(arena->history.count, 0);
    look_back(attacker, 7);
    run(100);
    EXPECT_EQ(arena->history.count, 8);
    look_back(attacker, 1000);
    run(100);
    EXPECT_EQ(arena->history.count, RP_REWIND_TICKS_MAX + 1);
    leave(attacker);
    run(1);
    EXPECT_EQ(arena->history.count, 0);
}

Test(rewind, a_match_saved_just_before_the_peak_still_rewinds)
{
    stage_crossing("");
    look_back(attacker, 40);
    run_to(CROSSING_TICK + 40 - PEAK_TICK);
    press(attacker, RP_BUTTON_ATTACK);
    run(PEAK_TICK - 1);
    rp_buffer saved = {0};
    rp_match_save(&arena->match, &saved);
    rp_match *original = &arena->match;
    arena = (rp_arena *)rp_match_load(original->rules, rp_buffer_bytes(&saved), original->events);
    rp_match_free(original);
    rp_buffer_free(&saved);
    run(1);
    SAW(1, "hit");
}

/* The room's policy */

static rp_round_trip steady_round_trip(int64_t ms)
{
    rp_round_trip trip = {0};
    for (int i = 0; i < 50; i++) rp_round_trip_note(&trip, ms * 1000);
    return trip;
}

ARENA_SUITE(rewind_policy);

Test(rewind_policy, the_allowance_is_what_the_round_trip_explains_up_to_the_cap)
{
    static const struct {
        int32_t cap_ms, round_trip_ms, ticks;
    } cases[] = {{350, 0, 12},    {350, 50, 15},    {350, 150, 21},   {350, 900, 21}, {100, 50, 6},
                 {1000, 300, 30}, {1000, 5000, 60}, {9000, 5000, 60}, {0, 150, 0},    {-1, 150, 0}};
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        rp_round_trip trip = steady_round_trip(cases[i].round_trip_ms);
        EXPECT_EQ(rp_rewind_allowance(cases[i].cap_ms, &trip), cases[i].ticks);
    }
    EXPECT_EQ(rp_rewind_allowance(RP_REWIND_CAP_MS_DEFAULT, &(rp_round_trip){0}), 21);
}

Test(rewind_policy, jitter_widens_the_allowance_and_a_stall_is_soon_forgotten)
{
    rp_round_trip trip = steady_round_trip(50);
    for (int i = 0; i < 50; i++) rp_round_trip_note(&trip, i % 2 ? 30000 : 70000);
    EXPECT_NEAR(rp_rewind_allowance(1000, &trip), 20, 1);
    rp_round_trip_note(&trip, INT64_MAX);
    for (int i = 0; i < 50; i++) rp_round_trip_note(&trip, 50000);
    EXPECT_EQ(rp_rewind_allowance(1000, &trip), 15);
}

/* Sends each input at any moment that the inbox accepts, claiming anything, and attacks so as to
 * peak at about that tick. Returns the age of the pose that was hit, or -1 for a miss. */
static int32_t age_hit_by_liar(rp_random *lies, int32_t peak_tick, int32_t allowance)
{
    stage_crossing("");
    rp_inbox *inbox = rp_alloc(sizeof *inbox);
    int32_t early = rp_random_between(lies, -40, RP_INBOX_TICKS);
    int32_t claim_max = rp_random_between(lies, 0, peak_tick + RP_INBOX_TICKS);
    while (arena->match.tick < peak_tick) {
        int32_t now = arena->match.tick;
        rp_input input = {.tick = now + early};
        input.seen_tick = rp_random_between(lies, 0, claim_max);
        if (RP_MAX(input.tick, now + 1) == peak_tick - WIND_UP_TICKS)
            input.fields[RP_IN_PRESSED] = RP_BUTTON_ATTACK;
        rp_inbox_put(inbox, &rp_arena_schema, &input, now);
        if (rp_inbox_take(inbox, &rp_arena_schema, now + 1, &input)) {
            rp_rewind_bound(&input, allowance);
            rp_arena_mode.input(&arena->match, 0, &input);
        }
        run(1);
    }
    free(inbox);
    SAW(1, "swing tick=%d", peak_tick - WIND_UP_TICKS);
    return count_events(&arena->match, "hit") ? peak_tick - CROSSING_TICK - TICKS_IN_REACH - 1 : -1;
}

Test(rewind_policy, a_client_that_lies_about_its_time_gains_no_more_than_the_cap)
{
    rp_round_trip feigned = steady_round_trip(5000);
    int32_t allowance = rp_rewind_allowance(RP_REWIND_CAP_MS_DEFAULT, &feigned);
    int32_t oldest = -1;
    FOR_SEEDS (60) {
        rp_random lies = {.seed = rp_seed_from_number(seed)};
        int32_t last_chance = CROSSING_TICK + TICKS_IN_REACH + 1 + 21;
        int32_t age = age_hit_by_liar(&lies, last_chance - 1 + (int32_t)seed % 6, allowance);
        HOLDS(age <= 21);
        oldest = RP_MAX(oldest, age);
    }
    if (first_seed() < last_seed(60)) EXPECT_EQ(oldest, 21);
}

Test(rewind_policy, on_a_fast_link_a_liar_gains_less_still)
{
    rp_round_trip measured = steady_round_trip(20);
    int32_t allowance = rp_rewind_allowance(RP_REWIND_CAP_MS_DEFAULT, &measured);
    FOR_SEEDS (20) {
        rp_random lies = {.seed = rp_seed_from_number(seed)};
        HOLDS(age_hit_by_liar(&lies, CROSSING_TICK + TICKS_IN_REACH + 1 + 14, allowance) == -1);
    }
}
