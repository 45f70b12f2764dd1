#include "server/content/folder.h"
#include "server/game/puzzle/moves.h"
#include "server/game/puzzle/turns.h"
#include "tests/support/packs.h"
#include "tests/support/seeds.h"
#include "tests/unit/puzzle/stage.h"

static rp_solution solution;

static void tear_down(void)
{
    RP_LIST_FREE(&solution.choices);
    puzzle_end();
}

static const char *solve_within(rp_search_limits limits)
{
    RP_LIST_FREE(&solution.choices);
    rp_puzzle_mode.solve(staged->rules, &staged->setup, &limits, &solution);
    return rp_search_status_name(solution.status);
}

static const char *solve(void)
{
    return solve_within((rp_search_limits){RP_SEARCH_POSITIONS});
}

/* Returns its moves, having seen them win. */
static const char *play_solution(void)
{
    EXPECT_TEXT(solve(), "solved");
    RP_EACH (const rp_seat_choice, next, &solution.choices)
        if (rp_match_choose(staged, next->seat, staged->tick, &next->choice).objection ||
            MATCH("trail") != next->trail)
            cr_assert_fail("move %td does not go as the solver says",
                           next - solution.choices.items);
    const rp_feat *feat = &puzzle_result()->feat;
    EXPECT_EQ(feat->moves, solution.choices.count);
    return format_text("%.*s", (int)feat->solution.size, (const char *)feat->solution.data);
}

SUITE(puzzle_solver, .fini = tear_down);

Test(puzzle_solver, finds_the_shortest_way)
{
    puzzle_begin("@#>./.#../....", "");
    EXPECT_TEXT(play_solution(), "DDRRUU");
    puzzle_begin("k@.D>", "");
    EXPECT_TEXT(play_solution(), "LRRRR");
}

Test(puzzle_solver, keeps_the_hunter_alive_and_waits_where_there_is_time_to_kill)
{
    puzzle_begin("...@!%>", PIECES("dynamite: {damage: 9, period: 4, pushable: false}"));
    EXPECT_TEXT(play_solution(), "r..LRRRR");
}

Test(puzzle_solver, solves_each_difficulty_for_itself)
{
    const char *changes = PIECES("sloth: {hard: {health: 3}}");
    puzzle_begin("@s>", changes);
    EXPECT_TEXT(play_solution(), "RRR");
    puzzle_begin_hard("@s>", changes);
    EXPECT_TEXT(play_solution(), "RRRRR");
}

Test(puzzle_solver, makes_hunters_help_each_other)
{
    puzzle_begin("@o>#@G>", PIECES("plate: {pressed_by: anything}"));
    EXPECT_TEXT(play_solution(), "RRRR");
}

Test(puzzle_solver, proves_a_level_unsolvable_by_trying_every_position)
{
    puzzle_begin("@..D>", "");
    EXPECT_TEXT(solve(), "unsolvable");
    EXPECT_EQ(solution.positions, 3);
    EXPECT_EQ(solution.choices.count, 0);
    puzzle_begin("@!%>", PIECES("dynamite: {damage: 9}"));
    EXPECT_TEXT(solve(), "unsolvable");
}

Test(puzzle_solver, says_that_it_gave_up_at_its_bound_or_when_cancelled)
{
    puzzle_begin("@......./.$.$.$../......../.......>", "");
    EXPECT_TEXT(solve_within((rp_search_limits){50}), "gave_up");
    cr_assert_leq(solution.positions, 50);
    atomic_bool is_cancelled = true;
    EXPECT_TEXT(solve_within((rp_search_limits){RP_SEARCH_POSITIONS, &is_cancelled}), "gave_up");
    EXPECT_TEXT(solve(), "solved");
}

/* Tries every series of moves, with no memory of positions. */
static bool can_win_within(rp_puzzle *puzzle, size_t moves)
{
    if (puzzle->world.is_solved || puzzle->world.has_fallen || moves == 0)
        return puzzle->world.is_solved;
    bool wins = false;
    for (rp_puzzle_move move = 0; move < RP_PUZZLE_MOVES && !wins; move++) {
        if (rp_puzzle_move_objection(puzzle, puzzle->hunters[0], move)) continue;
        rp_puzzle_play(puzzle, 0, move);
        staged->events->count = 0;
        wins = can_win_within(puzzle, moves - 1);
        rp_puzzle_undo(puzzle);
    }
    return wins;
}

Test(puzzle_solver, no_series_of_moves_beats_its_par)
{
    enum { DEPTH_MAX = 7 };
    static const char filling[] = "......#$$rs!%kD";
    FOR_SEEDS (60) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        char drawing[] = "@***/****/***>";
        for (char *cell; (cell = strchr(drawing, '*'));)
            *cell = filling[rp_random_between(&random, 0, sizeof filling - 2)];
        puzzle_begin(drawing, PIECES("sloth: {period: 2}"));
        bool is_solved = strcmp(solve(), "solved") == 0;
        size_t too_few = is_solved ? RP_MIN(solution.choices.count - 1, DEPTH_MAX) : DEPTH_MAX;
        HOLDS(!can_win_within((rp_puzzle *)staged, too_few));
        if (is_solved) play_solution();
    }
}

SUITE(puzzle_starter, .fini = tear_down);

static rp_pack *starter(void)
{
    rp_faults faults = {0};
    rp_error error;
    return rp_pack_load(NULL, &faults, &error);
}

static void begin_starter(rp_pack *pack, const char *rules, const rp_picks *setup)
{
    puzzle_open(rp_pack_hold(pack), rules, setup);
    for (int seat = 0; seat < staged->seat_count; seat++)
        rp_match_seat(staged, seat, seat + 1, NULL);
}

static const char *level_id(void)
{
    return puzzle_seen_word(RP_PUZZLE_MATCH_ID, "level");
}

Test(puzzle_starter, twelve_levels_teach_each_kind_in_turn_and_end_with_a_boss)
{
    /* What the shortest solution does on both difficulties. */
    static const char *const lessons[][2] = {
        {"first_steps", "escape"},   {"night_watch", "wait"},
        {"vermin", "death"},         {"lock_and_key", "unlock"},
        {"heavy_lifting", "push"},   {"under_pressure", "open"},
        {"storeroom", "press"},      {"short_fuse", "crumble"},
        {"chain_reaction", "blast"}, {"iron_shells", "hit damage_type=fire health=0"},
        {"the_vault", "unlock"},     {"rat_king", "summon"},
    };
    rp_pack *pack = starter();
    EXPECT_EQ(rp_catalog_section(&pack->catalog, "levels")->entries.count, RP_COUNT(lessons));
    for (int32_t level = 0; level < (int32_t)RP_COUNT(lessons); level++) {
        const char *solutions[RP_PUZZLE_DIFFICULTIES];
        for (int32_t difficulty = 0; difficulty < RP_PUZZLE_DIFFICULTIES; difficulty++) {
            rp_picks setup = rp_no_picks;
            setup.fields[RP_PUZZLE_SETUP_LEVEL] = level;
            setup.fields[RP_PUZZLE_SETUP_DIFFICULTY] = difficulty;
            begin_starter(pack, "puzzle", &setup);
            EXPECT_TEXT(level_id(), lessons[level][0]);
            solutions[difficulty] = play_solution();
            cr_assert_gt(count_events(staged, lessons[level][1]), 0, "in %s", level_id());
        }
        cr_assert_str_neq(solutions[0], solutions[1], "hard is like normal in %s", level_id());
    }
    rp_pack_release(pack);
}

Test(puzzle_starter, every_co_op_set_up_can_be_solved)
{
    rp_pack *pack = starter();
    rp_setups setups = {0};
    rp_puzzle_mode.list_setups(rp_pack_rules(pack, rp_bytes_of_text("puzzle_coop")), &setups);
    cr_assert_gt(setups.count, 0);
    RP_EACH (const rp_picks, setup, &setups) {
        begin_starter(pack, "puzzle_coop", setup);
        play_solution();
    }
    free(setups.items);
    rp_pack_release(pack);
}

SUITE(puzzle_setup, .fini = tear_down);

static const char *objection_to(int32_t level, int32_t hunters)
{
    rp_picks setup = rp_no_picks;
    setup.fields[RP_PUZZLE_SETUP_LEVEL] = level;
    setup.fields[RP_PUZZLE_SETUP_HUNTERS] = hunters;
    const char *objection = rp_puzzle_mode.check_setup(staged->rules, &setup).objection;
    return objection ? objection : "none";
}

#define MORE_LEVELS                                                                                \
    "levels: {pair: {goal: exit, min_hunters: 2, drawing: '@@>'}, other: {goal: exit, "            \
    "drawing: '@>'}}\n"

Test(puzzle_setup, the_level_and_the_number_of_hunters_must_suit_each_other_and_the_rules)
{
    puzzle_begin("@>", MORE_LEVELS RULES("max_players: 3, levels: [test, pair]"));
    EXPECT_TEXT(objection_to(1, RP_UNPICKED), "none");
    EXPECT_CONTAINS(objection_to(2, 1), "not in this rule set");
    EXPECT_CONTAINS(objection_to(1, 1), "that level is not for that number");
    EXPECT_CONTAINS(objection_to(0, 4), "this rule set is not for that number");
    EXPECT_CONTAINS(objection_to(RP_UNPICKED, 3), "no level is for that number");
}

Test(puzzle_setup, a_level_left_open_is_drawn_from_those_that_fit)
{
    puzzle_begin("@>", MORE_LEVELS);
    unsigned drawn = 0;
    for (uint64_t number = 0; number < 20; number++) {
        rp_seed seed = rp_seed_from_number(number);
        rp_match *match = rp_match_new(staged->rules, NULL, &seed, staged->events);
        drawn |= 1U << match->setup.fields[RP_PUZZLE_SETUP_LEVEL];
        rp_match_free(match);
    }
    EXPECT_EQ(drawn, 1 << 0 | 1 << 2);
}
