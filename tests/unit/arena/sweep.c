#include "tests/support/arena.h"

/* So that bodies stay exactly where a test puts them. */
#define UNBLOCKED RULES("bodies_block: false")

ARENA_SUITE(sweep);

/* The attacker stands at the origin and faces east. */
static bool hits_in(const char *changes, double x, double z)
{
    begin(format_text(UNBLOCKED "%s", changes));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(x, z);
    attack(hero);
    return count_events(&arena->match, "hit") == 1;
}

static bool hits(double x, double z)
{
    return hits_in("", x, z);
}

Test(sweep, straight_ahead_it_crosses_a_gap_of_the_reach_and_no_more)
{
    cr_assert(hits(2.49, 0));
    cr_assert_not(hits(2.51, 0));
}

Test(sweep, to_either_side_it_is_as_wide_as_the_attacker)
{
    cr_assert(hits(1, 0.99));
    cr_assert(hits(1, -0.99));
    cr_assert_not(hits(1, 1.01));
    cr_assert_not(hits(1, -1.01));
}

Test(sweep, its_far_end_is_round)
{
    cr_assert(hits(2.2, 0.7));
    cr_assert_not(hits(2.22, 0.72));
}

Test(sweep, it_reaches_equally_far_at_every_facing)
{
    for (int32_t facing = 5; facing < RP_TURN; facing += 97) {
        begin(UNBLOCKED);
        rp_vec ahead = rp_angle_direction(facing);
        int32_t hero = player_at(3, -7, facing);
        int32_t near = dummy_at(3 + 2.49 * ahead.x, -7 + 2.49 * ahead.z);
        dummy_at(3 + 2.51 * ahead.x, -7 + 2.51 * ahead.z);
        attack(hero);
        EXPECT_TEXT(EACH("target", "hit"), format_text("%d", near));
    }
}

Test(sweep, its_axis_runs_to_the_top_of_the_head_and_its_cap_beyond)
{
    /* A ledge beside the attacker, clear of the line between the centres. */
    static const char ledge[] = UNBLOCKED MAP("boxes: [{min: [1.4, 0, -1], max: [3, %f, 1]}]");
    for (int is_too_high = 0; is_too_high <= 1; is_too_high++) {
        double height = is_too_high ? 2.51 : 2.49;
        begin(format_text(ledge, height));
        int32_t hero = player_at(0, 0, EAST);
        move_to(dummy_at(0, 0), 1, height, 0);
        attack(hero);
        SAW(!is_too_high, "hit");
    }
}

Test(sweep, it_is_continuous_so_a_graze_anywhere_along_a_long_reach_hits)
{
    for (int i = 0; i < 10; i++)
        cr_assert(
            hits_in(SWORD("reach: 40") "bodies: {dummy: {radius: 0.05}}", 1 + 3.77 * i, 0.549));
}

Test(sweep, every_body_that_it_touches_is_hit_once_in_order_of_contact)
{
    begin(SWORD("reach: 5") UNBLOCKED);
    int32_t hero = player_at(0, 0, EAST);
    int32_t far = dummy_at(5, 0);
    int32_t grazed = dummy_at(2, 0.95);
    int32_t square_on = dummy_at(2.5, 0);
    attack(hero);
    EXPECT_TEXT(EACH("target", "hit"), format_text("%d %d %d", square_on, grazed, far));
}

Test(sweep, a_body_that_it_overlaps_at_the_start_is_hit)
{
    cr_assert(hits(0.1, 0));
    cr_assert(hits(0, 0));
}

Test(sweep, a_body_whose_centre_is_behind_the_attacker_is_never_hit)
{
    cr_assert(hits(0.01, 0.6));
    cr_assert_not(hits(-0.01, 0.6));
    cr_assert_not(hits(-1, 0));
}

Test(sweep, the_attacker_is_never_hit)
{
    begin(RULES("friendly_fire: {players: true}"));
    attack(player_at(0, 0, EAST));
    SAW(0, "hit");
    SAW(0, "touch");
}

Test(sweep, a_dead_body_is_never_hit)
{
    begin(SWORD("damage: 100"));
    int32_t hero = player_at(0, 0, EAST);
    player_at(2, 0, WEST);
    attack(hero);
    attack(hero);
    SAW(2, "swing");
    SAW(1, "hit");
    SAW(1, "death");
}

Test(sweep, a_wall_shields_only_if_the_line_between_the_centres_crosses_it)
{
    cr_assert_not(hits_in(MAP("boxes: [{min: [1, 0, -0.1], max: [1.01, 1.1, 0.1]}]"), 2, 0));
    cr_assert(hits_in(MAP("boxes: [{min: [1, 0, -2], max: [1.01, 0.9, 2]}]"), 2, 0));
    cr_assert(hits_in(MAP("boxes: [{min: [1, 0, 0.1], max: [1.01, 3, 2]}]"), 2, 0));
}

Test(sweep, a_weapon_without_damage_does_not_sweep)
{
    begin(SWORD("damage: 0, projectile: {speed: 10, chance: 0}"));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(2, 0);
    attack(hero);
    SAW(1, "swing");
    SAW(0, "hit");
}

static int32_t blows_in_a_heap_of(int count)
{
    begin(UNBLOCKED);
    player_at(20, 20, EAST);
    run(1);
    for (int i = 0; i < count; i++) {
        rp_body *npc = body(dummy_at(0, 0));
        npc->last_swung = arena->rules->body->weapons.items[0];
        npc->life.attack = (rp_attack){.peak_at = 2, .ends_at = 3};
    }
    run(1);
    return (int32_t)count_events(&arena->match, "hit");
}

Test(sweep, those_of_one_step_share_a_bound_on_how_many_they_hit)
{
    EXPECT_EQ(blows_in_a_heap_of(256), 256 * 255);
    EXPECT_EQ(blows_in_a_heap_of(512), 512 * 128);
}
