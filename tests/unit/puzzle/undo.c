#include "tests/unit/puzzle/stage.h"

PUZZLE_SUITE(undo);

static size_t depth_of(int32_t id)
{
    const rp_puzzle_piece *piece = &((const rp_puzzle *)staged)->pieces.items[id - 1];
    return rp_past_depth(&piece->past, sizeof piece->state);
}

/* Plays, and then undoes a move at a time, back through each board and hash that there was. */
static void expect_exact_return(const char *moves, const char *last_board)
{
    if (!*moves) {
        EXPECT_BOARD(last_board);
        return;
    }
    const char *board = puzzle_picture();
    uint64_t hash = rp_match_hash(staged);
    puzzle_play(format_text("%c", *moves));
    cr_assert_neq(rp_match_hash(staged), hash);
    expect_exact_return(moves + 1, last_board);
    puzzle_play("<");
    EXPECT_BOARD(board);
    EXPECT_EQ(rp_match_hash(staged), hash);
}

Test(puzzle_undo, a_piece_keeps_one_state_for_each_turn_that_changed_it_and_no_more)
{
    puzzle_begin("@$..#r/######", PIECES("rat: {period: 2}"));
    puzzle_play("R..");
    EXPECT_EQ(depth_of(1), 1);
    EXPECT_EQ(depth_of(2), 1);
    EXPECT_EQ(depth_of(3), 3);
    puzzle_play("<<");
    EXPECT_EQ(depth_of(2), 1);
    EXPECT_EQ(depth_of(3), 1);
    puzzle_play("<");
    EXPECT_EQ(depth_of(1) + depth_of(2) + depth_of(3), 0);
}

Test(puzzle_undo, a_piece_that_changes_twice_in_a_turn_goes_back_to_before_both)
{
    puzzle_begin("@.r", "");
    puzzle_play("R");
    EXPECT_EQ(puzzle_seen(1, "health"), 2);
    EXPECT_EQ(depth_of(1), 1);
    puzzle_play("<");
    EXPECT_BOARD("@.r");
    EXPECT_EQ(puzzle_seen(1, "health"), 3);
}

Test(puzzle_undo, the_dead_return)
{
    puzzle_begin("s@..r", PIECES("hunter: {health: 1}"));
    expect_exact_return("L..", ".xr..");
}

Test(puzzle_undo, walls_keys_doors_and_dynamite_come_back)
{
    puzzle_begin("@kD!%", "");
    expect_exact_return("RRrL.", ".@_..");
}

Test(puzzle_undo, switches_gates_and_patrollers_go_back)
{
    puzzle_begin("@$o.#p.G.", LEGEND("p: {piece: guard, route: RRR}"));
    expect_exact_return("R.R..", "..@$#..Gp");
}

Test(puzzle_undo, the_summoned_vanish_and_the_generator_rewinds)
{
    puzzle_begin("..../.BB./.BB./..../####/@...",
                 PIECES("boss: {phases: [{summons: sloth, brood: 4}]}"));
    puzzle_play("....");
    const char *brood = puzzle_picture();
    puzzle_play("<<<<");
    EXPECT_BOARD("..../.BB./.BB./..../####/@...");
    expect_exact_return("RL..", brood);
}

Test(puzzle_undo, rats_smell_a_hunter_who_is_back_from_under_a_summoned_block)
{
    puzzle_begin("r@Br", PIECES("rat: {damage: 3}, boss: {size: 1, phases: [{summons: crate}]}"));
    puzzle_play(".");
    EXPECT_BOARD("r$Br");
    puzzle_play("<.");
    EXPECT_BOARD("r$Br");
}

Test(puzzle_undo, countdowns_and_phases_rewind)
{
    puzzle_begin("BB@/BB.", PIECES("boss: {period: 5, phases: [{}, {health: 50}]}"));
    puzzle_play("LL<");
    EXPECT_EQ(puzzle_seen(1, "phase"), 0);
    EXPECT_EQ(puzzle_seen(1, "countdown"), 4);
}

Test(puzzle_undo, with_nothing_to_take_back_it_is_refused)
{
    puzzle_begin("@..", "");
    EXPECT_REFUSED("<", "illegal_choice", "nothing to undo");
    EXPECT_REFUSED("0", "illegal_choice", "nothing to undo");
    EXPECT_REFUSED(">", "illegal_choice", "nothing to redo");
    puzzle_play("R<");
    EXPECT_REFUSED("<", "illegal_choice", "nothing to undo");
}

Test(puzzle_undo, redo_plays_the_turn_again_with_its_events)
{
    puzzle_begin("@s.r", "");
    puzzle_play("R");
    const char *news = puzzle_news();
    uint64_t hash = rp_match_hash(staged);
    puzzle_play("<");
    EXPECT_TEXT(puzzle_news(), "undo");
    puzzle_play(">");
    EXPECT_TEXT(puzzle_news(), format_text("redo %s", news));
    EXPECT_EQ(rp_match_hash(staged), hash);
}

Test(puzzle_undo, a_new_move_clears_redo_and_a_refused_one_does_not)
{
    puzzle_begin("@...", "");
    puzzle_play("RR<<");
    EXPECT_REFUSED("U", "illegal_choice", "wall");
    EXPECT_EQ(MATCH("redos_left"), 2);
    puzzle_play("R");
    EXPECT_REFUSED(">", "illegal_choice", "nothing to redo");
}

Test(puzzle_undo, restart_is_an_undo_of_every_turn_and_can_be_redone)
{
    puzzle_begin("@...", "");
    puzzle_play("RRR0");
    EXPECT_BOARD("@...");
    SAW(1, "restart rounds=3");
    EXPECT_EQ(MATCH("undos"), 3);
    puzzle_play(">>");
    EXPECT_BOARD("..@.");
}

Test(puzzle_undo, the_trail_tells_apart_two_ways_to_one_board_and_rewinds)
{
    puzzle_begin("@./..", "");
    puzzle_play("RD");
    int32_t trail = MATCH("trail");
    puzzle_play("0");
    EXPECT_EQ(MATCH("trail"), 0);
    puzzle_play("DR");
    cr_assert_neq(MATCH("trail"), trail);
    puzzle_play("<<RD");
    EXPECT_EQ(MATCH("trail"), trail);
}

/* Without the stage's checks, which would make this slow. */
static void repeat(char letter, int times)
{
    rp_choice choice = puzzle_choice(letter);
    while (times > 0 && !rp_match_choose(staged, 0, staged->tick, &choice).objection) times--;
    if (times > 0) cr_assert_fail("'%c' was refused with %d to go", letter, times);
}

Test(puzzle_undo, it_goes_back_to_the_first_move_from_the_last_round_allowed)
{
    puzzle_begin("@#p..", PIECES("guard: {period: 3}") LEGEND("p: {piece: guard, route: RR}"));
    uint64_t first = rp_match_hash(staged);
    repeat('.', RP_PUZZLE_ROUNDS_MAX - 1);
    puzzle_save_and_load();
    repeat('<', RP_PUZZLE_ROUNDS_MAX - 1);
    EXPECT_EQ(rp_match_hash(staged), first);

    repeat('>', RP_PUZZLE_ROUNDS_MAX - 1);
    puzzle_play(".");
    EXPECT_TEXT(puzzle_result()->ending, "limit");
    EXPECT_EQ(puzzle_result()->standings.items[0].outcome, RP_OUTCOME_DRAW);
}

Test(puzzle_undo, endless_undoing_ends_at_the_cap_on_actions)
{
    puzzle_begin("@", "");
    for (int i = 0; i < RP_PUZZLE_ACTIONS_MAX / 2; i++) {
        repeat('.', 1);
        repeat('<', 1);
    }
    EXPECT_TEXT(puzzle_result()->ending, "limit");
}
