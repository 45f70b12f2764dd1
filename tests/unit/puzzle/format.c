/* Levels as people draw them, and what they are told of their mistakes. */
#include "tests/support/packs.h"
#include "tests/unit/puzzle/stage.h"

/* The level's keys begin on line 9, and are indented by four. */
static const char *pack_with(const char *level)
{
    return format_text("pack: {format: 1, id: drawn}\n"
                       "rules: {test: {mode: puzzle}}\n"
                       "pieces:\n"
                       "  hunter: {behaviour: hunter, symbol: '@'}\n"
                       "  crate: {behaviour: block, symbol: $}\n"
                       "  stairs: {behaviour: exit, symbol: '>'}\n"
                       "levels:\n"
                       "  test:\n"
                       "%s",
                       level);
}

static const char *board_of(const char *text)
{
    puzzle_open(compile_text(text), "test", NULL);
    return puzzle_picture();
}

static const char *with_endings(const char *text, const char *ending)
{
    const char *joined = "";
    for (char *rest = (char *)format_text("%s", text); rest && *rest;)
        joined = format_text("%s%s%s", joined, strsep(&rest, "\n"), ending);
    return joined;
}

#define DRAWN(rows) pack_with("    goal: exit\n    drawing: |\n" rows)
#define RAGGED                                                                                     \
    DRAWN("        ####\n"                                                                         \
          "      ###@ ##\n"                                                                        \
          "      #> $#\n"                                                                          \
          "      ####\n")

PUZZLE_SUITE(drawing);

Test(puzzle_drawing, lines_may_be_ragged_and_the_first_may_be_the_most_indented)
{
    EXPECT_TEXT(board_of(DRAWN("        ###\n      ###@#\n      #>..##\n      ###\n")),
                "  ### /###@# /#>..##/###   ");
}

Test(puzzle_drawing, spaces_are_floor_where_they_are_enclosed_and_void_where_they_reach_the_edge)
{
    EXPECT_TEXT(board_of(DRAWN("      ## ###\n      #@ # #\n      #>####\n")),
                "## ###/#@ #.#/#>####");
}

Test(puzzle_drawing, line_endings_trailing_spaces_and_a_byte_order_mark_change_nothing)
{
    const char *board = board_of(RAGGED);
    const char *version = format_text("%s", ((const rp_puzzle *)staged)->level->version);
    static const char *const endings[] = {"\r\n", "\r", "   \n", " \t \r\n", "\u00a0\n"};
    for (size_t i = 0; i < RP_COUNT(endings); i++) {
        EXPECT_TEXT(board_of(format_text("\ufeff%s", with_endings(RAGGED, endings[i]))), board);
        EXPECT_TEXT(((const rp_puzzle *)staged)->level->version, version);
    }
}

Test(puzzle_drawing, blank_lines_around_it_do_not_count)
{
    EXPECT_TEXT(board_of(DRAWN("\n      \n      @.>\n\n         \n")), "@.>");
}

Test(puzzle_drawing, a_symbol_is_one_character_as_a_reader_sees_it_in_any_script)
{
    /* The legend's accent is composed and the drawing's is not; only one heart has its selector. */
    const char *level = "    goal: exit\n"
                        "    legend: {勇: hunter, 壁: wall, ж: floor, \u00e9: crate, ❤: crate,\n"
                        "             👨‍👩‍👧: crate, ש: stairs}\n"
                        "    drawing: |\n"
                        "      壁壁壁壁壁壁壁壁\n"
                        "      勇жe\u0301\u3000❤\ufe0f👨‍👩‍👧ש壁\n"
                        "      壁壁壁壁壁壁壁壁\n";
    EXPECT_TEXT(board_of(pack_with(level)), "########/@.$.$$>#/########");
}

Test(puzzle_drawing, hunters_take_their_places_in_reading_order_and_spare_places_are_floor)
{
    EXPECT_TEXT(board_of(DRAWN("      .@@\n      @.>\n")), ".@./..>");
}

Test(puzzle_drawing, a_fault_points_at_its_cell)
{
    EXPECT_TEXT(faults_of(DRAWN("       ###\n      #@ж>\n")),
                "pack.yaml:12:9: 'ж' is not in the level's 'legend', and no piece has that "
                "'symbol'\n");
    EXPECT_CONTAINS(faults_of(with_endings(DRAWN("      @\t>\n"), "\r\n")),
                    "pack.yaml:11:8: a tab is no number of cells");
}

Test(puzzle_drawing, one_that_yaml_would_join_into_a_line_is_refused)
{
    EXPECT_CONTAINS(faults_of(pack_with("    goal: exit\n    drawing: >\n      @.\n      .>\n")),
                    "write 'drawing: |'");
    EXPECT_CONTAINS(faults_of(pack_with("    goal: exit\n    drawing:\n      .@\n      .>\n")),
                    "write 'drawing: |'");
    EXPECT_CONTAINS(faults_of(pack_with("    goal: exit\n    drawing:\n      #@>#\n")),
                    "for a comment; write 'drawing: |'");
}

Test(puzzle_drawing, a_row_that_yaml_would_drop_or_shift_is_refused)
{
    EXPECT_CONTAINS(faults_of(DRAWN("      #@>#\n    #..#\n      ####\n")),
                    "pack.yaml:12:5: YAML takes this row for a comment");
    EXPECT_CONTAINS(faults_of(DRAWN("      #@>#\n#  #\n")), "pack.yaml:12:1: YAML takes this row");
    EXPECT_CONTAINS(faults_of(DRAWN("      #@>#\n\t####\n")),
                    "pack.yaml:12:1: a tab cannot indent");
    EXPECT_CONTAINS(faults_of(DRAWN("      #@>#\n      \t###\n")),
                    "pack.yaml:12:7: a tab cannot indent");
}

Test(puzzle_drawing, a_comment_may_follow_it)
{
    EXPECT_TEXT(board_of(DRAWN("      @>\n    # too easy\n")), "@>");
    EXPECT_TEXT(board_of(DRAWN("      @>\n    #seed: 3\n")), "@>");
    EXPECT_TEXT(board_of(DRAWN("      @>\n\t\n########\n")), "@>");
}

Test(puzzle_drawing, a_symbol_that_needed_quotes_is_blamed_and_its_cells_are_not)
{
    for (const char *symbol = "!>#~@%*&"; *symbol; symbol++) {
        const char *report = faults_of(format_text("pieces:\n  box:\n    behaviour: block\n"
                                                   "    symbol: %c\n"
                                                   "levels: {a: {goal: exit, drawing: zz}}\n"
                                                   "pack: {format: 1, id: p}\n"
                                                   "rules: {r: {mode: puzzle}}\n",
                                                   *symbol));
        EXPECT_CONTAINS(report, "pack.yaml:4:");
        EXPECT_CONTAINS(report, *symbol == '~' ? "is empty" : "in quotes");
        cr_expect_str_eq(strchr(report, '\n'), "\n", "more than one fault:\n%s", report);
    }
}

static const char *faults_in(const char *drawing, const char *changes)
{
    return faults_of(puzzle_pack_text(drawing, changes));
}

PUZZLE_SUITE(fault);

Test(puzzle_fault, a_level_may_be_as_large_as_its_limits_and_no_larger)
{
    const char *row = repeat_text(".", RP_PUZZLE_SIDE_MAX - 2);
    const char *column = repeat_text("/.", RP_PUZZLE_SIDE_MAX - 1);
    EXPECT_TEXT(faults_in(format_text("@>%s%s", row, column), ""), "");
    EXPECT_CONTAINS(faults_in(format_text("@>.%s", row), ""), "at most 48 cells");
    EXPECT_CONTAINS(faults_in(format_text("@>/.%s", column), ""), "at most 48 cells");

    const char *crates = repeat_text(format_text("/%s", repeat_text("$", 30)), 17);
    EXPECT_TEXT(faults_in(format_text("@>%s", crates), ""), "");
    EXPECT_CONTAINS(faults_in(format_text("@>$%s", crates), ""), "at most 512 pieces");
}

Test(puzzle_fault, each_mistake_is_named_once)
{
    static const char *const cases[][3] = {
        {"..>", "", "the drawing has no hunter"},
        {"@@@@@>", "", "at most 4 hunters"},
        {"@>", LEVEL("min_hunters: 2"), "more than the 1 in the drawing"},
        {"@..", LEVEL("goal: exit"), "this goal needs an exit"},
        {"@h", LEVEL("goal: monsters, legend: {h: {piece: rat, only: hard}}"),
         "needs a monster, and on normal"},
        {"@z", LEVEL("goal: switches, legend: {z: [plate, crate]}"), "not pressed already"},
        {"@r>", LEVEL("goal: monsters"), "an exit needs 'goal: exit' or 'goal: both'"},
        {"@BB>/.B.", "", "covers 2 by 2 cells"},
        {"@p>", "", "'guard' needs a route"},
        {"@p.#>", LEGEND("p: {piece: guard, route: RR}"), "step 2 of the route"},
        {"@p.>", LEGEND("p: {piece: guard, route: east}"), "the letters U, R, D and L"},
        {"@r>", LEGEND("r: {piece: rat, route: R}"), "not a patroller"},
        {"@$>", LEGEND("$: {piece: crate, countdown: 2}"), "never acts"},
        {"@z>", LEGEND("z: [rat, crate]"), "cannot start on the same cell"},
        {"@z>", LEGEND("z: crates"), "did you mean 'crate'?"},
        {"@>", LEGEND("zz: crate"), "a symbol is one character"},
        {"@G>", "", "there is no 'plate' to work this door"},
        {"@D>", PIECES("door: {opened_by: rat}"), "neither a key nor a switch"},
        {"@BB>/.BB", PIECES("boss: {phases: [{summons: guard}]}"),
         "not a rat, a block or dynamite"},
        {"@>", PIECES("boss: {phases: [{}, {health: 100}]}"), "a lower 'health'"},
        {"@>", PIECES("crate: {health: 3}"), "'block' has no use for 'health'"},
        {"@>", PIECES("rat: {damage_type: null}"), "needs a 'damage_type'"},
        {"@>", PIECES("rat: {period: 0}"), "'period' must be"},
        {"@>", PIECES("key: {symbol: r}"), "already the symbol of 'rat'"},
        {"@>", RULES("max_players: 5"), "at most 4 players"},
        {"@>", RULES("min_players: 2"), "no level for 2 hunters"},
        {"..>", RULES("levels: [test]"), "the drawing has no hunter"},
        {"@>", RULES("levels: [test, test]"), "listed twice"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        const char *report = faults_in(cases[i][0], cases[i][1]);
        EXPECT_CONTAINS(report, cases[i][2]);
        cr_expect_str_eq(strchr(report, '\n'), "\n", "more than one fault:\n%s", report);
    }
}
