/* Skills that hit many times: their targets, accuracy, criticals, reflection and knock-outs. */
#include "tests/unit/battle/stage.h"

#include <math.h>

/* A has a thousand turns in a row, and nobody falls. */
enum { TURNS = 1000 };
#define STURDY "speed: 1, hp: 1000000"
#define DRILL(a, x)                                                                                \
    FIGHTERS("A: {speed: 2000, hp: 1000000, " a "}, B: {" STURDY "}, X: {" STURDY ", " x "},"      \
             "Y: {" STURDY "}, Z: {" STURDY "}")                                                   \
    RULES("tempo: 2000")

/* Within four standard deviations. */
static void expect_rate(size_t count, size_t trials, double percent)
{
    double n = (double)trials;
    EXPECT_NEAR(100 * (double)count / n, percent, 4 * sqrt(percent * (100 - percent) / n));
}

/* The user's own strikes at one target, in the last action. */
static size_t strikes_at(char target, bool lands)
{
    return COUNT(format_text("strike source=A target=%c lands=%d", target, lands));
}

BATTLE_SUITE(battle_multi_hit);

Test(battle_multi_hit, it_is_the_same_action_several_times_for_one_cost_and_one_delay)
{
    battle_begin(MOVE("hits: 4, sp_cost: 6"));
    battle_do("skill move X");
    EXPECT_TEXT(EACH("amount", "result target=X"), "10 10 10 10");
    SAW(1, "cast");
    EXPECT_EQ(SP('A'), 14);
    EXPECT_EQ(battle_fighter('A')->now.counter, 3 + 3);
}

Test(battle_multi_hit, a_range_is_rolled_once_for_the_action_and_apart_from_accuracy)
{
    battle_begin(DRILL("", "") MOVE("target: all_opponents, hits: 2, max_hits: 5, accuracy: 50"));
    size_t landed[6] = {0};
    size_t missed[6] = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        battle_do("skill move");
        size_t hits = COUNT("strike target=X");
        if (hits < 2 || hits > 5 || COUNT("strike target=Y") != hits || COUNT("strike") != 3 * hits)
            cr_assert_fail("%s", battle_story());
        (strikes_at('X', true) ? landed : missed)[hits]++;
    }
    for (size_t hits = 2; hits <= 5; hits++) {
        expect_rate(landed[hits], TURNS, 12.5);
        expect_rate(missed[hits], TURNS, 12.5);
    }
}

static void expect_targets(const char *reach, const char *choice, const char *strikes)
{
    battle_begin(format_text(MOVE("target: %s"), reach));
    battle_do(choice);
    EXPECT_CONTAINS(battle_story(), format_text("cast A, %s, result", strikes));
}

Test(battle_multi_hit, a_skill_targets_the_user_one_or_all_allies_or_one_or_all_opponents)
{
    expect_targets("user", "skill move", "strike AA");
    expect_targets("ally", "skill move B", "strike AB");
    expect_targets("ally", "skill move A", "strike AA");
    expect_targets("all_allies", "skill move", "strike AA, strike AB");
    expect_targets("opponent", "skill move Y", "strike AY");
    expect_targets("all_opponents", "skill move Y", "strike AX, strike AY, strike AZ");
}

Test(battle_multi_hit, random_targeting_picks_afresh_for_each_hit)
{
    battle_begin(DRILL("", "") MOVE("target: random_opponent, hits: 2"));
    size_t at_x = 0;
    size_t both_at_x = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        battle_do("skill move");
        at_x += strikes_at('X', true);
        both_at_x += strikes_at('X', true) == 2;
    }
    expect_rate(at_x, 2 * TURNS, 100.0 / 3);
    expect_rate(both_at_x, TURNS, 100.0 / 9);
}

BATTLE_SUITE(battle_accuracy);

/* Plays one turn, and returns whether X was hit. */
static bool use_and_find_no_mix(void)
{
    battle_do("skill move X");
    for (const char *target = "XYZ"; *target; target++)
        if (strikes_at(*target, true) && strikes_at(*target, false))
            cr_assert_fail("%c got both hits and misses", *target);
    return strikes_at('X', true) > 0;
}

static void expect_hit_rate(const char *changes, double percent)
{
    battle_begin(changes);
    size_t hit = 0;
    size_t aimed = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        hit += use_and_find_no_mix();
        aimed += COUNT("strike target=X") > 0;
    }
    expect_rate(hit, aimed, percent);
}

Test(battle_accuracy, the_hits_all_land_or_all_miss_by_the_skills_plus_accuracy_less_evasion)
{
    expect_hit_rate(DRILL("accuracy: 25", "evasion: 15") MOVE("hits: 5, accuracy: 60"), 70);
}

Test(battle_accuracy, so_they_do_when_random_targeting_returns_to_a_target)
{
    expect_hit_rate(DRILL("", "") MOVE("target: random_opponent, hits: 8, accuracy: 40"), 40);
}

Test(battle_accuracy, the_chance_is_held_between_0_and_100)
{
    expect_hit_rate(DRILL("accuracy: 90", "evasion: 30") MOVE("accuracy: 90"), 100);
    expect_hit_rate(DRILL("", "evasion: 200") MOVE("accuracy: 90"), 0);
}

Test(battle_accuracy, targets_are_rolled_independently_and_the_next_turn_rolls_afresh)
{
    battle_begin(DRILL("", "") MOVE("target: all_opponents, hits: 3, accuracy: 50"));
    size_t like_neighbour = 0;
    size_t like_last_turn = 0;
    bool was_hit = false;
    for (int turn = 0; turn < TURNS; turn++) {
        bool is_hit = use_and_find_no_mix();
        like_neighbour += is_hit == (strikes_at('Y', true) > 0);
        like_last_turn += is_hit == was_hit;
        was_hit = is_hit;
    }
    expect_rate(like_neighbour, TURNS, 50);
    expect_rate(like_last_turn, TURNS, 50);
}

Test(battle_accuracy, a_skill_on_ones_own_side_never_misses_and_is_not_reflected)
{
    battle_begin(MOVE("target: ally, accuracy: 0, reflectable: true")
                     FIGHTERS("B: {evasion: 500, statuses: [mirror]}"));
    battle_do("skill move B");
    SAW(0, "reflect");
    EXPECT_EQ(HP('B'), 90);
}

BATTLE_SUITE(battle_per_hit);

Test(battle_per_hit, criticals_are_rolled_for_each_hit)
{
    battle_begin(DRILL("critical: 30", "") MOVE("hits: 2"));
    size_t turns_with[3] = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        battle_do("skill move X");
        turns_with[COUNT("result critical=1 amount=15")]++;
    }
    expect_rate(turns_with[0], TURNS, 49);
    expect_rate(turns_with[1], TURNS, 42);
    expect_rate(turns_with[2], TURNS, 9);
}

Test(battle_per_hit, so_is_variance_which_reaches_both_its_ends)
{
    battle_begin(DRILL("", "") MOVE("power: 100, hits: 2, variance: 2"));
    size_t alike = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        battle_do("skill move X");
        alike += event_field(battle, nth_event(battle, 0, "result"), "amount") ==
                 event_field(battle, nth_event(battle, 1, "result"), "amount");
    }
    /* There are five amounts, from 98 to 102. */
    expect_rate(alike, TURNS, 20);
    EXPECT_NEAR((1000000 - HP('X')) / (2.0 * TURNS), 100, 0.15);
}

Test(battle_per_hit, so_is_the_chance_of_a_status)
{
    battle_begin(DRILL("", "") MOVE("hits: 2, gives: [{status: mark, chance: 30}]"));
    size_t given = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        battle_do("skill move X");
        given += COUNT("status_on");
    }
    expect_rate(given, TURNS, 51);
}

Test(battle_per_hit, a_miss_is_never_critical)
{
    battle_begin(MOVE("hits: 3, accuracy: 0") FIGHTERS("A: {critical: 100}"));
    battle_do("skill move X");
    SAW(3, "result outcome=miss critical=0");
}

BATTLE_SUITE(battle_reflection);

#define THREE_ON_ALL MOVE("target: all_opponents, hits: 3, reflectable: true")
#define MIRRORS(x, y, z)                                                                           \
    FIGHTERS("X: {" x "}, Y: {statuses: [mirror], " y "}, Z: {statuses: [mirror], " z "}")
#define ELUSIVE "evasion: 100"

Test(battle_reflection, two_reflecting_targets_take_nothing_and_send_back_one_hit_each)
{
    battle_begin(THREE_ON_ALL MIRRORS("", "", ""));
    battle_do("skill move");
    EXPECT_CONTAINS(battle_story(), "cast A, reflect Y, reflect Z, strike AX, strike AX, "
                                    "strike AX, strike YA, strike ZA, result");
    SAW(2, "strike returned=1 lands=1");
    EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "80 100 70 100 100");
}

Test(battle_reflection, a_miss_is_not_reflected)
{
    battle_begin(THREE_ON_ALL MIRRORS("", ELUSIVE, ""));
    battle_do("skill move");
    SAW(3, "result target=X outcome=damage");
    SAW(3, "result target=Y outcome=miss");
    SAW(0, "strike target=Z");
    EXPECT_TEXT(EACH("fighter", "reflect"), battle_pattern("Z"));
    EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "90 100 70 100 100");
}

Test(battle_reflection, when_all_are_missed_nothing_comes_back)
{
    battle_begin(THREE_ON_ALL MIRRORS(ELUSIVE, ELUSIVE, ELUSIVE));
    battle_do("skill move");
    EXPECT_TEXT(EACH("target", "result outcome=miss"), battle_pattern("X X X Y Y Y Z Z Z"));
    SAW(0, "reflect");
    SAW(0, "strike target=A");
}

Test(battle_reflection, further_random_picks_of_a_reflector_are_spent_and_show_nothing)
{
    battle_begin(DRILL("", "statuses: [mirror]")
                     MOVE("target: random_opponent, hits: 6, reflectable: true"));
    size_t at_others = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        battle_do("skill move");
        size_t shown = COUNT("strike source=A");
        at_others += shown;
        size_t reflections = shown < 6;
        if (COUNT("reflect") != reflections || COUNT("strike source=X") != reflections ||
            COUNT("strike target=X") > 0)
            cr_assert_fail("%s", battle_story());
    }
    expect_rate(at_others, 6 * TURNS, 200.0 / 3);
}

Test(battle_reflection, the_returned_hit_always_lands_and_is_never_reflected_again)
{
    battle_begin(MOVE("reflectable: true")
                     FIGHTERS("A: {evasion: 1000, statuses: [mirror]}, X: {statuses: [mirror]}"));
    battle_do("skill move X");
    EXPECT_TEXT(battle_story(),
                "action A, cast A, reflect X, strike XA, result XA, turn_end A, turn A");
    SAW(1, "result returned=1 outcome=damage amount=10");
}

Test(battle_reflection, it_sets_the_attackers_offence_against_its_own_defences)
{
    battle_begin(MOVE("spell: true")
                     FIGHTERS("A: {magic: 80, defence: 20, resistances: {plain: 25}},"
                              "X: {magic: 1, defence: 1, critical: 100, statuses: [mirror]}"));
    battle_do("skill move X");
    SAW(1, "result target=A amount=30 critical=0");
}

Test(battle_reflection, it_rolls_its_own_critical)
{
    battle_begin(DRILL("critical: 50", "statuses: [mirror]")
                     MOVE("target: all_opponents, reflectable: true"));
    size_t alone = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        battle_do("skill move");
        alone += COUNT("result target=A critical=1") && COUNT("result critical=1") == 1;
    }
    expect_rate(alone, TURNS, 12.5);
}

Test(battle_reflection, it_carries_the_skills_statuses_and_credits_the_reflector)
{
    battle_begin(MOVE("reflectable: true, power: 95, gives: [{status: poison}]")
                     FIGHTERS("A: {bounty: 7}, X: {statuses: [mirror]}"));
    battle_do("skill move X");
    EXPECT_TEXT(EACH("fighter", "status_on status=poison"), battle_pattern("A"));
    battle_do("guard");
    SAW(1, "knockout fighter=A source=X score=7");
    EXPECT_EQ(battle_standing(1).tally.damage_dealt, 105);
    EXPECT_EQ(battle_standing(0).tally.damage_dealt, 0);
}

Test(battle_reflection, what_is_not_reflectable_goes_through)
{
    battle_begin(MOVE("spell: true, reflectable: false") FIGHTERS("X: {statuses: [mirror]}"));
    battle_do("skill move X");
    battle_do("attack X");
    EXPECT_EQ(HP('X'), 80);
}

BATTLE_SUITE(battle_knock_out);

Test(battle_knock_out, hits_left_over_for_a_fallen_target_are_dropped_with_no_cue)
{
    battle_begin(MOVE("hits: 5") FIGHTERS("X: {hp: 15}"));
    battle_do("skill move X");
    EXPECT_CONTAINS(battle_story(),
                    "cast A, strike AX, strike AX, result AX, result AX, knockout XA, turn_end");
    EXPECT_TEXT(EACH("hp", "result"), "5 0");
}

Test(battle_knock_out, random_targeting_picks_among_those_standing)
{
    battle_begin(MOVE("target: random_opponent, hits: 16")
                     FIGHTERS("X: {hp: 1}, Y: {hp: 1}, Z: {hp: 500}"));
    battle_do("attack X");
    battle_do("skill move");
    SAW(0, "strike target=X");
    SAW(1, "strike target=Y");
    SAW(15, "strike target=Z");
}

Test(battle_knock_out, returned_hits_come_last_so_an_attacker_who_falls_has_landed_its_own)
{
    battle_begin(THREE_ON_ALL FIGHTERS(
        "A: {hp: 10}, X: {statuses: [mirror]}, Y: {statuses: [mirror]}, Z: {hp: 30}"));
    battle_do("skill move");
    EXPECT_CONTAINS(battle_story(), "result AZ, result XA, knockout ZA, knockout AX, turn_end A");
    SAW(2, "reflect");
    SAW(1, "strike target=A");
}

Test(battle_knock_out, the_fallen_lose_their_statuses_and_get_no_new_ones)
{
    battle_begin(MOVE("gives: [{status: mark}]") FIGHTERS("X: {hp: 10, statuses: [regen]}"));
    battle_do("skill move X");
    SAW(0, "status_on");
    SAW(1, "status_off fighter=X status=regen cause=fallen");
    EXPECT_TEXT(battle_seen(0, "status", "fighter"), "");
}

BATTLE_SUITE(battle_tally);

Test(battle_tally, the_longest_combo_is_the_most_hits_that_one_action_landed_on_one_target)
{
    battle_begin(MOVE("target: all_opponents, hits: 4")
                     FIGHTERS("X: {hp: 30}, Y: {hp: 20}, Z: {evasion: 100}"));
    battle_do("attack X");
    EXPECT_EQ(battle_standing(0).tally.longest_combo, 1);
    battle_do("skill move");
    EXPECT_EQ(battle_standing(0).tally.longest_combo, 2);
    battle_do("attack Z");
    EXPECT_EQ(battle_standing(0).tally.longest_combo, 2);
}

Test(battle_tally, hits_on_ones_own_side_count_towards_nothing)
{
    battle_begin(MOVE("target: ally, hits: 4") FIGHTERS("A: {critical: 100}, B: {hp: 50}"));
    battle_do("skill move B");
    rp_tally tally = battle_standing(0).tally;
    cr_assert_arr_eq(&tally, (&(rp_tally){.deaths = 1, .damage_taken = 60}), sizeof tally);
}

Test(battle_tally, reflections_and_what_they_deal_are_the_reflectors)
{
    battle_begin(THREE_ON_ALL FIGHTERS("A: {critical: 100}, X: {hp: 45, bounty: 4},"
                                       "Y: {statuses: [mirror]}, Z: {statuses: [mirror]}"));
    battle_do("skill move");
    const rp_tally tallies[] = {battle_standing(0).tally, battle_standing(1).tally};
    const rp_tally wanted[] = {
        {.score = 4,
         .kills = 1,
         .damage_dealt = 45,
         .damage_taken = 30,
         .longest_combo = 3,
         .criticals = 3},
        {.deaths = 1, .damage_dealt = 30, .damage_taken = 45, .criticals = 2, .reflections = 2},
    };
    cr_assert_arr_eq(tallies, wanted, sizeof wanted);
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "side", "score"), "4 0");
}
