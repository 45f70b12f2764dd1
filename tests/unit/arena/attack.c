#include "tests/support/arena.h"

ARENA_SUITE(attack_start);

Test(attack_start, a_swing_names_the_weapon_and_the_combo_step)
{
    begin("");
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    SAW(1, "swing body=%d weapon=sword step=1 tick=1", hero);
}

Test(attack_start, a_player_pays_at_once)
{
    begin(SWORD("energy_cost: 30, health_cost: 5"));
    int32_t hero = player_at(0, 0, EAST);
    press(hero, RP_BUTTON_ATTACK);
    run(1);
    EXPECT_EQ(energy(hero), 70);
    EXPECT_EQ(health(hero), 95);
}

Test(attack_start, one_who_lacks_the_energy_does_not_attack_and_pays_nothing)
{
    begin(SWORD("energy_cost: 101, health_cost: 5"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    SAW(0, "swing");
    EXPECT_EQ(energy(hero), 100);
    EXPECT_EQ(health(hero), 100);
}

Test(attack_start, one_who_would_die_of_it_does_not_attack_and_pays_nothing)
{
    begin(SWORD("energy_cost: 10, health_cost: 100"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    SAW(0, "swing");
    EXPECT_EQ(energy(hero), 100);
    EXPECT_EQ(health(hero), 100);
}

Test(attack_start, all_energy_and_all_but_one_health_can_be_spent)
{
    begin(SWORD("energy_cost: 100, health_cost: 99"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    SAW(1, "swing");
    EXPECT_EQ(energy(hero), 0);
    EXPECT_EQ(health(hero), 1);
}

Test(attack_start, an_npc_pays_nothing)
{
    begin(SWORD("energy_cost: 500, health_cost: 500"));
    player_at(0, 0, EAST);
    int32_t grunt = npc_at("grunt", 2, 0, WEST);
    run(ATTACK_TICKS);
    SAW(1, "swing body=%d", grunt);
    EXPECT_EQ(health(grunt), 100);
}

Test(attack_start, nobody_starts_another_before_the_attack_time_is_over)
{
    begin("");
    int32_t hero = player_at(0, 0, EAST);
    for (int tick = 0; tick < 70; tick++) {
        press(hero, RP_BUTTON_ATTACK);
        run(1);
    }
    EXPECT_TEXT(EACH("tick", "swing"), "1 31 61");
}

Test(attack_start, a_switch_waits_for_the_attack_to_end)
{
    begin("weapons: {knife: {attack_time: 0.1, damage: 1, damage_type: slash}}\n" HERO(
        "weapons: [sword, knife]"));
    int32_t hero = player_at(0, 0, EAST);
    hold_attack(hero, true);
    run(5);
    press(hero, RP_BUTTON_SLOT_1 << 1);
    run_to(31);
    SAW(1, "switch weapon=knife tick=31");
    EXPECT_TEXT(EACH("tick", "swing weapon=knife"), "31");
}

Test(attack_start, an_empty_slot_cannot_be_switched_to)
{
    begin(HERO("slots: 2"));
    int32_t hero = player_at(0, 0, EAST);
    press(hero, RP_BUTTON_SLOT_1 << 1 | RP_BUTTON_ATTACK);
    run(1);
    SAW(0, "switch");
    SAW(1, "swing weapon=sword");
}

ARENA_SUITE(rooted);

Test(rooted, the_attacker_cannot_walk_jump_or_turn_until_the_end)
{
    begin("");
    int32_t hero = player_at(0, 0, EAST);
    walk(hero, SOUTH);
    press(hero, RP_BUTTON_ATTACK | RP_BUTTON_JUMP);
    while (arena->match.tick < ATTACK_TICKS) {
        run(1);
        face(hero, WEST);
        press(hero, RP_BUTTON_JUMP);
    }
    SAW(0, "jump");
    EXPECT_NEAR(rp_vec_length(position(hero)), 0, 0);
    EXPECT_EQ(seen_field(hero, RP_BODY_FACING), EAST);

    run(1);
    SAW(1, "jump");
    EXPECT_NEAR(position(hero).z, 0.1, 0.001);
    EXPECT_EQ(seen_field(hero, RP_BODY_FACING), WEST);
}

Test(rooted, gravity_still_applies)
{
    begin("");
    int32_t hero = player_at(0, 0, EAST);
    move_to(hero, 0, 2, 0);
    attack(hero);
    EXPECT_EQ(seen_field(hero, RP_BODY_STATE), RP_STATE_ATTACKING);
    EXPECT_NEAR(position(hero).y, 0, 0);
}

Test(rooted, knockback_still_applies)
{
    begin(SWORD("knockback: 2"));
    int32_t first = player_at(0, 0, EAST);
    int32_t second = player_at(2, 0, SOUTH);
    press(first, RP_BUTTON_ATTACK);
    run(10);
    attack(second);
    EXPECT_EQ(seen_field(second, RP_BODY_STATE), RP_STATE_ATTACKING);
    EXPECT_NEAR(position(second).x, 4, 0.001);
}

ARENA_SUITE(peak);

static int32_t ticks_to_the_blow(int attack_ticks)
{
    begin(format_text(SWORD("attack_time: %f"), attack_ticks / 60.0));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(2, 0);
    attack(hero);
    run(ATTACK_TICKS);
    SAW(1, "hit");
    return nth_event(&arena->match, 0, "hit")->tick - nth_event(&arena->match, 0, "swing")->tick;
}

Test(peak, the_blow_lands_at_half_the_attack_time_rounded_up)
{
    EXPECT_EQ(ticks_to_the_blow(30), 15);
    EXPECT_EQ(ticks_to_the_blow(31), 16);
    EXPECT_EQ(ticks_to_the_blow(2), 1);
    EXPECT_EQ(ticks_to_the_blow(3), 2);
}

Test(peak, only_those_in_reach_at_the_peak_are_hit)
{
    begin("");
    int32_t hero = player_at(0, 0, EAST);
    int32_t leaves = dummy_at(2, 0);
    int32_t arrives = dummy_at(10, 0);
    int32_t late = dummy_at(20, 0);
    press(hero, RP_BUTTON_ATTACK);
    run_to(PEAK_TICK - 1);
    move_to(leaves, 30, 0, 0);
    move_to(arrives, 2.2, 0, 0);
    run(1);
    move_to(late, 1.1, 0, 0);
    run(ATTACK_TICKS);
    EXPECT_TEXT(EACH("target", "hit"), format_text("%d", arrives));
}

ARENA_SUITE(combo);

Test(combo, while_attack_is_held_each_step_starts_the_next_and_then_the_first)
{
    begin(SWORD("combo: 3"));
    hold_attack(player_at(0, 0, EAST), true);
    run(5 * ATTACK_TICKS);
    EXPECT_TEXT(EACH("step", "swing"), "1 2 3 1 2");
    EXPECT_TEXT(EACH("tick", "swing"), "1 31 61 91 121");
}

Test(combo, it_returns_to_the_first_step_if_attack_is_not_held_when_one_ends)
{
    begin(SWORD("combo: 3"));
    int32_t hero = player_at(0, 0, EAST);
    hold_attack(hero, true);
    run(2 * ATTACK_TICKS);
    hold_attack(hero, false);
    run(1);
    hold_attack(hero, true);
    run(1);
    EXPECT_TEXT(EACH("step", "swing"), "1 2 1");
}

Test(combo, letting_go_in_the_middle_of_an_attack_does_not_break_it)
{
    begin(SWORD("combo: 3"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    hold_attack(hero, true);
    run(1);
    EXPECT_TEXT(EACH("step", "swing"), "1 2");
}

Test(combo, it_returns_to_the_first_step_if_the_next_cannot_be_paid_for)
{
    begin(SWORD("combo: 5, energy_cost: 50") HERO("energy_regen: 20"));
    hold_attack(player_at(0, 0, EAST), true);
    run(160);
    EXPECT_TEXT(EACH("step", "swing"), "1 2 1");
}

Test(combo, a_tap_shorter_than_a_tick_attacks_once)
{
    begin(SWORD("combo: 3"));
    press(player_at(0, 0, EAST), RP_BUTTON_ATTACK);
    run(3 * ATTACK_TICKS);
    EXPECT_TEXT(EACH("step", "swing"), "1");
}
