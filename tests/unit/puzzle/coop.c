#include "proto/motion/vector.h"
#include "tests/support/packs.h"
#include "tests/unit/puzzle/stage.h"

#define TWO "@.../@..."
#define THREE "@.../@.../@..."

static const char *proposal(void)
{
    return puzzle_seen_word(RP_PUZZLE_MATCH_ID, "proposal");
}

static rp_standing standing_at(int seat)
{
    return puzzle_result()->standings.items[seat];
}

PUZZLE_SUITE(coop);

Test(puzzle_coop, the_match_waits_until_every_seat_is_taken)
{
    puzzle_open(compile_text(puzzle_pack_text(TWO, RULES("min_players: 2"))), "test", NULL);
    rp_match_seat(staged, 0, 1, NULL);
    EXPECT_REFUSED("1R", "out_of_turn", "not being played");
    rp_match_leave(staged, 0);
    EXPECT_EQ(puzzle_result()->standings.count, 0);

    rp_match_seat(staged, 0, 7, NULL);
    cr_assert(rp_puzzle_mode.admits(staged, 8));
    rp_match_seat(staged, 1, 8, NULL);
    SAW(1, "start hunters=2");
    cr_assert_not(rp_puzzle_mode.admits(staged, 9));
}

Test(puzzle_coop, hunters_move_in_seat_order_and_then_the_world_ticks_once)
{
    puzzle_begin("@@@...r", "");
    EXPECT_REFUSED("2.", "out_of_turn", "another hunter's turn");
    puzzle_play("1.");
    EXPECT_REFUSED("1.", "out_of_turn", "another hunter's turn");
    EXPECT_REFUSED("2R", "illegal_choice", "another hunter is in the way");
    puzzle_play("2. 3R");
    EXPECT_TEXT(puzzle_news(), "wait wait step tick step");
    EXPECT_EQ(MATCH("turn"), 0);
}

Test(puzzle_coop, the_level_is_solved_when_the_last_hunter_is_out)
{
    puzzle_begin("@>.@", "");
    puzzle_play("1R 2L");
    EXPECT_EQ(MATCH("turn"), 1);
    puzzle_play("2L");
    EXPECT_EQ(standing_at(0).outcome, RP_OUTCOME_WIN);
    EXPECT_EQ(standing_at(1).outcome, RP_OUTCOME_WIN);
}

Test(puzzle_coop, one_death_halts_everyone)
{
    puzzle_begin("@#@r", "");
    puzzle_play(".. .. ..");
    EXPECT_REFUSED("1.", "illegal_choice", "a hunter is dead");
}

Test(puzzle_coop, the_rest_play_on_without_one_who_leaves)
{
    puzzle_begin("@@>", "");
    puzzle_play("1.");
    rp_match_leave(staged, 1);
    EXPECT_TEXT(puzzle_news(), "wait depart retire tick");
    puzzle_play("RR");
    EXPECT_EQ(standing_at(0).outcome, RP_OUTCOME_WIN);
    EXPECT_EQ(standing_at(1).outcome, RP_OUTCOME_LOSS);
    cr_assert(standing_at(1).left_early);
}

Test(puzzle_coop, one_who_is_out_wins_when_the_other_gives_up)
{
    puzzle_begin("@>.@", "");
    puzzle_play("1R 2. 2q");
    EXPECT_TEXT(puzzle_result()->ending, "solved");
    EXPECT_EQ(standing_at(1).outcome, RP_OUTCOME_LOSS);
}

Test(puzzle_coop, one_who_has_given_up_has_no_more_say)
{
    puzzle_begin(TWO, "");
    puzzle_play("1R 2R 2q");
    EXPECT_REFUSED("2<", "out_of_turn", "given up");
    puzzle_play("1<");
    EXPECT_BOARD(TWO);
    EXPECT_REFUSED("1>", "illegal_choice", "nothing to redo");
    rp_match_leave(staged, 0);
    EXPECT_TEXT(puzzle_result()->ending, "empty");
}

PUZZLE_SUITE(consent);

Test(puzzle_consent, the_only_mover_of_an_unfinished_round_takes_it_back_alone)
{
    puzzle_begin(TWO, "");
    puzzle_play("1R 2R 1R 1<");
    EXPECT_BOARD(".@../.@..");
    SAW(0, "propose");
}

Test(puzzle_consent, an_unfinished_round_needs_those_who_moved_in_it_and_no_others)
{
    puzzle_begin(THREE, "");
    puzzle_play("1R 2R 1<");
    EXPECT_TEXT(proposal(), "undo");
    EXPECT_EQ(puzzle_own(1, "must_vote"), true);
    EXPECT_EQ(puzzle_own(2, "must_vote"), false);
    EXPECT_REFUSED("3y", "out_of_turn", "not waiting for you");
    EXPECT_REFUSED("1y", "out_of_turn", "not waiting for you");
    puzzle_play("2y");
    EXPECT_BOARD(THREE);
    EXPECT_TEXT(proposal(), "none");
}

Test(puzzle_consent, otherwise_the_last_whole_round_goes_once_all_its_movers_agree)
{
    puzzle_begin(THREE, "");
    puzzle_play("RRR");
    uint64_t hash = rp_match_hash(staged);
    puzzle_play("RRR 2< 3y");
    EXPECT_BOARD("..@./..@./..@.");
    puzzle_play("1y");
    EXPECT_EQ(rp_match_hash(staged), hash);
    EXPECT_EQ(MATCH("undos"), 1);
}

Test(puzzle_consent, asking_for_the_same_is_consent_and_for_anything_else_is_refused)
{
    puzzle_begin(TWO, "");
    puzzle_play("RR 1<");
    EXPECT_REFUSED("20", "illegal_choice", "a vote is under way");
    EXPECT_REFUSED("1<", "illegal_choice", "a vote is under way");
    puzzle_play("2<");
    EXPECT_BOARD(TWO);
}

Test(puzzle_consent, after_a_refusal_one_may_not_ask_again_until_the_next_move)
{
    puzzle_begin(TWO, "");
    puzzle_play("RR 1< 2n");
    SAW(1, "refuse seat=1 proposal=undo");
    EXPECT_BOARD(".@../.@..");
    EXPECT_REFUSED("1<", "illegal_choice", "asked once already");
    puzzle_play("RR 1< 1n");
    EXPECT_TEXT(proposal(), "none");
}

Test(puzzle_consent, a_move_makes_a_vote_lapse)
{
    puzzle_begin(TWO, "");
    puzzle_play("RR 2< 1R");
    SAW(1, "lapse seat=1 proposal=undo");
    EXPECT_REFUSED("1y", "illegal_choice", "no vote");
}

Test(puzzle_consent, redo_and_restart_need_everyone)
{
    puzzle_begin(TWO, "");
    puzzle_play("1R 10");
    EXPECT_TEXT(proposal(), "restart");
    puzzle_play("2y 1>");
    EXPECT_BOARD(TWO);
    puzzle_play("2y");
    EXPECT_BOARD(".@../@...");
    EXPECT_EQ(MATCH("turn"), 1);
}

Test(puzzle_consent, taking_back_ones_move_twice_in_a_round_needs_those_who_are_kept_waiting)
{
    puzzle_begin(TWO, "");
    puzzle_play("1R 1< 1R 1<");
    EXPECT_EQ(puzzle_own(1, "must_vote"), true);
    puzzle_play("2R 1R 1<");
    EXPECT_BOARD(".@../.@..");
}

Test(puzzle_consent, a_hunter_who_is_out_has_no_say_in_the_rounds_since)
{
    puzzle_begin("@>...@", "");
    puzzle_play("1R 2L 2L 2L 2< 2<");
    EXPECT_BOARD(".>..@.");
    puzzle_play("2<");
    EXPECT_EQ(puzzle_own(0, "must_vote"), true);
}

PUZZLE_SUITE(deadline);

Test(puzzle_deadline, each_turn_has_one_at_which_the_hunter_waits)
{
    puzzle_begin(TWO, RULES("turn_time: 5"));
    EXPECT_EQ(staged->deadline.ticks, 5 * RP_TICK_HZ);
    int32_t serial = staged->deadline.serial;
    rp_match_step(staged);
    EXPECT_TEXT(puzzle_news(), "timeout wait");
    EXPECT_EQ(MATCH("turn"), 1);
    cr_assert_neq(staged->deadline.serial, serial);
    puzzle_expect_refused(EXPECTATION("1R"), 0, "stale_choice", "sequence number");
}

Test(puzzle_deadline, absences_in_a_row_forfeit_and_a_move_forgives_them)
{
    puzzle_begin(TWO, RULES("max_absences: 2"));
    rp_match_step(staged);
    puzzle_play("2. 1. 2.");
    rp_match_step(staged);
    EXPECT_EQ(SEAT(0, "absences"), 1);
    puzzle_play("2.");
    rp_match_step(staged);
    SAW(1, "depart seat=0 presence=forfeited");
    cr_assert(standing_at(0).left_early);
    EXPECT_EQ(MATCH("turn"), 1);
}

Test(puzzle_deadline, a_match_that_everyone_has_deserted_ends_even_if_waiting_is_deadly)
{
    puzzle_begin("@r@", PIECES("hunter: {health: 1}"));
    for (int i = 0; i < 20 && staged->stage != RP_STAGE_OVER; i++) rp_match_step(staged);
    EXPECT_TEXT(puzzle_result()->ending, "forfeit");
}

Test(puzzle_deadline, with_a_hunter_dead_it_takes_back_the_round_that_nobody_would)
{
    puzzle_begin("@#@r", PIECES("hunter: {health: 1}"));
    puzzle_play(".. 2< 1n");
    puzzle_news();
    rp_match_step(staged);
    EXPECT_TEXT(puzzle_news(), "timeout undo");
    EXPECT_BOARD("@#@r");
}

Test(puzzle_deadline, nobody_gains_time_by_asking_or_by_undoing_alone)
{
    puzzle_begin(TWO, "");
    puzzle_play("RR 1R");
    int32_t serial = staged->deadline.serial;
    puzzle_play("2< 1n 1<");
    EXPECT_EQ(staged->deadline.serial, serial);
    puzzle_play("1< 2y");
    cr_assert_neq(staged->deadline.serial, serial);
}

Test(puzzle_deadline, the_last_hunter_on_the_board_gets_a_whole_turn_after_an_undo)
{
    puzzle_begin("@>...@", "");
    puzzle_play("1R 2L 2L");
    int32_t serial = staged->deadline.serial;
    puzzle_play("2<");
    cr_assert_neq(staged->deadline.serial, serial);
}
