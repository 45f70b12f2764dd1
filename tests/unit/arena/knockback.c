#include "tests/support/arena.h"

/* In the second slot, a weapon as quick as the sword. */
#define WITH_CLUB(sword, club)                                                                     \
    "weapons: {sword: {" sword "}, club: {attack_time: 0.5, damage_type: slash, " club "}}\n"      \
    "bodies: {hero: {weapons: [sword, club]}}\n"

enum { ATTACK_WITH_CLUB = RP_BUTTON_SLOT_1 << 1 | RP_BUTTON_ATTACK };

ARENA_SUITE(knockback);

Test(knockback, it_covers_its_distance_along_the_attackers_facing_over_a_short_time)
{
    begin(SWORD("knockback: 3") RULES("knockback_time: 0.1"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t dummy = dummy_at(2, 0.5);
    press(hero, RP_BUTTON_ATTACK);
    run_to(PEAK_TICK + 3);
    EXPECT_NEAR(position(dummy).x, 3.5, 0.001);
    run(60);
    EXPECT_NEAR(position(dummy).x, 5, 0);
    EXPECT_NEAR(position(dummy).z, 0.5, 0);
}

Test(knockback, resistance_shortens_it)
{
    begin(SWORD("knockback: 4") "bodies: {dummy: {knockback_resistance: 75}}");
    int32_t hero = player_at(0, 0, EAST);
    int32_t dummy = dummy_at(2, 0);
    attack(hero);
    EXPECT_NEAR(position(dummy).x, 3, 0);
}

Test(knockback, pushes_add_and_the_longest_stun_holds)
{
    for (int is_club_first = 0; is_club_first <= 1; is_club_first++) {
        begin(WITH_CLUB("knockback: 1, stun: 0.2", "damage: 1, knockback: 2, stun: 1"));
        int32_t west = player_at(-1.5, 0, EAST);
        int32_t north = player_at(0, -1.5, SOUTH);
        int32_t dummy = dummy_at(0, 0);
        press(is_club_first ? west : north, ATTACK_WITH_CLUB);
        press(is_club_first ? north : west, RP_BUTTON_ATTACK);
        run_to(PEAK_TICK + 60);
        EXPECT_NEAR(position(dummy).x, is_club_first ? 2 : 1, 0.001);
        EXPECT_NEAR(position(dummy).z, is_club_first ? 1 : 2, 0.001);
        EXPECT_EQ(seen_field(dummy, RP_BODY_STATE), RP_STATE_STUNNED);
        run(1);
        EXPECT_EQ(seen_field(dummy, RP_BODY_STATE), RP_STATE_FREE);
    }
}

Test(knockback, a_push_adds_to_one_that_is_under_way)
{
    begin(SWORD("knockback: 2, reach: 10") RULES("bodies_block: false"));
    int32_t first = player_at(0, 0, EAST);
    int32_t second = player_at(-1, 0.9, EAST);
    int32_t dummy = dummy_at(2, 0);
    move_to(first, 0, 0, -0.9);
    press(first, RP_BUTTON_ATTACK);
    run(4);
    attack(second);
    EXPECT_NEAR(position(dummy).x, 6, 0.001);
}

Test(knockback, the_strongest_push_stops_at_the_thinnest_wall)
{
    begin(SWORD("knockback: 1000") RULES("knockback_time: 0.01")
              MAP("boxes: [{min: [5, 0, -1], max: [5.001, 3, 1]}]"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t dummy = dummy_at(2, 0);
    attack(hero);
    EXPECT_NEAR(position(dummy).x, 4.5, 0);
}

Test(knockback, a_stunned_body_cannot_walk_jump_or_attack)
{
    begin(SWORD("knockback: 1, stun: 0.5"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t victim = player_at(2, 0, WEST);
    press(hero, RP_BUTTON_ATTACK);
    run_to(PEAK_TICK);
    SAW(1, "stun body=%d ticks=30", victim);
    walk(victim, SOUTH);
    for (int tick = 0; tick < 30; tick++) {
        press(victim, tick % 2 ? RP_BUTTON_JUMP : RP_BUTTON_ATTACK);
        run(1);
    }
    SAW(0, "swing body=%d", victim);
    SAW(0, "jump");
    EXPECT_NEAR(position(victim).z, 0, 0);
    run(1);
    EXPECT_NEAR(position(victim).z, 0.1, 0.001);
}

Test(knockback, a_rule_set_can_grant_immunity_to_stun_after_one_but_not_to_the_push)
{
    begin(SWORD("knockback: 1, stun: 0.2, reach: 10") RULES("stun_immunity: 0.5"));
    hold_attack(player_at(0, 0, EAST), true);
    int32_t dummy = dummy_at(2, 0);
    run(3 * ATTACK_TICKS);
    EXPECT_TEXT(EACH("tick", "hit"), "16 46 76");
    EXPECT_TEXT(EACH("tick", "stun"), "16 76");
    EXPECT_NEAR(position(dummy).x, 5, 0.001);
}

Test(knockback, a_projectile_pushes_only_with_a_knockback_of_its_own)
{
    for (int own = 0; own <= 2; own += 2) {
        begin(format_text(SWORD("knockback: 5, projectile: {damage: 5, speed: 60, knockback: %d}"),
                          own));
        int32_t hero = player_at(0, 0, EAST);
        int32_t dummy = dummy_at(5, 0);
        attack(hero);
        SAW(1, "hit");
        EXPECT_NEAR(position(dummy).x, 5 + own, 0.001);
    }
}

ARENA_SUITE(interruption);

/* Two players face each other, and the second starts `delay` ticks after the first. */
static int32_t duel(const char *changes, int delay)
{
    begin(changes);
    int32_t first = player_at(0, 0, EAST);
    int32_t second = player_at(2, 0, WEST);
    press(first, RP_BUTTON_ATTACK);
    run(delay);
    attack(second);
    return second;
}

Test(interruption, a_stun_before_the_peak_cancels_the_blow_and_the_cost_stays_paid)
{
    int32_t second = duel(SWORD("knockback: 0.1, stun: 0.05, energy_cost: 30"), 1);
    SAW(1, "interrupt body=%d weapon=sword", second);
    SAW(0, "hit attacker=%d", second);
    EXPECT_EQ(energy(second), 70);
}

Test(interruption, death_before_the_peak_cancels_the_blow_and_the_launch)
{
    int32_t second = duel(SWORD("damage: 100, projectile: {speed: 10}"), 1);
    SAW(0, "hit attacker=%d", second);
    SAW(0, "launch body=%d", second);
}

Test(interruption, a_hit_without_a_stun_cancels_nothing)
{
    int32_t second = duel("", 1);
    SAW(1, "hit attacker=%d", second);
    SAW(0, "interrupt");
}

Test(interruption, a_cancelled_attack_still_takes_its_whole_time)
{
    begin(SWORD("knockback: 0.1, stun: 0.05"));
    press(player_at(0, 0, EAST), RP_BUTTON_ATTACK);
    int32_t second = player_at(2, 0, WEST);
    run(5);
    hold_attack(second, true);
    run(40);
    EXPECT_TEXT(EACH("tick", "swing body=%d", second), "6 36");
}

Test(interruption, a_stun_even_during_recovery_resets_the_combo)
{
    begin(SWORD("combo: 3, knockback: 0.1, stun: 0.05"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t victim = player_at(2, 0, EAST);
    hold_attack(victim, true);
    run(ATTACK_TICKS + 5);
    attack(hero);
    SAW(0, "interrupt");
    EXPECT_TEXT(EACH("step", "swing body=%d", victim), "1 2 1");
}

Test(interruption, blows_of_one_tick_trade)
{
    duel(SWORD("knockback: 1, stun: 1"), 0);
    SAW(2, "hit");
    SAW(2, "stun");
    SAW(0, "interrupt");
}

Test(interruption, two_who_kill_each_other_both_get_the_credit)
{
    duel(SWORD("damage: 100"), 0);
    SAW(2, "death");
    EXPECT_EQ(standing_of(1).tally.kills, 1);
    EXPECT_EQ(standing_of(2).tally.kills, 1);
}

Test(interruption, a_projectile_trades_with_a_sweep)
{
    begin(WITH_CLUB("damage: 100", "projectile: {damage: 100, speed: 10}"));
    press(player_at(0, 0, EAST), RP_BUTTON_ATTACK);
    press(player_at(1.5, 0, WEST), ATTACK_WITH_CLUB);
    run(ATTACK_TICKS);
    SAW(2, "death tick=%d", PEAK_TICK);
}

ARENA_SUITE(shared_kill);

typedef struct {
    double distance;
    int32_t buttons;
} striker;

/* Two players, seated in either order, strike a body that neither could kill alone. */
static bool west_gets_the_kill(striker west, striker east, bool is_west_first, uint64_t seed)
{
    begin_seeded(WITH_CLUB("damage: 60", "damage: 70, reach: 1.5"), seed);
    int32_t east_id = is_west_first ? 0 : player_at(east.distance, 0, WEST);
    int32_t west_id = player_at(-west.distance, 0, EAST);
    if (is_west_first) east_id = player_at(east.distance, 0, WEST);
    dummy_at(0, 0);
    press(west_id, west.buttons);
    press(east_id, east.buttons);
    run(ATTACK_TICKS);
    SAW(1, "death");
    EXPECT_EQ(standing_of(1).tally.kills + standing_of(2).tally.kills, 1);
    return count_events(&arena->match, format_text("death killer=%d", west_id)) == 1;
}

Test(shared_kill, it_goes_to_the_larger_blow)
{
    striker large = {2.4, ATTACK_WITH_CLUB};
    striker small = {1.5, RP_BUTTON_ATTACK};
    for (int order = 0; order <= 1; order++) {
        cr_assert(west_gets_the_kill(large, small, order, 1));
        cr_assert_not(west_gets_the_kill(small, large, order, 1));
    }
}

Test(shared_kill, between_equal_blows_it_goes_to_the_nearer)
{
    striker near = {1.9, RP_BUTTON_ATTACK};
    striker far = {2, RP_BUTTON_ATTACK};
    for (int order = 0; order <= 1; order++) {
        cr_assert(west_gets_the_kill(near, far, order, 1));
        cr_assert_not(west_gets_the_kill(far, near, order, 1));
    }
}

Test(shared_kill, between_equals_it_goes_by_a_draw_and_never_by_seat)
{
    striker same = {2, RP_BUTTON_ATTACK};
    int west_wins = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        bool wins = west_gets_the_kill(same, same, true, seed);
        EXPECT_EQ(west_gets_the_kill(same, same, false, seed), wins);
        west_wins += wins;
    }
    EXPECT_NEAR(west_wins, 20, 10);
}
