/* riposte replay verify */
#include "tests/e2e/replays/films.h"
#include "tests/e2e/support/database.h"

#include <unistd.h>

E2E_SUITE(verifying);

#define VERIFY(...) RUN(SERVER_PROGRAM, "replay", "verify", "--data", "data", __VA_ARGS__)

Test(verifying, passes_matches_of_every_mode_while_the_server_plays_more)
{
    server *host = SERVER_START("--grace", "600");
    process *bots[] = {BOTS_START(host, "--mode", "arena", "--bots", "2", "--seconds", "2"),
                       BOTS_START(host, "--mode", "battle", "--bots", "2", "--seconds", "2"),
                       BOTS_START(host, "--mode", "puzzle", "--bots", "2", "--seconds", "2")};
    for (size_t i = 0; i < RP_COUNT(bots); i++) {
        ASSERT_SUCCEEDS(VERIFY("--all"));
        ASSERT_SUCCEEDS(process_finish(bots[i]));
    }
    server_stop(host, SIGTERM);
    const char *report = ASSERT_SUCCEEDS(VERIFY("--all", "--json"));
    ASSERT_MATCHES(value_parse(report), "{'verified': %lld, 'differs': 0, 'unchecked': 0}",
                   database_number(ROOMS_DB, "SELECT count(*) FROM rooms"));
    for (const char *const *mode = WORDS("arena", "battle", "puzzle"); *mode; mode++)
        ASSERT_CONTAINS(report, formatted("\"mode\":\"%s\"", *mode));
}

/* The change is to the second of two solved puzzles, whose id is to end its SQL. */
static void assert_found(const char *change, const char *status, const char *reason)
{
    server *host = game_start();
    player sound = solve_corridor(host);
    player changed = solve_corridor(host);
    server_stop(host, SIGTERM);
    database_change(ROOMS_DB, formatted("%s = %lld", change, room_of(&changed)));

    const process *all = VERIFY("--all", "--json");
    cr_assert_eq(all->status, 1);
    ASSERT_MATCHES(
        value_parse(all->out),
        "{'matches': [{'match': %lld, 'status': 'verified', 'tick': 4}, {'status': '%s'}], "
        "'verified': 1, '%s': 1}",
        room_of(&sound), status, status);
    const process *one = VERIFY(formatted("%lld", room_of(&changed)));
    cr_assert_eq(one->status, 1);
    ASSERT_CONTAINS(one->out, reason);
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(VERIFY(formatted("%lld", room_of(&sound)))), "verified");
    cr_assert_eq(VERIFY("--all", "--allow-unchecked")->status, strcmp(status, "differs") == 0);
}

Test(verifying, finds_a_journal_that_leads_elsewhere)
{
    assert_found(
        "UPDATE journals SET (entries, checksum) = (SELECT entries, checksum FROM journals "
        "WHERE page = 3) WHERE page = 2 AND room_id",
        "differs", "differs: page 2 of its journal");
}

Test(verifying, finds_a_damaged_journal)
{
    assert_found("UPDATE journals SET entries = x'00' WHERE page = 2 AND room_id", "differs",
                 "damaged");
}

Test(verifying, finds_a_journal_that_lacks_its_end)
{
    assert_found("DELETE FROM journals WHERE page = 5 AND room_id", "differs", "another result");
}

Test(verifying, does_not_run_a_journal_under_other_rules)
{
    assert_found("UPDATE journals SET mode_version = 0 WHERE room_id", "unchecked",
                 "cannot be checked: it was played under version 0");
}

Test(verifying, finds_a_checkpoint_that_is_not_where_the_journal_leads)
{
    server *host = game_start();
    for (int steps = 1; steps <= 2; steps++) walk(sit_down(host, "solo").client, steps);
    server_stop(host, SIGTERM);
    ASSERT_SUCCEEDS(VERIFY("--all"));
    database_change(ROOMS_DB, "UPDATE checkpoints SET (state, checksum) = "
                              "(SELECT state, checksum FROM checkpoints ORDER BY room_id)");
    ASSERT_CONTAINS(VERIFY("--all")->out, "its checkpoint is not where its journal leads\n"
                                          "1 verified, 1 differ, 0 cannot be checked\n");
}

Test(verifying, says_what_is_wrong_with_a_call)
{
    ASSERT_FAILS(VERIFY("--all"), 1, "cannot read the data folder data");
    cr_assert_neq(access("data", F_OK), 0);
    server_stop(game_start(), SIGTERM);
    ASSERT_MATCHES(value_parse(ASSERT_SUCCEEDS(VERIFY("--all", "--json"))), "{'matches': []}");
    ASSERT_FAILS(VERIFY("12"), 1, "has no match 12");
    ASSERT_FAILS(VERIFY("twelve"), 2, "not the id of a match");
    ASSERT_FAILS(VERIFY("12", "--all"), 2, "either");
    ASSERT_FAILS(VERIFY("--json"), 2, "either");
    ASSERT_FAILS(RUN(SERVER_PROGRAM, "replay"), 2, "'verify'");
    database_change(ROOMS_DB, "PRAGMA user_version = 1000");
    ASSERT_FAILS(VERIFY("--all"), 1, "newer Riposte");
}
