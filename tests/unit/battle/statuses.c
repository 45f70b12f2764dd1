#include "tests/unit/battle/stage.h"

/* A and X take turns, A first. */
#define ALTERNATING(a, x) ONE_ON_ONE FIGHTERS("A: {speed: 101, " a "}, X: {speed: 100, " x "}")
#define GIVES(status) STATUS_MOVE("gives: [{status: " status "}]")
#define TAKES(status) STATUS_MOVE("target: user, gives: [{status: " status "}]")

static const char *turns_left(void)
{
    return battle_seen(RP_NO_SEAT, "status", "turns");
}

BATTLE_SUITE(battle_status);

Test(battle_status, it_acts_and_counts_down_at_the_end_of_its_bearers_own_turns)
{
    battle_begin(ALTERNATING("", "") GIVES("poison"));
    battle_do("skill move");
    SAW(1, "status_on fighter=X status=poison turns=3");
    EXPECT_EQ(HP('X'), 100);
    battle_do("attack");
    EXPECT_CONTAINS(battle_story(), "result XA, poison XA, turn_end X");
    EXPECT_TEXT(turns_left(), "2");
    battle_idle(1);
    EXPECT_TEXT(turns_left(), "2");

    battle_idle(9);
    EXPECT_TEXT(EACH("hp", "poison"), "90 80 70");
    SAW(1, "status_off fighter=X status=poison cause=expired");
    EXPECT_TEXT(turns_left(), "");
}

Test(battle_status, but_not_in_the_turn_that_applied_it)
{
    battle_begin(TAKES("regen"));
    HP('A') = 75;
    battle_do("skill move");
    SAW(0, "regenerate");
    EXPECT_TEXT(turns_left(), "3");
    battle_idle(5);
    EXPECT_TEXT(EACH("amount", "regenerate"), "10 10 5");
    EXPECT_EQ(HP('A'), 100);
}

Test(battle_status, a_lost_turn_counts_and_nothing_is_stored_up)
{
    battle_begin(ALTERNATING("", "statuses: [poison]") GIVES("stun") STATUSES("stun: {turns: 2}"));
    battle_do("skill move");
    EXPECT_CONTAINS(battle_story(), "turn X, inhibited X, poison XX, turn_end X, turn A");
    battle_do("skill idle");
    SAW(1, "status_off status=stun cause=expired");
    EXPECT_TEXT(battle_idle(6), "AXAXAX");
}

Test(battle_status, with_everyone_stunned_the_battle_still_moves_on)
{
    battle_begin(ALTERNATING("statuses: [stun]", "statuses: [stun]") STATUSES("stun: {turns: 4}"));
    SAW(8, "inhibited status=stun");
    EXPECT_TEXT(battle_seen(0, "match", "turn"), "9");
    EXPECT_EQ(battle_own(0, RP_BATTLE_OWN_CHOOSING), true);
}

Test(battle_status, applying_one_again_refreshes_it)
{
    battle_begin(ALTERNATING("", "") GIVES("poison"));
    battle_do("skill move");
    battle_idle(3);
    EXPECT_TEXT(turns_left(), "1");
    battle_do("skill move");
    EXPECT_TEXT(turns_left(), "3");
    battle_do("skill idle");
    EXPECT_TEXT(EACH("amount", "poison"), "10");
}

Test(battle_status, one_of_no_turns_lasts_until_it_is_cured)
{
    battle_begin(ALTERNATING("", "statuses: [mirror]") STATUS_MOVE("cures: [mirror, haste]"));
    battle_idle(20);
    battle_do("skill move");
    EXPECT_CONTAINS(battle_story(), "result AX, status_off X, turn_end A");
    SAW(1, "status_off status=mirror cause=cured");
}

Test(battle_status, haste_and_slow_cancel)
{
    battle_begin(FIGHTERS("X: {statuses: [haste]}") GIVES("slow"));
    battle_do("skill move X");
    SAW(1, "status_off status=haste cause=cancelled");
    EXPECT_TEXT(turns_left(), "");

    battle_begin(FIGHTERS("X: {statuses: [slow]}") GIVES("haste"));
    battle_do("skill move X");
    SAW(1, "status_off status=slow cause=cancelled");
    EXPECT_TEXT(turns_left(), "");
}

Test(battle_status, a_sleeper_loses_turns_until_damage_wakes_it)
{
    battle_begin(ALTERNATING("", "") GIVES("sleep"));
    battle_do("skill move");
    SAW(1, "inhibited fighter=X status=sleep");
    battle_do("attack");
    SAW(1, "status_off fighter=X status=sleep cause=woken");
    EXPECT_EQ(battle_actor(), 'X');
}

Test(battle_status, a_miss_or_a_hit_that_deals_nothing_wakes_nobody)
{
    battle_begin(MOVE("accuracy: 0") FIGHTERS("X: {statuses: [sleep], resistances: {plain: 100}}"));
    battle_do("skill move X");
    battle_do("attack X");
    EXPECT_TEXT(turns_left(), "3");
}

Test(battle_status, poison_wakes_a_sleeper_too)
{
    battle_begin(FIGHTERS("A: {statuses: [sleep, poison]}"));
    EXPECT_CONTAINS(battle_story(), "inhibited A, poison AA, status_off A, turn_end A");
    SAW(1, "status_off cause=woken");
}

Test(battle_status, one_skill_can_both_hurt_and_put_to_sleep)
{
    battle_begin(MOVE("hits: 2, gives: [{status: sleep}]"));
    battle_do("skill move X");
    SAW(0, "status_off");
    EXPECT_TEXT(turns_left(), "3");
}

Test(battle_status, poison_meets_resistance_and_its_knock_out_is_the_poisoners)
{
    battle_begin(ALTERNATING("", "resistances: {plain: -400}") GIVES("poison"));
    battle_do("skill move");
    battle_idle(3);
    EXPECT_TEXT(EACH("amount", "poison"), "50 50");
    SAW(1, "knockout fighter=X source=A");
    EXPECT_TEXT(battle_verdict(), "knockout win loss");
}

Test(battle_status, regeneration_acts_before_poison)
{
    battle_begin(FIGHTERS("A: {statuses: [poison, regen]}"));
    HP('A') = 5;
    battle_idle(1);
    EXPECT_EQ(HP('A'), 5);
}

Test(battle_status, an_immune_fighter_says_so_and_gets_nothing)
{
    battle_begin(GIVES("stun") FIGHTERS("X: {immunities: [stun]}"));
    battle_do("skill move X");
    SAW(1, "immune fighter=X status=stun");
    EXPECT_TEXT(turns_left(), "");
}

Test(battle_status, changes_to_attributes_add_up_and_end_with_their_status)
{
    battle_begin(STATUSES("mark: {turns: 1, changes: {attack: 50, critical: 100}},"
                          "mirror: {changes: {attack: 50}}, slow: {changes: {defence: -50}}")
                     FIGHTERS("A: {statuses: [mark, mirror]}, X: {statuses: [slow]}"));
    battle_do("attack X");
    SAW(1, "result amount=60 critical=1");
    battle_do("attack X");
    SAW(1, "result amount=30 critical=0");
}

Test(battle_status, no_attribute_falls_below_1)
{
    battle_begin(STATUSES("mark: {changes: {defence: -100, speed: -100}}")
                     FIGHTERS("X: {hp: 500, statuses: [mark]}"));
    battle_do("attack X");
    SAW(1, "result amount=100");
    EXPECT_EQ(battle_fighter('X')->now.counter, 600 * 3);
}
