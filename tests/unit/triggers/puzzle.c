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

Test(puzzle_triggers, one_who_has_given_up_gets_no_share_of_what_the_rest_find)
{
    puzzle_open(compile_text(puzzle_pack_text("@k./@..", GOODS PIECES("key: {drops: lucky}")
                                                             RULES("min_players: 2"))),
                "test", NULL);
    for (int seat = 0; seat < 2; seat++) {
        bring(staged, seat + 1, "");
        rp_match_seat(staged, seat, seat + 1, NULL);
    }
    puzzle_play("2q R");
    EXPECT_CONTAINS(dealings_of(staged, 1), "gem+");
    EXPECT_TEXT(dealings_of(staged, 2), "");
}

Test(puzzle_triggers, a_monster_that_a_move_brings_in_waits_for_the_next_round)
{
    puzzle_begin("@mv", TRIGGERS("{when: enter, zone: mark, do: [{spawn: rat, at: chute}]}"));
    puzzle_play("R");
    SAW(0, "hit");
    puzzle_play(".");
    SAW(1, "hit");
}

Test(puzzle_triggers, a_boss_enters_a_zone_with_any_of_its_cells_and_only_once)
{
    puzzle_begin("BB....@/BBm....",
                 WORDS_FOR_TRIGGERS PIECES("mark: {behaviour: marker, symbol: m},"
                                           "boss: {phases: [{chases: true}]}")
                     LEVEL("triggers: [{when: enter, zone: mark, of: boss, do: [{add: {n: 1}}]}]"));
    for (int round = 0; round < 3; round++) {
        puzzle_play(".");
        EXPECT_TEXT(variables_of(staged), "n=1");
    }
}

#define SECOND_WAVE                                                                                \
    PARTS LEVEL("goal: both, triggers: [{when: cleared, once: true, "                              \
                "do: [{spawn: sloth, at: chute}]}]")

Test(puzzle_triggers, monsters_that_come_once_the_last_hunter_is_out_come_too_late)
{
    puzzle_begin("@>sv", SECOND_WAVE);
    puzzle_play("RR");
    EXPECT_TEXT(puzzle_result()->ending, "solved");
}

Test(puzzle_triggers, the_solver_gets_past_a_position_with_no_hunter_left_in_it)
{
    puzzle_begin("@>sv", SECOND_WAVE);
    rp_solution solution = {0};
    staged->rules->mode->solve(staged->rules, &staged->setup, &(rp_search_limits){1000}, &solution);
    EXPECT_EQ(solution.choices.count, 2);
    free(solution.choices.items);
}

Test(puzzle_triggers, a_tally_that_healing_lets_grow_without_end_stops_at_its_most)
{
    puzzle_begin("@r", PIECES("hunter: {health: 1000000}, rat: {damage: 999999}")
                           LEVEL("triggers: [{when: timer, turns: 1, do: [{heal: 999999}]}]"));
    puzzle_play(repeat_text(".", 2200));
    EXPECT_EQ(puzzle_result()->standings.items[0].tally.damage_taken, 1000000000);
    puzzle_save_and_load();
}

Test(puzzle_triggers, the_solver_gives_up_sooner_where_they_make_each_move_costly)
{
    enum { POSITIONS = 100 };
    const char *busy =
        format_text("{when: timer, turns: 1, do: [%s]},", repeat_text("{add: {n: 1}},", 32));
    puzzle_begin("@.#>", format_text(TRIGGERS("%s"), repeat_text(busy, 128)));
    rp_solution solution;
    staged->rules->mode->solve(staged->rules, &staged->setup, &(rp_search_limits){POSITIONS},
                               &solution);
    EXPECT_EQ(solution.status, RP_SEARCH_GAVE_UP);
    cr_assert_lt(solution.positions, POSITIONS / 4);
}
