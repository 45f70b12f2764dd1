#include "tests/support/packs.h"
#include "tests/unit/puzzle/stage.h"
#include "tests/unit/triggers/goods.h"

PUZZLE_SUITE(triggers);

#define PARTS                                                                                      \
    WORDS_FOR_TRIGGERS PIECES("mark: {behaviour: marker, symbol: m},"                              \
                              "chute: {behaviour: marker, symbol: v},"                             \
                              "hatch: {behaviour: door, symbol: H}")
#define TRIGGERS(triggers) PARTS LEVEL("triggers: [" triggers "]")
#define GOODS                                                                                      \
    "goods: {gem: {kind: currency}, star: {kind: unlock}}\n"                                       \
    "drop_tables: {lucky: {one_of: [{gives: {gem: 1}}, {gives: {gem: 100}}], rolls: 8}}\n"

Test(puzzle_triggers, a_pit_swallows_blocks_and_undo_brings_them_back)
{
    puzzle_begin("@$m.", TRIGGERS("{when: enter, zone: mark, of: crate, do: [{damage: 1}]},"
                                  "{when: death, of: crate, do: [{add: {n: 1}}]}"));
    uint64_t before = rp_match_hash(staged);
    puzzle_play("R");
    EXPECT_BOARD(".@m.");
    EXPECT_TEXT(variables_of(staged), "n=1");
    puzzle_save_and_load();
    puzzle_play("<");
    EXPECT_BOARD("@$m.");
    EXPECT_EQ(rp_match_hash(staged), before);
    puzzle_play(">");
    EXPECT_TEXT(variables_of(staged), "n=1");
}

Test(puzzle_triggers, a_button_opens_a_hatch_for_as_long_as_a_timer_runs)
{
    puzzle_begin("@m.H.",
                 TRIGGERS("{when: enter, zone: mark, do: [{open: hatch}, {set: {hidden: 1}}]},"
                          "{when: timer, turns: 3, if: {hidden: 1},"
                          " do: [{close: hatch}, {set: {hidden: 0}}]}"));
    puzzle_play("RR");
    EXPECT_BOARD(".m@_.");
    puzzle_play(".");
    EXPECT_REFUSED("R", "illegal_choice", "that door is shut");
    puzzle_play("< R..");
    EXPECT_BOARD(".m.@.");
    puzzle_play("R");
    EXPECT_BOARD(".m.H@");
}

Test(puzzle_triggers, switches_keys_and_the_last_monster_are_occasions)
{
    puzzle_begin("sk@$o.", TRIGGERS("{when: press, switch: plate, do: [{add: {n: 1}}]},"
                                    "{when: release, do: [{add: {n: 10}}]},"
                                    "{when: pickup, pickup: key, do: [{add: {n: 100}}]},"
                                    "{when: cleared, do: [{add: {n: 1000}}]}"));
    static const char *const steps[][2] = {
        {"R", "n=1"}, {"R", "n=11"}, {"LLL", "n=111"}, {"L", "n=1111"}, {"0", "n=0"}};
    for (size_t i = 0; i < RP_COUNT(steps); i++) {
        puzzle_play(steps[i][0]);
        EXPECT_TEXT(variables_of(staged), steps[i][1]);
    }
}

Test(puzzle_triggers, pieces_are_spawned_on_the_free_cells_of_a_zone)
{
    puzzle_begin("@m/vv/v.",
                 TRIGGERS("{when: enter, zone: mark, do: [{spawn: crate, count: 2, at: chute}]}"));
    puzzle_play("R");
    EXPECT_BOARD(".@/$$/v.");
    puzzle_play("LR");
    EXPECT_BOARD(".@/$$/$.");
    puzzle_play("<<<");
    EXPECT_BOARD("@m/vv/v.");
}

Test(puzzle_triggers, a_lost_level_waits_for_an_undo_and_a_won_one_ends)
{
    puzzle_begin("v@m", PARTS LEVEL("goal: trigger, triggers: ["
                                    "{when: enter, zone: chute, do: [{end: lose}]},"
                                    "{when: enter, zone: mark, do: [{end: win}]}]"));
    puzzle_play("L");
    EXPECT_REFUSED("R", "illegal_choice", "the level is lost");
    puzzle_play("< R");
    EXPECT_TEXT(puzzle_result()->ending, "solved");
}

Test(puzzle_triggers, the_solver_tells_positions_apart_by_their_variables)
{
    puzzle_begin("@m", PARTS LEVEL("goal: trigger, triggers: ["
                                   "{when: enter, zone: mark, do: [{add: {n: 1}}]},"
                                   "{when: change, variable: n, if: {n: 3}, do: [{end: win}]}]"));
    rp_solution solution = {0};
    staged->rules->mode->solve(staged->rules, &staged->setup, &(rp_search_limits){1000}, &solution);
    EXPECT_EQ(solution.choices.count, 5);
    free(solution.choices.items);
}

static const char *dealings_after(const char *letters)
{
    rp_pack *pack = compile_text(puzzle_pack_text(
        "@k>", GOODS PIECES("key: {drops: lucky}")
                   RULES("triggers: [{when: win, lacks: {star: 1}, do: [{give: {star: 1}}]}]")));
    puzzle_open(pack, "test", NULL);
    bring(staged, 1, "");
    rp_match_seat(staged, 0, 1, NULL);
    puzzle_play(letters);
    return dealings_of(staged, 1);
}

Test(puzzle_triggers, undo_neither_duplicates_loot_nor_rolls_it_again)
{
    const char *straight = dealings_after("RR");
    EXPECT_CONTAINS(straight, "gem+");
    EXPECT_CONTAINS(straight, " star+1(under 1)");
    EXPECT_TEXT(dealings_after("R<R0R<>R"), straight);
    EXPECT_TEXT(dealings_after("R<q"), "");
}
