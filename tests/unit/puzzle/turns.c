#include "tests/unit/puzzle/stage.h"

PUZZLE_SUITE(turn);

Test(puzzle_turn, a_hunter_steps_in_any_of_four_directions)
{
    puzzle_begin(".../.@./...", "");
    puzzle_play("U");
    EXPECT_BOARD(".@./.../...");
    puzzle_play("RD");
    EXPECT_BOARD(".../..@/...");
    puzzle_play("L");
    EXPECT_BOARD(".../.@./...");
    SAW(1, "step piece=1 x=2 y=0 direction=right");
    EXPECT_EQ(MATCH("moves"), 4);
}

Test(puzzle_turn, the_world_waits_for_the_move_and_then_ticks_once)
{
    puzzle_begin("@....r", "");
    EXPECT_EQ(staged->deadline.ticks, RP_NO_DEADLINE);
    puzzle_play(".");
    EXPECT_BOARD("@...r.");
    EXPECT_TEXT(puzzle_news(), "wait tick step");
    puzzle_play("R");
    EXPECT_BOARD(".@.r..");
    EXPECT_TEXT(puzzle_news(), "step tick step");
}

Test(puzzle_turn, stepping_into_a_monster_attacks_it_from_where_one_stands)
{
    puzzle_begin("@s.", PIECES("sloth: {health: 2}"));
    puzzle_play("R");
    EXPECT_BOARD("@s.");
    SAW(1, "hit attacker=1 target=2 x=1 y=0 damage=1 damage_type=cut health=1");
    puzzle_play("R");
    EXPECT_BOARD("@..");
    SAW(1, "death piece=2 x=1 y=0 killer=1 seat=0");
}

Test(puzzle_turn, a_blow_follows_the_damage_rule_of_every_mode)
{
    static const struct {
        int amount, resistance, penetration, dealt;
    } rows[] = {{40, 50, 0, 20},   {40, 50, 20, 28}, {40, 10, 30, 40},
                {40, -25, 30, 50}, {40, 100, 30, 0}, {5, 50, 0, 3}};
    for (size_t i = 0; i < RP_COUNT(rows); i++) {
        puzzle_begin("@s", format_text(PIECES("hunter: {damage: %d, penetration: %d}, "
                                              "sloth: {health: 99, resistances: {cut: %d}}"),
                                       rows[i].amount, rows[i].penetration, rows[i].resistance));
        puzzle_play("R");
        SAW(1, "hit damage=%d health=%d", rows[i].dealt, 99 - rows[i].dealt);
    }
}

Test(puzzle_turn, a_monster_that_would_step_into_a_hunter_attacks_and_stays_put)
{
    puzzle_begin("r@p", LEGEND("p: {piece: guard, route: LL}"));
    puzzle_play(".");
    EXPECT_BOARD("r@p");
    EXPECT_TEXT(field_of_each(staged, "hit target=2", "attacker"), "1 3");
    EXPECT_EQ(puzzle_seen(2, "health"), 1);
}

Test(puzzle_turn, pieces_tick_in_reading_order_of_where_they_started)
{
    puzzle_begin("....a/b..../..@..",
                 LEGEND("a: {piece: guard, route: DD}, b: {piece: guard, route: UR}"));
    puzzle_play("..");
    EXPECT_BOARD(".p.../...../..@.p");
    EXPECT_TEXT(field_of_each(staged, "step", "piece"), "1 2 1 2");
}

Test(puzzle_turn, an_illegal_move_is_refused_with_its_cause_and_costs_no_turn)
{
    puzzle_begin(".#../%@D./.$../.#.r", "");
    EXPECT_REFUSED("U", "illegal_choice", "a wall is in the way");
    EXPECT_REFUSED("L", "illegal_choice", "only a blast breaks it");
    EXPECT_REFUSED("R", "illegal_choice", "locked");
    EXPECT_REFUSED("D", "illegal_choice", "no room to push");
    EXPECT_REFUSED("u", "illegal_choice", "no dynamite there");
    EXPECT_REFUSED("!", "illegal_choice", "no unlit dynamite beside you");
    EXPECT_REFUSED("M", "illegal_choice", "needs a direction");
    EXPECT_REFUSED("y", "illegal_choice", "no vote");
    EXPECT_EQ(staged->tick, 0);
}

Test(puzzle_turn, the_edge_of_a_drawing_is_a_wall)
{
    puzzle_begin("@", "");
    for (const char *way = "URDL"; *way; way++)
        EXPECT_REFUSED(format_text("%c", *way), "illegal_choice", "a wall is in the way");
}

Test(puzzle_turn, a_late_repeated_or_early_choice_does_nothing)
{
    puzzle_begin("@...", "");
    puzzle_play("R");
    puzzle_expect_refused(EXPECTATION("R"), 0, "stale_choice", "sequence number");
    puzzle_expect_refused(EXPECTATION("<"), 0, "stale_choice", "sequence number");
    puzzle_expect_refused(EXPECTATION("R"), 2, "stale_choice", "sequence number");
}

Test(puzzle_turn, the_sequence_number_never_goes_back_and_is_outside_the_hash)
{
    puzzle_begin("@...", "");
    uint64_t first = rp_match_hash(staged);
    puzzle_play("R < > 0");
    EXPECT_EQ(staged->tick, 4);
    EXPECT_EQ(rp_match_hash(staged), first);
    puzzle_expect_refused(EXPECTATION("R"), 0, "stale_choice", "sequence number");
}

Test(puzzle_turn, death_waits_for_undo_restart_or_giving_up)
{
    puzzle_begin("@r", "");
    puzzle_play("...");
    EXPECT_BOARD("xr");
    EXPECT_EQ(staged->stage, RP_STAGE_PLAYING);
    EXPECT_EQ(MATCH("fallen"), true);
    EXPECT_REFUSED(".", "illegal_choice", "undo, restart or give up");

    puzzle_play("<");
    EXPECT_EQ(puzzle_seen(1, "health"), 1);
    puzzle_play(". 0");
    EXPECT_EQ(puzzle_seen(1, "health"), 3);
    puzzle_play("... q");
    EXPECT_TEXT(puzzle_result()->ending, "gave_up");
    EXPECT_EQ(puzzle_result()->standings.items[0].outcome, RP_OUTCOME_LOSS);
    EXPECT_EQ(puzzle_result()->standings.items[0].tally.deaths, 1);
}

Test(puzzle_turn, a_hunter_dies_once_however_many_monsters_are_upon_it)
{
    puzzle_begin("r@r", PIECES("hunter: {health: 1}"));
    puzzle_play(".");
    SAW(1, "hit");
    SAW(1, "death piece=2 killer=1");
}

PUZZLE_SUITE(countdown);

Test(puzzle_countdown, each_tick_lowers_it_and_at_zero_the_piece_acts_and_it_starts_again)
{
    puzzle_begin("@.....r", PIECES("rat: {period: 3}"));
    const char *labels = "";
    for (int turn = 0; turn < 7; turn++) {
        labels = format_text("%s%d", labels, puzzle_seen(2, "countdown"));
        puzzle_play(".");
    }
    EXPECT_TEXT(labels, "3213213");
    EXPECT_TEXT(field_of_each(staged, "step", "tick"), "3 6");
}

Test(puzzle_countdown, each_piece_has_its_own_and_a_level_may_set_the_first)
{
    puzzle_begin("r..@..q$", PIECES("rat: {period: 3}") LEGEND("q: {piece: rat, countdown: 1}"));
    puzzle_play(".");
    EXPECT_BOARD("r..@.r.$");
    EXPECT_EQ(puzzle_seen(1, "countdown"), 2);
    EXPECT_EQ(puzzle_seen(3, "countdown"), 3);
    EXPECT_EQ(puzzle_seen(4, "countdown"), 0);
}

PUZZLE_SUITE(goal);

Test(puzzle_goal, reaching_the_exit_solves_a_level_before_the_world_can_tick)
{
    puzzle_begin("r@>", "");
    puzzle_play("R");
    EXPECT_TEXT(puzzle_news(), "step escape end");
    SAW(1, "end ending=solved moves=1 undos=0");
    EXPECT_EQ(puzzle_result()->standings.items[0].outcome, RP_OUTCOME_WIN);
    EXPECT_REFUSED("<", "out_of_turn", "not being played");
}

Test(puzzle_goal, the_last_monsters_death_solves_a_hunt)
{
    puzzle_begin("s@s", LEVEL("goal: monsters"));
    puzzle_play("L");
    EXPECT_EQ(staged->stage, RP_STAGE_PLAYING);
    puzzle_play("R");
    EXPECT_TEXT(puzzle_result()->ending, "solved");
}

Test(puzzle_goal, with_both_the_exit_is_shut_while_a_monster_lives)
{
    puzzle_begin(">@s", LEVEL("goal: both"));
    puzzle_play("LR");
    EXPECT_TEXT(puzzle_seen_word(1, "status"), "plain");
    puzzle_play("R");
    SAW(1, "open piece=1");
    EXPECT_EQ(staged->stage, RP_STAGE_PLAYING);
    puzzle_play("L");
    EXPECT_TEXT(puzzle_result()->ending, "solved");
}

Test(puzzle_goal, every_switch_must_be_down_at_once)
{
    puzzle_begin("o$@$o", LEVEL("goal: switches"));
    puzzle_play("LR");
    EXPECT_EQ(staged->stage, RP_STAGE_PLAYING);
    puzzle_play("R");
    EXPECT_TEXT(puzzle_result()->ending, "solved");
}

Test(puzzle_goal, dying_with_the_last_monster_solves_nothing)
{
    puzzle_begin("@!s", PIECES("dynamite: {damage: 9}") LEVEL("goal: monsters"));
    puzzle_play("r..");
    EXPECT_BOARD("x..");
    EXPECT_EQ(staged->stage, RP_STAGE_PLAYING);
}
