#include "tests/support/arena.h"

ARENA_SUITE(movement);

Test(movement, a_body_walks_at_its_speed_in_every_direction)
{
    for (int32_t heading = 0; heading < RP_TURN; heading += RP_TURN / 8) {
        begin("");
        int32_t hero = player_at(0, 0, EAST);
        walk(hero, heading);
        run(RP_TICK_HZ);
        EXPECT_NEAR(position(hero).x, 6 * cos(2 * M_PI * heading / RP_TURN), 0.002);
        EXPECT_NEAR(position(hero).z, 6 * sin(2 * M_PI * heading / RP_TURN), 0.002);
    }
}

Test(movement, a_jump_reaches_its_height_and_cannot_be_repeated_in_the_air)
{
    begin("");
    int32_t hero = player_at(0, 0, EAST);
    double top = 0;
    for (int tick = 0; tick < 30; tick++) {
        press(hero, RP_BUTTON_JUMP);
        run(1);
        top = fmax(top, position(hero).y);
    }
    run(RP_TICK_HZ);
    EXPECT_NEAR(top, 1, 0.01);
    EXPECT_NEAR(position(hero).y, 0, 0);
    SAW(1, "jump");
    SAW(1, "land");
}

Test(movement, a_body_can_jump_onto_a_box_and_walk_off_it)
{
    begin(MAP("boxes: [{min: [1, 0, -2], max: [6, 0.8, 2]}]"));
    int32_t hero = player_at(0, 0, EAST);
    walk(hero, EAST);
    run(30);
    EXPECT_NEAR(position(hero).x, 0.5, 0);
    press(hero, RP_BUTTON_JUMP);
    run(40);
    EXPECT_NEAR(position(hero).y, 0.8, 0.001);
    run(RP_TICK_HZ);
    EXPECT_NEAR(position(hero).y, 0, 0);
    SAW(2, "land");
}

Test(movement, a_ceiling_ends_a_jump)
{
    begin(MAP("boxes: [{min: [-2, 2.25, -2], max: [2, 2.26, 2]}]"));
    int32_t hero = player_at(0, 0, EAST);
    press(hero, RP_BUTTON_JUMP);
    run(3);
    EXPECT_NEAR(position(hero).y, 0.25, 0);
    run(12);
    SAW(1, "land");
}

Test(movement, a_body_slides_along_a_wall)
{
    begin(MAP("boxes: [{min: [1, 0, -20], max: [2, 3, 20]}]"));
    int32_t hero = player_at(0, 0, EAST);
    walk(hero, RP_TURN / 8);
    run(RP_TICK_HZ);
    EXPECT_NEAR(position(hero).x, 0.5, 0);
    EXPECT_NEAR(position(hero).z, 6 * M_SQRT1_2, 0.01);
}

Test(movement, the_edge_of_the_map_stops_a_body)
{
    begin("");
    int32_t hero = player_at(48, 0, EAST);
    walk(hero, EAST);
    run(RP_TICK_HZ);
    EXPECT_NEAR(position(hero).x, 49.5, 0);
}

Test(movement, the_living_block_each_other_and_neither_gives_way)
{
    begin("");
    int32_t west = player_at(-2.03, 0, EAST);
    int32_t east = player_at(2.03, 0, WEST);
    walk(west, EAST);
    walk(east, WEST);
    run(RP_TICK_HZ);
    EXPECT_NEAR(position(west).x, -0.5, 0.002);
    EXPECT_NEAR(position(east).x, 0.5, 0.002);
}

Test(movement, a_rule_set_can_let_bodies_pass_through_each_other)
{
    begin(RULES("bodies_block: false"));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(2, 0);
    walk(hero, EAST);
    run(RP_TICK_HZ);
    EXPECT_NEAR(position(hero).x, 6, 0.002);
}

Test(movement, the_dead_neither_block_nor_move)
{
    begin(SWORD("damage: 100"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t victim = player_at(2, 0, WEST);
    attack(hero);
    walk(hero, EAST);
    walk(victim, SOUTH);
    run(RP_TICK_HZ);
    EXPECT_NEAR(position(hero).x, 6, 0.002);
    EXPECT_NEAR(position(victim).z, 0, 0);
}

Test(movement, bodies_on_one_spot_ease_apart)
{
    begin("");
    int32_t first = player_at(0, 0, EAST);
    int32_t second = player_at(0, 0, EAST);
    run(RP_TICK_HZ);
    EXPECT_NEAR(rp_vec_length(rp_vec_sub(position(first), position(second))), 1, 0.01);
}

Test(movement, in_a_heap_of_thousands_each_gives_way_to_only_its_share)
{
    enum { BODIES = 4096, SHARE = 1024 };
    begin("");
    player_at(2, 2, EAST);
    for (int i = 1; i < BODIES; i++) dummy_at(2, 2);
    rp_point spot = rp_body_feet(arena->bodies.items);
    run(1);
    EXPECT_EQ(rp_grid_find(&arena->walker_grid, rp_box_around(spot, spot, 1)).count, SHARE);
    cr_assert_neq(rp_body_feet(&arena->bodies.items[BODIES - 1]).x, spot.x);
}

ARENA_SUITE(plane);

Test(plane, nobody_walks_off_it)
{
    begin(MAP("plane: true"));
    int32_t hero = player_at(0, 0, EAST);
    walk(hero, RP_TURN / 8);
    run(RP_TICK_HZ);
    cr_assert_gt(position(hero).x, 4);
    EXPECT_NEAR(position(hero).z, 0, 0);
}

Test(plane, facing_is_left_or_right)
{
    static const int32_t asked_and_got[][2] = {
        {SOUTH + 1, WEST}, {SOUTH, WEST}, {SOUTH - 1, EAST}, {NORTH, EAST}, {NORTH - 1, WEST}};
    begin(MAP("plane: true"));
    int32_t hero = player_at(0, 0, EAST);
    for (size_t i = 0; i < RP_COUNT(asked_and_got); i++) {
        face(hero, asked_and_got[i][0]);
        run(1);
        EXPECT_EQ(seen_field(hero, RP_BODY_FACING), asked_and_got[i][1]);
    }
}

Test(plane, a_spread_spawn_stays_on_it)
{
    begin(MAP("plane: true, spawns: [{at: [0, 0, 0], spread: 20}]"));
    for (int64_t account = 1; account <= 8; account++)
        EXPECT_NEAR(position(join_as(account)).z, 0, 0);
}

#define DODGER                                                                                     \
    HERO("dodge: {distance: 3, time: 0.25, safe_time: 0.2, cooldown: 0.5, energy_cost: 40}")

ARENA_SUITE(dodge);

Test(dodge, it_costs_energy_and_goes_backwards_from_a_standstill)
{
    begin(DODGER);
    int32_t hero = player_at(0, 0, EAST);
    press(hero, RP_BUTTON_DODGE);
    run(RP_TICK_HZ);
    SAW(1, "dodge body=%d heading=%d", hero, WEST);
    EXPECT_NEAR(position(hero).x, -3, 0.002);
    EXPECT_EQ(energy(hero), 60);
}

Test(dodge, it_goes_the_way_that_the_body_was_walking_and_cannot_be_steered)
{
    begin(DODGER);
    int32_t hero = player_at(0, 0, EAST);
    walk(hero, SOUTH);
    press(hero, RP_BUTTON_DODGE);
    run(1);
    walk(hero, EAST);
    run(14);
    EXPECT_NEAR(position(hero).z, 3, 0.002);
    EXPECT_NEAR(position(hero).x, 0, 0);
}

Test(dodge, it_waits_for_its_cooldown_and_its_cost)
{
    begin(DODGER);
    int32_t hero = player_at(0, 0, EAST);
    for (int tick = 0; tick < 200; tick++) {
        press(hero, RP_BUTTON_DODGE);
        run(1);
    }
    EXPECT_TEXT(EACH("tick", "dodge"), "1 46");
}

Test(dodge, a_blow_passes_through_only_during_its_safe_time)
{
    for (int age = 11; age <= 12; age++) {
        begin(DODGER SWORD("reach: 10"));
        press(player_at(0, 0, EAST), RP_BUTTON_ATTACK);
        int32_t dodger = player_at(2, 0, WEST);
        run_to(PEAK_TICK - age - 1);
        press(dodger, RP_BUTTON_DODGE);
        run(ATTACK_TICKS);
        SAW(age < 12, "evade target=%d", dodger);
        EXPECT_EQ(health(dodger), age < 12 ? 100 : 80);
    }
}

Test(dodge, it_cannot_cut_an_attack_short)
{
    begin(DODGER);
    int32_t hero = player_at(0, 0, EAST);
    press(hero, RP_BUTTON_ATTACK);
    run(20);
    press(hero, RP_BUTTON_DODGE);
    run(1);
    SAW(0, "dodge");
}

Test(dodge, a_body_without_one_ignores_the_button)
{
    begin("");
    press(player_at(0, 0, EAST), RP_BUTTON_DODGE);
    run(5);
    SAW(0, "dodge");
}
