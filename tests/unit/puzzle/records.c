#include "tests/support/packs.h"
#include "tests/unit/puzzle/stage.h"

PUZZLE_SUITE(difficulty);

Test(puzzle_difficulty, hard_has_its_own_health_damage_and_periods)
{
    const char *changes = PIECES("rat: {period: 3, hard: {health: 2, damage: 2, period: 1}}");
    puzzle_begin("@r", changes);
    puzzle_play("R");
    EXPECT_BOARD("@.");
    puzzle_begin_hard("@r", changes);
    puzzle_play("R");
    EXPECT_BOARD("@r");
    SAW(1, "hit attacker=2 damage=2");
    EXPECT_TEXT(puzzle_seen_word(RP_PUZZLE_MATCH_ID, "difficulty"), "hard");
}

Test(puzzle_difficulty, a_piece_may_be_there_on_one_alone)
{
    const char *legend = LEGEND("n: {piece: key, only: normal}, h: {piece: rat, only: hard}");
    puzzle_begin("@nh", legend);
    EXPECT_BOARD("@k.");
    puzzle_begin_hard("@nh", legend);
    EXPECT_BOARD("@.r");
}

PUZZLE_SUITE(record);

static const char *solution_of(const rp_feat *feat)
{
    return format_text("%.*s", (int)feat->solution.size, (const char *)feat->solution.data);
}

Test(puzzle_record, a_solution_is_the_moves_that_stand_and_the_count_of_undos)
{
    puzzle_begin_hard("!@.>", "");
    puzzle_play("R.<< lRR");
    const rp_feat *feat = &puzzle_result()->feat;
    EXPECT_TEXT(solution_of(feat), "lRR");
    EXPECT_EQ(feat->moves, 3);
    EXPECT_EQ(feat->undos, 2);
    EXPECT_TEXT(feat->difficulty, "hard");
}

Test(puzzle_record, in_co_op_it_has_a_letter_for_each_seat_in_each_round)
{
    puzzle_begin("@>.@", "");
    puzzle_play("RLL");
    EXPECT_TEXT(solution_of(&puzzle_result()->feat), "RL-L");
    EXPECT_EQ(puzzle_result()->feat.moves, 3);
}

Test(puzzle_record, there_is_none_for_a_level_given_up_or_solved_short_handed)
{
    puzzle_begin("@.>", "");
    puzzle_play("Rq");
    cr_assert_null(puzzle_result()->feat.version);
    puzzle_begin("@>@", "");
    puzzle_play("2q 1R");
    EXPECT_TEXT(puzzle_result()->ending, "solved");
    cr_assert_null(puzzle_result()->feat.version);
}

Test(puzzle_record, killing_undoing_and_killing_again_is_one_kill)
{
    puzzle_begin("r@>", PIECES("hunter: {health: 2, damage: 5}"));
    puzzle_play(".. << L<L<> R");
    rp_tally tally = puzzle_result()->standings.items[0].tally;
    EXPECT_EQ(tally.kills, 1);
    EXPECT_EQ(tally.damage_dealt, 1);
    EXPECT_EQ(tally.damage_taken, 0);
    EXPECT_EQ(tally.deaths, 0);
}

static const char *version_of(const char *drawing, const char *changes)
{
    puzzle_begin(drawing, changes);
    return format_text("%s", ((const rp_puzzle *)staged)->level->version);
}

Test(puzzle_record, a_levels_version_changes_with_whatever_changes_its_play)
{
    static const char *const others[][2] = {
        {"@r.>", ""},
        {"@.r>/#.", ""},
        {"@.r>", LEVEL("goal: both")},
        {"@.r>", LEGEND("r: {piece: rat, countdown: 2}")},
        {"@.r>", PIECES("rat: {period: 2}")},
        {"@.r>", PIECES("rat: {hard: {health: 2}}")},
        {"@.r>", PIECES("rat: {resistances: {cut: 100}}")},
    };
    const char *version = version_of("@.r>", "");
    for (size_t i = 0; i < RP_COUNT(others); i++)
        cr_assert_str_neq(version_of(others[i][0], others[i][1]), version, "case %zu", i);
}

Test(puzzle_record, names_symbols_and_the_rest_of_the_pack_leave_the_version_alone)
{
    const char *version = version_of("@.r>", "");
    EXPECT_TEXT(version_of("@.m>", PIECES("rat: {symbol: m, name: Mouse}")), version);
    EXPECT_TEXT(version_of("@.r>", LEVEL("name: Cellar, meta: {music: drums}")), version);
    EXPECT_TEXT(version_of("@.r>", PIECES("guard: null, boss: {health: 50}")), version);
}

PUZZLE_SUITE(view);

Test(puzzle_view, a_hunter_is_told_which_moves_are_legal_on_its_turn_alone)
{
    puzzle_begin(".#../!@../.s.@", "");
    EXPECT_EQ(puzzle_own(0, "hunter"), 2);
    EXPECT_EQ(puzzle_own(0, "steps"), 1 << RP_PUZZLE_RIGHT | 1 << RP_PUZZLE_DOWN);
    EXPECT_EQ(puzzle_own(0, "lights"), 1 << RP_PUZZLE_LEFT);
    EXPECT_EQ(puzzle_own(0, "can_undo"), false);
    EXPECT_EQ(puzzle_own(1, "steps") | puzzle_own(1, "can_wait"), 0);
    puzzle_play("R");
    EXPECT_EQ(puzzle_own(0, "can_wait"), false);
    EXPECT_EQ(puzzle_own(0, "can_undo"), true);
    EXPECT_EQ(SEAT(0, "moved"), true);
}

static bool mentions_seed(const char *changes)
{
    rp_pack *pack = compile_text(puzzle_pack_text("@>", changes));
    bool is_there = memmem(pack->public_part.data, pack->public_part.size, "seed", 4) != NULL;
    rp_pack_release(pack);
    return is_there;
}

Test(puzzle_view, a_levels_seed_stays_on_the_server)
{
    cr_assert_not(mentions_seed(LEVEL("seed: 77")));
    cr_assert(mentions_seed(LEVEL("name: seed")));
}
