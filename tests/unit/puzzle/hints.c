#include "server/hints/hints.h"
#include "tests/support/packs.h"
#include "tests/unit/puzzle/stage.h"

enum { UNANSWERED = -2, STOPPED = -1 };

static uv_loop_t loop;
static rp_hints hints;

static void set_up(void)
{
    uv_loop_init(&loop);
    hints = (rp_hints){.loop = &loop};
}

static void tear_down(void)
{
    rp_hints_free(&hints);
    uv_loop_close(&loop);
}

SUITE(puzzle_hints, .init = set_up, .fini = tear_down);

static void note_par(void *par, const rp_riddle *riddle, const rp_solution *solution)
{
    cr_assert_eq(riddle->rules, rp_pack_rules(riddle->pack, rp_bytes_of_text("test")));
    *(int *)par = solution ? (int)solution->choices.count : STOPPED;
}

/* The pack is let go of at once, as after a reload. */
static bool ask(const char *drawing, int seed, int *par)
{
    rp_pack *pack = compile_text(puzzle_pack_text(drawing, format_text(LEVEL("seed: %d"), seed)));
    rp_riddle riddle = {pack, rp_pack_rules(pack, rp_bytes_of_text("test")), rp_no_picks};
    riddle.setup.fields[RP_PUZZLE_SETUP_LEVEL] = 0;
    riddle.setup.fields[RP_PUZZLE_SETUP_DIFFICULTY] = RP_PUZZLE_NORMAL;
    riddle.setup.fields[RP_PUZZLE_SETUP_HUNTERS] = 1;
    if (par) *par = UNANSWERED;
    bool is_taken = rp_hints_request(&hints, &riddle, par ? note_par : NULL, par);
    if (par && (rp_hints_find(&hints, &riddle) != NULL) != (*par >= 0))
        cr_assert_fail("an answer must come at once exactly when the solution is known");
    rp_pack_release(pack);
    return is_taken;
}

Test(puzzle_hints, one_search_answers_all_who_wait_and_is_kept_for_its_pack)
{
    int pars[3];
    cr_assert(ask("@..>", 0, &pars[0]) && ask("@..>", 0, &pars[1]) && ask("@>", 0, &pars[2]));
    EXPECT_EQ(pars[0], UNANSWERED);
    EXPECT_EQ(hints.queued, 2);
    uv_run(&loop, UV_RUN_DEFAULT);
    EXPECT_TEXT(format_text("%d %d %d", pars[0], pars[1], pars[2]), "3 3 1");

    cr_assert(ask("@..>", 0, &pars[0]));
    EXPECT_EQ(pars[0], 3);
}

Test(puzzle_hints, a_new_pack_displaces_what_was_found_for_others_but_no_search)
{
    int old, present, sought;
    cr_assert(ask("@>", 0, &old) && ask("@.>", 0, &present));
    uv_run(&loop, UV_RUN_DEFAULT);
    cr_assert(ask("@..>", 0, &sought));

    rp_pack *pack = compile_text(puzzle_pack_text("@.>", LEVEL("seed: 0")));
    rp_hints_keep_only(&hints, pack);
    rp_pack_release(pack);
    cr_assert(ask("@>", 0, &old) && ask("@.>", 0, &present));
    EXPECT_EQ(old, UNANSWERED);
    EXPECT_EQ(present, 2);
    uv_run(&loop, UV_RUN_DEFAULT);
    EXPECT_TEXT(format_text("%d %d", old, sought), "1 3");
}

Test(puzzle_hints, a_search_can_be_started_with_nobody_waiting)
{
    int par;
    cr_assert(ask("@.>", 0, NULL));
    uv_run(&loop, UV_RUN_DEFAULT);
    cr_assert(ask("@.>", 0, &par));
    EXPECT_EQ(par, 2);
}

Test(puzzle_hints, the_queue_is_bounded_and_those_on_it_can_still_be_waited_for)
{
    int par;
    int taken = 0;
    while (taken < 2000 && ask("@>", taken, NULL)) taken++;
    EXPECT_EQ(taken, 1024);
    cr_assert(ask("@>", 5, &par));
    uv_run(&loop, UV_RUN_DEFAULT);
    EXPECT_EQ(par, 1);
}

Test(puzzle_hints, stopping_answers_everyone_and_starts_nothing_more)
{
    int pars[2];
    cr_assert(ask("@>", 1, &pars[0]) && ask("@>", 2, &pars[1]));
    rp_hints_stop(&hints);
    cr_assert_not(ask("@>", 3, NULL));
    uv_run(&loop, UV_RUN_DEFAULT);
    EXPECT_EQ(pars[0], STOPPED);
    EXPECT_EQ(pars[1], STOPPED);
}
