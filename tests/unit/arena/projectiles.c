#include "tests/support/arena.h"

#define BOW(keys) SWORD("damage: 0, projectile: {damage: 30, " keys "}")

ARENA_SUITE(projectile);

static int32_t in_flight(int field)
{
    const rp_event *launch = nth_event(&arena->match, 0, "launch");
    return seen_field(event_field(&arena->match, launch, "projectile"), field);
}

/* In metres a second. */
static rp_vec launch_velocity(void)
{
    rp_point step = {in_flight(RP_PROJECTILE_SPEED_X), in_flight(RP_PROJECTILE_SPEED_Y),
                     in_flight(RP_PROJECTILE_SPEED_Z)};
    return rp_vec_scale(rp_vec_of(step), RP_TICK_HZ);
}

Test(projectile, at_the_peak_it_leaves_from_a_metre_ahead_and_with_no_aim_flies_straight)
{
    begin(BOW("speed: 12"));
    attack(player_at(3, 0, SOUTH));
    SAW(1, "launch weapon=sword tick=%d", PEAK_TICK);
    EXPECT_EQ(in_flight(RP_PROJECTILE_X), rp_grid(3 * RP_METRE));
    EXPECT_EQ(in_flight(RP_PROJECTILE_Y), rp_grid(RP_METRE));
    EXPECT_EQ(in_flight(RP_PROJECTILE_Z), rp_grid(RP_METRE));
    EXPECT_NEAR(launch_velocity().x, 0, 0);
    EXPECT_NEAR(launch_velocity().z, 12, 0.01);
}

Test(projectile, a_player_can_change_the_aim_until_the_peak_and_no_later)
{
    begin(BOW("speed: 13"));
    int32_t hero = player_at(0, 0, EAST);
    aim(hero, 10, 1, -10);
    press(hero, RP_BUTTON_ATTACK);
    run_to(PEAK_TICK - 1);
    aim(hero, 13, 4, 4);
    run(1);
    aim(hero, 10, 1, -10);
    run(5);
    EXPECT_NEAR(launch_velocity().x, 12, 0.01);
    EXPECT_NEAR(launch_velocity().y, 3, 0.01);
    EXPECT_NEAR(launch_velocity().z, 4, 0.01);
}

Test(projectile, an_aim_point_within_the_first_metre_does_not_send_it_backwards)
{
    begin(BOW("speed: 12"));
    int32_t hero = player_at(0, 0, EAST);
    aim(hero, 0.5, 1, 0);
    attack(hero);
    EXPECT_NEAR(launch_velocity().x, 12, 0.01);
}

Test(projectile, an_npc_shoots_at_where_its_target_is_at_the_peak)
{
    begin(BOW("speed: 10"));
    int32_t hero = player_at(8, 0, WEST);
    npc_at("grunt", 0, 0, EAST);
    run_to(PEAK_TICK - 1);
    move_to(hero, 9, 0, 6);
    run(1);
    EXPECT_NEAR(launch_velocity().x, 8, 0.01);
    EXPECT_NEAR(launch_velocity().z, 6, 0.01);
}

Test(projectile, an_npc_whose_target_is_gone_shoots_straight_ahead)
{
    begin(BOW("speed: 10"));
    int32_t hero = player_at(8, 0, WEST);
    player_at(0, 30, WEST);
    npc_at("grunt", 0, 0, EAST);
    run(5);
    leave(hero);
    run_to(PEAK_TICK);
    EXPECT_NEAR(launch_velocity().x, 10, 0.01);
}

Test(projectile, it_has_its_own_damage_and_the_weapons_type_and_penetration)
{
    begin(SWORD("damage_type: fire, penetration: 20, projectile: {damage: 40, speed: 60}")
              HERO("resistances: {fire: 50}"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t target = player_at(10, 0, WEST);
    attack(hero);
    SAW(1, "hit attacker=%d target=%d damage=28 damage_type=fire tick=25", hero, target);
    SAW(1, "impact cause=body");
    EXPECT_NEAR(place_of("hit").x, 9.5, 0.01);
}

Test(projectile, a_weapon_can_both_sweep_and_launch)
{
    begin(SWORD("projectile: {damage: 7, speed: 60}"));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(2, 0);
    attack(hero);
    EXPECT_TEXT(EACH("damage", "hit"), "20 7");
}

Test(projectile, a_body_within_the_first_metre_takes_it)
{
    begin(BOW("speed: 60") "bodies: {dummy: {radius: 0.05}}");
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(0.6, 0);
    attack(hero);
    SAW(1, "hit tick=%d", PEAK_TICK);
}

Test(projectile, a_wall_within_the_first_metre_takes_it)
{
    begin(BOW("speed: 60") MAP("boxes: [{min: [0.6, 0, -2], max: [0.61, 3, 2]}]"));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(3, 0);
    attack(hero);
    SAW(1, "impact cause=wall");
    SAW(0, "hit");
}

Test(projectile, the_earliest_contact_takes_it_at_any_speed)
{
    static const char pack[] =
        BOW("speed: %d") MAP("boxes: [{min: [%d, 0, -2], max: [%d.001, 3, 2]}]");
    for (int speed = 30; speed <= 30000; speed *= 10) {
        for (int wall = 10; wall <= 14; wall += 4) {
            begin(format_text(pack, speed, wall, wall));
            int32_t hero = player_at(0, 0, EAST);
            dummy_at(13.1, 0);
            int32_t nearer = dummy_at(12, 0);
            attack(hero);
            run(30);
            SAW(1, "impact");
            EXPECT_TEXT(EACH("target", "hit"), wall < 12 ? "" : format_text("%d", nearer));
        }
    }
}

Test(projectile, it_passes_through_its_owner_and_those_whom_the_owner_cannot_hurt)
{
    begin(BOW("speed: 60") RULES("sides: teams"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t enemy = player_at(-6, 0, EAST);
    player_at(-3, 0, EAST);
    aim(hero, -10, 1, 0);
    attack(hero);
    EXPECT_TEXT(EACH("target", "hit"), format_text("%d", enemy));
    SAW(0, "touch");
}

Test(projectile, it_credits_an_owner_who_has_left)
{
    begin(BOW("speed: 10") HERO("health: 30"));
    int32_t hero = player_at(0, 0, EAST);
    player_at(10, 0, WEST);
    attack(hero);
    leave(hero);
    join_as(99);
    run(60);
    SAW(1, "death killer=%d", hero);
    EXPECT_EQ(standing_of(1).tally.kills, 1);
    EXPECT_EQ(standing_of(99).tally.kills, 0);
}

Test(projectile, it_credits_an_owner_who_has_died)
{
    begin(BOW("speed: 10") HERO("health: 30"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t victim = player_at(10, 0, WEST);
    int32_t killer = player_at(0, -2, SOUTH);
    press(killer, RP_BUTTON_ATTACK);
    attack(hero);
    run(60);
    EXPECT_TEXT(EACH("body", "death"), format_text("%d %d", hero, victim));
    EXPECT_EQ(standing_of(1).tally.kills, 1);
}

Test(projectile, it_vanishes_at_the_end_of_its_lifetime)
{
    begin(BOW("speed: 10, lifetime: 0.5"));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(6.7, 0);
    attack(hero);
    run(60);
    SAW(1, "impact cause=expired tick=%d", PEAK_TICK + 30);
    EXPECT_NEAR(place_of("impact").x, 6, 0.01);
    SAW(0, "hit");
}

Test(projectile, gravity_brings_it_to_the_floor)
{
    begin(BOW("speed: 10, radius: 0, gravity: 8"));
    attack(player_at(0, 0, EAST));
    run(60);
    EXPECT_NEAR(place_of("impact cause=wall").x, 6, 0.05);
    EXPECT_NEAR(place_of("impact cause=wall").y, 0, 0.01);
}

Test(projectile, it_is_launched_as_often_as_its_chance_says)
{
    begin(BOW("speed: 10, chance: 25"));
    hold_attack(player_at(0, 0, EAST), true);
    run(400 * ATTACK_TICKS);
    EXPECT_NEAR((double)count_events(&arena->match, "launch"), 100, 30);
}

Test(projectile, on_a_plane_the_aim_is_projected_onto_it)
{
    begin(BOW("speed: 10") MAP("plane: true"));
    int32_t hero = player_at(0, 0, EAST);
    aim(hero, 9, 7, 25);
    attack(hero);
    EXPECT_NEAR(launch_velocity().x, 8, 0.01);
    EXPECT_NEAR(launch_velocity().y, 6, 0.01);
    EXPECT_NEAR(launch_velocity().z, 0, 0);
}

Test(projectile, none_is_launched_while_the_most_are_in_flight)
{
    begin(BOW("speed: 1, lifetime: 60"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    while (arena->projectiles.count < RP_ARENA_PROJECTILES_MAX - 1) {
        rp_projectile copy = arena->projectiles.items[0];
        copy.id = arena->next_id++;
        *RP_LIST_ADD(&arena->projectiles) = copy;
    }
    for (int attempt = 0; attempt < 2; attempt++) {
        int32_t next = arena->match.tick + 1;
        body(hero)->life.attack = (rp_attack){.peak_at = next, .ends_at = next + 1};
        run(1);
        SAW(2, "launch");
    }
}
