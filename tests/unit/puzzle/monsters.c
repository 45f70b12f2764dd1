#include "tests/support/seeds.h"
#include "tests/unit/puzzle/stage.h"

#define ROUTE(steps) LEGEND("p: {piece: guard, route: " steps "}")

/* The directions that a piece has stepped in. */
static const char *walk_of(int32_t id)
{
    char *walk = (char *)format_text(
        "%s", field_of_each(staged, format_text("step piece=%d", id), "direction"));
    size_t length = 0;
    for (const char *c = walk; *c; c++)
        if (*c != ' ') walk[length++] = "URDL"[*c - '0'];
    walk[length] = '\0';
    return walk;
}

PUZZLE_SUITE(patroller);

Test(puzzle_patroller, walks_its_route_there_and_back)
{
    puzzle_begin("p..#@/#..##", ROUTE("RRD"));
    puzzle_play("........");
    EXPECT_TEXT(walk_of(1), "RRDULLRR");
}

Test(puzzle_patroller, goes_round_and_round_a_loop)
{
    puzzle_begin("p.#@/..##", ROUTE("RDLU"));
    puzzle_play("......");
    EXPECT_TEXT(walk_of(1), "RDLURD");
}

Test(puzzle_patroller, shows_where_it_will_step_next)
{
    puzzle_begin("p.#@", ROUTE("R"));
    EXPECT_TEXT(puzzle_seen_word(1, "heading"), "right");
    puzzle_play(".");
    EXPECT_TEXT(puzzle_seen_word(1, "heading"), "left");
    EXPECT_TEXT(puzzle_seen_word(2, "heading"), "none");
}

Test(puzzle_patroller, spends_a_turn_to_turn_round_at_an_obstacle)
{
    puzzle_begin("p..$.#@", ROUTE("RRRR"));
    puzzle_play("......");
    EXPECT_TEXT(walk_of(1), "RRLLR");
    SAW(1, "turn_round piece=1 tick=3");
}

Test(puzzle_patroller, turned_round_on_a_loop_it_goes_the_other_way_past_its_start)
{
    puzzle_begin("p.#@/.$##", ROUTE("RDLU"));
    puzzle_play("......");
    EXPECT_TEXT(walk_of(1), "RLDU");
    SAW(2, "turn_round");
}

Test(puzzle_patroller, waits_when_it_is_blocked_at_an_end_of_its_route)
{
    puzzle_begin(".@./p$./...", ROUTE("RR"));
    puzzle_play("..");
    SAW(0, "turn_round");
    puzzle_play("DL");
    EXPECT_TEXT(walk_of(2), "");
    EXPECT_BOARD(".../.@./.$.");
}

Test(puzzle_patroller, keeps_its_place_on_the_route_while_it_attacks)
{
    puzzle_begin("p@./#.#", ROUTE("RR"));
    puzzle_play(".D..");
    SAW(1, "hit attacker=1");
    EXPECT_TEXT(walk_of(1), "RRL");
}

PUZZLE_SUITE(rat);

Test(puzzle_rat, takes_the_shortest_path_round_walls)
{
    puzzle_begin("...../.###./.#r#./.#.#./@#...", "");
    puzzle_play("......");
    EXPECT_TEXT(walk_of(1), "DDRRUU");
}

Test(puzzle_rat, ties_go_up_right_down_left)
{
    static const char *const cases[][2] = {
        {"..@/.../r..", "U"}, {"@../.../..r", "U"}, {"r../.../..@", "R"},
        {"..r/.../@..", "D"}, {".r./.#./.@.", "R"}, {".../@#r/...", "U"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        puzzle_begin(cases[i][0], "");
        puzzle_play(".");
        EXPECT_TEXT(walk_of(strchr(cases[i][0], 'r') < strchr(cases[i][0], '@') ? 1 : 2),
                    cases[i][1]);
    }
}

Test(puzzle_rat, stays_where_no_path_leads_to_a_hunter_and_sets_off_when_one_opens)
{
    puzzle_begin("@kD..r", "");
    puzzle_play("R");
    EXPECT_BOARD(".@D..r");
    puzzle_play("R");
    EXPECT_BOARD("..@.r.");
}

Test(puzzle_rat, goes_for_the_nearest_hunter)
{
    puzzle_begin("@....r...@", "");
    puzzle_play("..");
    EXPECT_BOARD("@.....r..@");
}

Test(puzzle_rat, queues_behind_another_monster)
{
    puzzle_begin("r..s.@", "");
    puzzle_play("....");
    EXPECT_BOARD("..rs.@");
}

enum { MAZE_WIDTH = 47, MAZE_HEIGHT = 7, MAZE_STRIDE = MAZE_WIDTH + 1 };
enum { MAZE_CELLS = MAZE_STRIDE * MAZE_HEIGHT, FAR = 9999 };

static const int maze_steps[] = {-MAZE_STRIDE, 1, MAZE_STRIDE, -1};

static bool is_open(const char *maze, int cell)
{
    return cell >= 0 && cell < MAZE_CELLS - 1 && maze[cell] != '#' && maze[cell] != '/';
}

/* The plainest search that there is, to hold the flood of bits against. */
static char first_step_through(const char *maze, int rat, int hunter)
{
    int distances[MAZE_CELLS];
    int queue[MAZE_CELLS] = {hunter};
    for (int cell = 0; cell < MAZE_CELLS; cell++) distances[cell] = cell == hunter ? 0 : FAR;
    for (int next = 0, count = 1; next < count; next++) {
        for (size_t way = 0; way < RP_COUNT(maze_steps); way++) {
            int cell = queue[next] + maze_steps[way];
            if (!is_open(maze, cell) || distances[cell] != FAR) continue;
            distances[cell] = distances[queue[next]] + 1;
            queue[count++] = cell;
        }
    }
    for (size_t way = 0; way < RP_COUNT(maze_steps); way++) {
        int cell = rat + maze_steps[way];
        if (is_open(maze, cell) && cell != hunter && distances[cell] == distances[rat] - 1)
            return "URDL"[way];
    }
    return '\0';
}

static int put_anywhere(char *maze, char symbol, rp_random *random)
{
    int cell;
    do cell = rp_random_between(random, 0, MAZE_CELLS - 2);
    while (maze[cell] != '.');
    maze[cell] = symbol;
    return cell;
}

Test(puzzle_rat, agrees_with_a_plain_search_in_any_maze)
{
    int steps_taken = 0;
    FOR_SEEDS (150) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        char maze[MAZE_CELLS] = "";
        for (int cell = 0; cell < MAZE_CELLS - 1; cell++)
            maze[cell] =
                ".#/"[cell % MAZE_STRIDE == MAZE_WIDTH ? 2 : rp_random_chance(&random, 25)];
        int rat = put_anywhere(maze, 'r', &random);
        int hunter = put_anywhere(maze, '@', &random);
        puzzle_begin(maze, "");
        puzzle_play(".");
        char step = walk_of(rat < hunter ? 1 : 2)[0];
        HOLDS(step == first_step_through(maze, rat, hunter));
        steps_taken += step != '\0';
    }
    cr_assert(steps_taken > 0 || getenv("RIPOSTE_SEED"));
}

PUZZLE_SUITE(boss);

Test(puzzle_boss, is_one_piece_that_can_be_struck_on_any_of_its_cells)
{
    puzzle_begin("BB@/BB./...", PIECES("boss: {period: 99}"));
    puzzle_play("L DL DL U");
    EXPECT_TEXT(field_of_each(staged, "hit target=1", "health"), "3 2 1");
    puzzle_play("LU");
    EXPECT_BOARD(".../.../@..");
    SAW(1, "death piece=1");
}

Test(puzzle_boss, strikes_a_hunter_along_any_side_and_not_at_a_corner)
{
    puzzle_begin("@.../.BB./.BB./....", PIECES("hunter: {health: 99}"));
    puzzle_play("RRR DDD LLL UUU");
    EXPECT_TEXT(field_of_each(staged, "hit attacker=2", "tick"), "1 2 4 5 7 8 10 11");
}

Test(puzzle_boss, changes_phase_as_it_loses_health_and_may_then_act_sooner)
{
    puzzle_begin("BB@/BB.", PIECES("hunter: {health: 99}, "
                                   "boss: {period: 3, phases: [{}, {health: 50, haste: 2}]}"));
    puzzle_play("L");
    EXPECT_EQ(puzzle_seen(1, "phase"), 0);
    puzzle_play("L...");
    SAW(1, "phase piece=1 phase=1 tick=2");
    EXPECT_EQ(puzzle_seen(1, "phase"), 1);
    EXPECT_TEXT(field_of_each(staged, "hit attacker=1", "tick"), "3 4 5");
}

Test(puzzle_boss, one_blow_can_take_it_through_several_phases)
{
    puzzle_begin("BB@/BB.",
                 PIECES("hunter: {damage: 3}, boss: {phases: [{}, {health: 75}, {health: 25}]}"));
    puzzle_play("L");
    EXPECT_TEXT(field_of_each(staged, "phase", "phase"), "1 2");
}

Test(puzzle_boss, what_it_summons_ticks_last_and_not_before_the_next_turn)
{
    puzzle_begin("BB.....@/BB#..p..",
                 PIECES("boss: {phases: [{summons: rat}]}") LEGEND("p: {piece: guard, route: R}"));
    puzzle_play(".");
    EXPECT_BOARD("BBr....@/BB#...p.");
    SAW(1, "summon piece=5 x=2 y=0 type=rat summoner=1");
    puzzle_play(".");
    EXPECT_TEXT(field_of_each(staged, "step tick=2", "piece"), "3 5");
}

Test(puzzle_boss, summons_only_while_its_brood_is_short)
{
    puzzle_begin("..../.BB./.BB./..../####/@...",
                 PIECES("boss: {phases: [{summons: sloth, brood: 3}]}"));
    puzzle_play("......");
    EXPECT_TEXT(field_of_each(staged, "summon", "tick"), "1 2 3");
}

static const char *brood_with_seed(int seed)
{
    puzzle_begin("..../.BB./.BB./..../####/@...",
                 format_text(PIECES("boss: {phases: [{summons: crate, brood: 4}]}")
                                 LEVEL("seed: %d"),
                             seed));
    puzzle_play("....");
    return puzzle_picture();
}

Test(puzzle_boss, the_levels_seed_fixes_where_the_summoned_appear)
{
    EXPECT_TEXT(brood_with_seed(1), brood_with_seed(1));
    cr_assert_str_neq(brood_with_seed(1), brood_with_seed(2));
}

Test(puzzle_boss, summoned_dynamite_comes_lit)
{
    puzzle_begin("BB.#@/BB###", PIECES("boss: {phases: [{summons: dynamite}]}"));
    puzzle_play("....");
    SAW(1, "blast tick=4");
    SAW(1, "hit target=1 damage=2");
}

Test(puzzle_boss, chases_only_where_its_whole_body_fits)
{
    puzzle_begin("BB....@/BB..#..", PIECES("boss: {phases: [{chases: true}]}"));
    puzzle_play("....");
    EXPECT_BOARD("..BB..@/..BB#..");
}

Test(puzzle_boss, stops_summoning_when_the_match_has_had_all_the_pieces_that_it_may)
{
    puzzle_begin("BB..@/BB###", PIECES("boss: {phases: [{summons: dynamite}]}, "
                                       "dynamite: {period: 1, radius: 0}"));
    puzzle_play(repeat_text(".", 2 * RP_PUZZLE_PIECES_MAX + 10));
    SAW(RP_PUZZLE_PIECES_MAX - 3, "summon");
    puzzle_play("0");
    EXPECT_BOARD("BB..@/BB###");
}
