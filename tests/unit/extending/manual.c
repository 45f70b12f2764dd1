/* The code in docs/extending.md. */
#include "server/game/puzzle/board.h"
#include "tests/unit/puzzle/stage.h"

PUZZLE_SUITE(manual);

extern const rp_puzzle_behaviour rp_puzzle_ice;
extern const rp_mode rp_nim_mode;

Test(puzzle_manual, ice_slides_until_it_is_stopped_and_undo_brings_it_back)
{
    puzzle_begin("@$...$.", "");
    ((rp_puzzle *)staged)->pieces.items[1].behaviour = &rp_puzzle_ice;
    puzzle_play("R");
    EXPECT_BOARD(".@..$$.");
    puzzle_play("<");
    EXPECT_BOARD("@$...$.");
}

static const char *take(rp_match *match, int seat, int32_t count)
{
    rp_verdict verdict = rp_match_choose(match, seat, match->tick, &(rp_choice){0, {{count}}});
    return verdict.objection ? verdict.objection : "";
}

Test(manual, nim_is_played_saved_loaded_and_won)
{
    struct {
        rp_rules base;
        int32_t stones;
    } rules = {{.mode = &rp_nim_mode, .players_max = 2}, 5};
    rp_events events = {0};
    rp_match *first = rp_match_new(&rules.base, NULL, &(rp_seed){0}, &events);
    rp_match_seat(first, 0, 11, NULL);
    rp_match_seat(first, 1, 22, NULL);
    EXPECT_CONTAINS(take(first, 1, 1), "not your turn");
    EXPECT_CONTAINS(take(first, 0, 4), "one to three");
    EXPECT_TEXT(take(first, 0, 2), "");

    rp_buffer saved = {0};
    rp_match_save(first, &saved);
    rp_match *second = rp_match_load(&rules.base, rp_buffer_bytes(&saved), &events);
    EXPECT_TEXT(take(second, 1, 3), "");
    rp_result result;
    rp_match_result(second, &result);
    EXPECT_EQ(result.standings.items[1].account, 22);
    EXPECT_EQ(result.standings.items[1].outcome, RP_OUTCOME_WIN);
    EXPECT_EVENTS(second, 2, "take");

    rp_result_free(&result);
    rp_match_free(first);
    rp_match_free(second);
    rp_buffer_free(&saved);
    free(events.items);
}
