#include "tests/support/arena.h"

#define COOP "sides: coop, goal: waves, waves: [{delay: 600, npcs: [{body: dummy}]}]"

ARENA_SUITE(sides);

/* In a team match the first and third to join are on one side. */
static bool first_hurts_third(const char *changes)
{
    begin(changes);
    int32_t first = player_at(0, 0, EAST);
    player_at(20, 0, EAST);
    int32_t third = player_at(2, 0, WEST);
    attack(first);
    return health(third) < 100;
}

static bool npc_hurts_the_npc_in_its_way(const char *changes)
{
    begin(changes);
    int32_t hero = player_at(0, 0, EAST);
    int32_t bystander = dummy_at(1, 0.8);
    npc_at("grunt", 2, 0, WEST);
    run(ATTACK_TICKS);
    EXPECT_EQ(health(hero), 80);
    return health(bystander) < 100;
}

Test(sides, in_free_for_all_any_player_hurts_any_other)
{
    cr_assert(first_hurts_third(""));
}

Test(sides, a_team_hurts_the_other_team)
{
    begin(RULES("sides: teams"));
    int32_t first = player_at(0, 0, EAST);
    int32_t second = player_at(2, 0, WEST);
    attack(first);
    EXPECT_EQ(health(second), 80);
}

Test(sides, teams_are_evened_out_also_for_a_match_that_starts_on_its_first_tick)
{
    begin(RULES("sides: teams, min_players: 2"));
    player_at(0, 0, EAST);
    int32_t second = player_at(10, 0, EAST);
    player_at(20, 0, EAST);
    leave(second);
    run(1);
    cr_assert_neq(standing_of(1).side, standing_of(3).side);
    SAW(0, "end");
}

Test(sides, players_hurt_their_own_side_only_with_friendly_fire)
{
    cr_assert_not(first_hurts_third(RULES("sides: teams")));
    cr_assert_not(first_hurts_third(RULES(COOP)));
    cr_assert(first_hurts_third(RULES("sides: teams, friendly_fire: {players: true}")));
    cr_assert(first_hurts_third(RULES(COOP ", friendly_fire: {players: true}")));
}

Test(sides, in_co_op_players_hurt_npcs)
{
    begin(RULES(COOP));
    int32_t hero = player_at(0, 0, EAST);
    int32_t dummy = dummy_at(2, 0);
    attack(hero);
    EXPECT_EQ(health(dummy), 80);
}

Test(sides, npcs_hurt_players_and_each_other_unless_the_rules_say_otherwise)
{
    cr_assert(npc_hurts_the_npc_in_its_way(RULES(COOP)));
    cr_assert_not(npc_hurts_the_npc_in_its_way(RULES(COOP ", friendly_fire: {npcs: false}")));
}

Test(sides, killing_a_team_mate_earns_nothing)
{
    cr_assert(first_hurts_third(SWORD("damage: 100")
                                    RULES("sides: teams, friendly_fire: {players: true}")));
    SAW(1, "death score=0");
    EXPECT_EQ(standing_of(1).tally.kills, 0);
    EXPECT_EQ(seen_field(RP_FIRST_TEAM_ID, RP_TEAM_SCORE), 0);
}

ARENA_SUITE(hit);

Test(hit, it_carries_its_whole_outcome_and_the_contact_point)
{
    begin("");
    int32_t hero = player_at(0, 3, EAST);
    int32_t dummy = dummy_at(2, 3);
    attack(hero);
    SAW(1, "hit attacker=%d target=%d weapon=sword damage=20 damage_type=slash health=80", hero,
        dummy);
    EXPECT_NEAR(place_of("hit").x, 1.5, 0.01);
    EXPECT_NEAR(place_of("hit").y, 1, 0.5);
    EXPECT_NEAR(place_of("hit").z, 3, 0.01);
}

Test(hit, a_body_that_cannot_be_hurt_is_touched_with_no_damage_or_push)
{
    begin(SWORD("knockback: 3, stun: 1") RULES(COOP));
    int32_t hero = player_at(0, 0, EAST);
    int32_t ally = player_at(2, 0, WEST);
    attack(hero);
    SAW(1, "touch attacker=%d target=%d", hero, ally);
    EXPECT_NEAR(place_of("touch").x, 1.5, 0.01);
    SAW(0, "hit");
    SAW(0, "stun");
    EXPECT_EQ(health(ally), 100);
    EXPECT_NEAR(position(ally).x, 2, 0);
}

Test(hit, an_immune_body_is_hit_for_nothing)
{
    begin("bodies: {dummy: {resistances: {slash: 100}}}");
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(2, 0);
    attack(hero);
    SAW(1, "hit damage=0 health=100");
}

Test(hit, a_killing_blow_comes_before_the_death_and_leaves_no_negative_health)
{
    begin(SWORD("damage: 250"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t dummy = dummy_at(2, 0);
    attack(hero);
    SAW(1, "death body=%d killer=%d weapon=sword", dummy, hero);
    cr_assert_lt(nth_event(&arena->match, 0, "hit health=0"), nth_event(&arena->match, 0, "death"));
}
