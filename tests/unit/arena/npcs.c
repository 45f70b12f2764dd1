#include "tests/support/arena.h"

ARENA_SUITE(npc);

static double gap_between(int32_t a, int32_t b)
{
    return rp_vec_length(rp_vec_sub(position(a), position(b))) - 1;
}

static void expect_to_be_reached(const char *changes)
{
    begin(changes);
    int32_t hero = player_at(0, 0, EAST);
    npc_at("grunt", 10, 0, WEST);
    while (arena->match.tick < 20 * RP_TICK_HZ && health(hero) == 100) run(10);
    SAW(1, "hit target=%d", hero);
}

Test(npc, it_goes_for_the_nearest_player)
{
    begin("");
    int32_t far = player_at(-9, 0, EAST);
    int32_t near = player_at(0, 5, EAST);
    npc_at("grunt", 0, 0, WEST);
    run(2 * RP_TICK_HZ);
    EXPECT_EQ(health(near), 80);
    EXPECT_EQ(health(far), 100);
}

Test(npc, it_turns_to_another_when_its_target_dies)
{
    begin(SWORD("damage: 100") RULES("respawn: 60"));
    int32_t second = player_at(-6, 0, EAST);
    int32_t first = player_at(2, 0, EAST);
    npc_at("grunt", 0, 0, WEST);
    run(4 * RP_TICK_HZ);
    EXPECT_TEXT(EACH("body", "death"), format_text("%d %d", first, second));
}

Test(npc, it_does_not_follow_a_target_that_respawns_at_once_far_away)
{
    begin(SWORD("damage: 100") RULES("respawn: 0") "bodies: {grunt: {ai: {think_time: 60}}}");
    int32_t second = player_at(0, 6, EAST);
    int32_t first = player_at(2, 0, EAST);
    npc_at("grunt", 0, 0, WEST);
    run(4 * RP_TICK_HZ);
    EXPECT_TEXT(EACH("body", "death"), format_text("%d %d", first, second));
}

Test(npc, it_ignores_a_player_out_of_sight)
{
    begin("bodies: {grunt: {ai: {sight: 10}}}");
    int32_t hero = player_at(10.1, 0, WEST);
    int32_t grunt = npc_at("grunt", 0, 0, EAST);
    run(RP_TICK_HZ);
    EXPECT_NEAR(position(grunt).x, 0, 0);
    move_to(hero, 9.9, 0, 0);
    run(RP_TICK_HZ);
    cr_assert_gt(position(grunt).x, 1);
}

Test(npc, it_finds_a_way_round_a_wall)
{
    expect_to_be_reached(MAP("boxes: [{min: [4, 0, -8], max: [5, 5, 8]}]"));
}

Test(npc, it_finds_a_way_out_of_a_dead_end)
{
    expect_to_be_reached(MAP("boxes: [{min: [7, 0, -3], max: [8, 5, 3]},"
                             "{min: [7, 0, -4], max: [14, 5, -3]},"
                             "{min: [7, 0, 3], max: [14, 5, 4]}]"));
}

Test(npc, it_passes_over_a_gap_that_is_too_narrow_for_it)
{
    expect_to_be_reached(MAP("boxes: [{min: [4, 0, -6], max: [5, 5, -0.4]},"
                             "{min: [4, 0, 0.4], max: [5, 5, 6]}]"));
}

Test(npc, it_does_not_swing_at_a_target_behind_a_wall)
{
    begin(MAP("boxes: [{min: [0.7, 0, -50], max: [0.8, 5, 50]}]"));
    player_at(0, 0, EAST);
    npc_at("grunt", 1.5, 0, WEST);
    run(2 * RP_TICK_HZ);
    SAW(0, "swing");
}

Test(npc, on_a_plane_it_jumps_over_what_is_in_the_way)
{
    expect_to_be_reached(MAP(
        "plane: true, boxes: [{min: [4, 0, -1], max: [5, 1, 1]}]") "bodies: {grunt: {jump: 1.5}}");
    SAW(1, "jump");
}

Test(npc, it_keeps_the_range_that_its_weapon_wants)
{
    for (int start = 2; start <= 20; start += 18) {
        begin(SWORD("damage: 0, min_range: 5, max_range: 8, projectile: {damage: 1, speed: 30}"));
        int32_t hero = player_at(0, 0, EAST);
        int32_t grunt = npc_at("grunt", start, 0, WEST);
        run(10 * RP_TICK_HZ);
        EXPECT_NEAR(gap_between(hero, grunt), 6.5, 1.5);
        cr_assert_lt(health(hero), 100);
    }
}

Test(npc, it_picks_the_weapon_that_suits_the_gap)
{
    for (int start = 2; start <= 8; start += 6) {
        begin("weapons: {bow: {attack_time: 1, damage_type: slash, projectile: {speed: 30}}}\n"
              "bodies: {grunt: {weapons: [bow, sword]}}");
        player_at(0, 0, EAST);
        npc_at("grunt", start, 0, WEST);
        run(1);
        SAW(1, "swing weapon=%s", start == 2 ? "sword" : "bow");
    }
}

Test(npc, it_attacks_as_a_player_does_and_pauses_between_combos)
{
    begin(SWORD("combo: 2, damage: 1") "bodies: {grunt: {ai: {pause: 1}}}");
    player_at(0, 0, EAST);
    npc_at("grunt", 2, 0, WEST);
    run(140);
    EXPECT_TEXT(EACH("step", "swing"), "1 2 1");
    EXPECT_TEXT(EACH("tick", "hit"), "16 46 136");
}

Test(npc, a_stun_interrupts_it)
{
    begin(SWORD("knockback: 0.1, stun: 1"));
    int32_t hero = player_at(0, 0, EAST);
    press(hero, RP_BUTTON_ATTACK);
    run(1);
    int32_t grunt = npc_at("grunt", 2, 0, WEST);
    run(ATTACK_TICKS);
    SAW(1, "interrupt body=%d", grunt);
    EXPECT_EQ(health(hero), 100);
}

Test(npc, it_comes_back_only_if_the_rules_say_so)
{
    for (int seconds = 0; seconds <= 1; seconds++) {
        begin(format_text(SWORD("damage: 100") RULES("npcs: [{body: dummy}], npc_respawn: %d"),
                          seconds));
        attack(player_at(38, 0, EAST));
        run(2 * RP_TICK_HZ);
        EXPECT_TEXT(EACH("tick", "spawn type=dummy"), seconds ? "1 76" : "1");
    }
}
