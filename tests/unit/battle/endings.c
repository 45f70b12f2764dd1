/* Deadlines, seats, and the ways in which a battle ends. */
#include "tests/unit/battle/stage.h"

static void let_deadline_pass(void)
{
    battle->events->count = 0;
    rp_match_step(battle);
}

BATTLE_SUITE(battle_deadline);

Test(battle_deadline, between_two_players_each_turn_has_one_of_its_own)
{
    battle_begin(RULES("turn_time: 12"));
    rp_deadline first = battle->deadline;
    EXPECT_EQ(first.ticks, 12 * 60);
    battle_do("guard");
    EXPECT_EQ(battle->deadline.ticks, 12 * 60);
    cr_assert_neq(battle->deadline.serial, first.serial);
}

Test(battle_deadline, nothing_but_a_turn_resets_it)
{
    battle_begin("");
    int32_t serial = battle->deadline.serial;
    EXPECT_CONTAINS(battle_try(0, "attack B"), "illegal_choice");
    battle_preview("attack X");
    battle_seen(0, "match", "actor");
    EXPECT_EQ(battle->deadline.serial, serial);
}

Test(battle_deadline, a_lone_player_has_none)
{
    battle_begin(AGAINST_AI);
    EXPECT_EQ(battle->deadline.ticks, RP_NO_DEADLINE);
    let_deadline_pass();
    EXPECT_TEXT(battle_story(), "");
}

Test(battle_deadline, at_it_the_fighter_guards_and_a_late_choice_does_nothing)
{
    battle_begin("");
    int32_t sequence = battle->tick;
    let_deadline_pass();
    EXPECT_TEXT(battle_story(), "timeout, action A, cast A, guard A, turn_end A, turn A");
    SAW(1, "timeout side=1 absences=1");
    EXPECT_CONTAINS(battle_try_at(0, sequence, "attack X"), "stale_choice");
}

Test(battle_deadline, or_it_attacks_if_the_rule_set_says_so)
{
    battle_begin(RULES("attack_when_absent: true"));
    let_deadline_pass();
    SAW(1, "result source=A skill=poke amount=10");
}

Test(battle_deadline, absences_in_a_row_forfeit)
{
    battle_begin(RULES("max_absences: 2"));
    let_deadline_pass();
    EXPECT_TEXT(battle_seen(1, "side", "absences"), "1 0");
    battle_do("guard");
    let_deadline_pass();
    EXPECT_EQ(battle->stage, RP_STAGE_PLAYING);
    let_deadline_pass();
    EXPECT_TEXT(battle_story(), "timeout, end");
    EXPECT_TEXT(battle_verdict(), "forfeit loss win");
}

Test(battle_deadline, the_opponents_choices_excuse_no_absence)
{
    battle_begin(ONE_ON_ONE FIGHTERS("A: {speed: 101}, X: {speed: 100}") RULES("guard_rank: 3"));
    for (int i = 0; i < 3; i++) {
        battle_do("attack");
        let_deadline_pass();
    }
    EXPECT_TEXT(battle_verdict(), "forfeit win loss");
}

BATTLE_SUITE(battle_ending);

Test(battle_ending, the_last_side_standing_wins)
{
    battle_begin(MOVE("target: all_opponents, power: 100"));
    battle_do("skill move");
    EXPECT_CONTAINS(battle_story(), "knockout XA, knockout YA, knockout ZA, turn_end A, end");
    SAW(1, "end ending=knockout winner=1");
    EXPECT_TEXT(battle_verdict(), "knockout win loss");
    EXPECT_TEXT(battle_seen(0, "match", "actor"), "0");
    EXPECT_TEXT(battle_forecast(), "");
}

Test(battle_ending, if_both_sides_fall_in_one_turn_it_is_a_draw)
{
    battle_begin(ONE_ON_ONE FIGHTERS("A: {statuses: [poison]}, X: {hp: 10}"));
    HP('A') = 10;
    battle_do("attack");
    SAW(2, "knockout");
    SAW(1, "end ending=knockout winner=0");
    EXPECT_TEXT(battle_verdict(), "knockout draw draw");
}

Test(battle_ending, the_turn_cap_ends_a_stalemate_as_a_draw)
{
    battle_begin(RULES("max_turns: 5"));
    battle_idle(4);
    EXPECT_EQ(battle->stage, RP_STAGE_PLAYING);
    battle_idle(1);
    EXPECT_TEXT(battle_verdict(), "turn_limit draw draw");
}

Test(battle_ending, a_win_in_the_last_turn_is_a_win)
{
    battle_begin(ONE_ON_ONE RULES("max_turns: 1") FIGHTERS("X: {hp: 10}"));
    battle_do("attack");
    EXPECT_TEXT(battle_verdict(), "knockout win loss");
}

Test(battle_ending, so_does_the_cap_end_one_in_which_nobody_can_ever_act)
{
    battle_begin(ONE_ON_ONE STATUSES("stun: {turns: 0}")
                     FIGHTERS("A: {statuses: [stun]}, X: {statuses: [stun]}"));
    SAW(10000, "inhibited");
    EXPECT_TEXT(battle_verdict(), "turn_limit draw draw");
}

Test(battle_ending, and_sooner_if_much_goes_on_in_which_no_player_has_a_say)
{
    battle_begin(ONE_ON_ONE STATUSES("stun: {turns: 0}") MOVE("hits: 16, accuracy: 0")
                     FIGHTERS("A: {statuses: [stun], speed: 1}, X: {basic_attack: move}")
                         RULES("enemies: [right], max_turns: 10000"));
    EXPECT_TEXT(battle_verdict(), "turn_limit draw");
    EXPECT_NEAR((double)battle->events->count, 250000, 100);
}

Test(battle_ending, a_player_may_give_up_in_anyones_turn)
{
    battle_begin("");
    EXPECT_TEXT(battle_try(1, "give_up"), "");
    EXPECT_TEXT(battle_verdict(), "forfeit win loss");
    cr_assert_not(battle_standing(1).left_early);
}

Test(battle_ending, leaving_forfeits_a_duel_and_leaves_any_other_battle_undecided)
{
    battle_begin("");
    rp_match_leave(battle, 0);
    rp_match_leave(battle, 1);
    EXPECT_TEXT(battle_verdict(), "forfeit loss win");
    cr_assert(battle_standing(0).left_early && !battle_standing(1).left_early);

    battle_begin(AGAINST_AI);
    rp_match_leave(battle, 0);
    EXPECT_TEXT(battle_verdict(), "empty none");
}

Test(battle_ending, one_that_is_stopped_has_no_outcome)
{
    battle_create("", 1);
    battle_seat(0, 1);
    EXPECT_TEXT(battle_verdict(), "stopped");
    battle_seat(1, 2);
    EXPECT_TEXT(battle_verdict(), "stopped none none");
}

BATTLE_SUITE(battle_seats);

Test(battle_seats, a_duel_waits_for_two_and_then_admits_nobody)
{
    battle_create("", 1);
    battle_seat(0, 7);
    rp_match_leave(battle, 0);
    battle_seat(1, 8);
    cr_assert(battle->stage == RP_STAGE_WAITING && rp_battle_mode.admits(battle, 9));
    battle_seat(0, 9);
    cr_assert(battle->stage == RP_STAGE_PLAYING && !rp_battle_mode.admits(battle, 10));
    EXPECT_EQ(battle_standing(0).account, 9);
}

Test(battle_seats, only_the_rule_sets_own_parties_and_enemies_can_be_picked)
{
    battle_create(RULES("parties: [left], enemies: [right]"), 1);
    const rp_picks left = {{0}};
    const rp_picks right = {{1}};
    cr_assert_null(rp_battle_mode.check_loadout(battle->rules, &left).objection);
    cr_assert_null(rp_battle_mode.check_setup(battle->rules, &right).objection);
    EXPECT_EQ(rp_battle_mode.check_loadout(battle->rules, &right).code, RP_BAD_FIELD);
    EXPECT_EQ(rp_battle_mode.check_setup(battle->rules, &left).code, RP_BAD_FIELD);
    EXPECT_EQ(battle->setup.fields[RP_BATTLE_SETUP_ENEMIES], 1);
}

Test(battle_seats, the_ai_plays_either_seat_of_a_duel_at_once_and_nobody_has_a_deadline)
{
    for (int human = 0; human < 2; human++) {
        battle_create(FIGHTERS("A: {speed: 11}"), 1);
        for (int seat = 0; seat < 2; seat++) battle_seat(seat, seat == human ? 5 : -1);
        while (battle->stage == RP_STAGE_PLAYING) {
            cr_assert(battle_own(human, RP_BATTLE_OWN_CHOOSING));
            EXPECT_EQ(battle->deadline.ticks, RP_NO_DEADLINE);
            battle_idle(1);
        }
        SAW(0, "timeout");
        EXPECT_TEXT(battle_verdict(), human == 0 ? "knockout loss win" : "knockout win loss");
        EXPECT_EQ(battle_standing(1 - human).account, -1);
    }
}

Test(battle_seats, with_the_ai_in_every_seat_the_battle_plays_to_its_end_even_in_practice)
{
    battle_create("", 1);
    battle_seat(0, -1);
    battle_seat(1, -2);
    EXPECT_TEXT(battle_verdict(), "knockout win loss");

    battle_create(PRACTICE FIGHTERS("A: {speed: 1}"), 1);
    battle_seat(0, -1);
    EXPECT_TEXT(battle_verdict(), "knockout loss");
}
