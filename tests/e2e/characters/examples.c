/* The example games, as `riposte init` writes them, played to their ends by bots. */
#include "tests/e2e/characters/mine.h"

#include <time.h>

/* With no time limit, since a campaign may take minutes. The bots have one of their own. */
TestSuite(examples, .init = sandbox_enter, .fini = sandbox_leave);

static server *serve(const char *address)
{
    return SERVER_START("--pack", "game", "--listen", address);
}

static size_t count_wins(const server *host)
{
    return json_array_size(SQL(host, "SELECT 1 FROM match_players WHERE outcome = 'win'"));
}

/* For waits that are longer than WAIT_UNTIL allows. */
static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 500 * RP_NS_PER_MS}, NULL);
}

/* Part of the way through, the server crashes, and comes back with more in its pack. */
static server *play_through(const char *example, const char *bots, size_t wins_before_the_crash)
{
    const char *address = reserve_address();
    ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "init", "game", "--example", example));
    server *host = serve(address);
    process *swarm =
        BOTS_START(host, "--campaign", "--hurry", "--json", "--bots", bots, "--seconds", "360");
    while (count_wins(host) < wins_before_the_crash && !process_has_ended(swarm)) pause_briefly();
    server_kill(host);
    write_file("game/a-new-season.yaml", "goods: {ribbon: {kind: item, start: 1}}\n");
    host = serve(address);

    while (!process_has_ended(swarm)) pause_briefly();
    /* Not by its exit status: a crash may cost an arena some inputs. */
    ASSERT_MATCHES(value_parse(process_finish(swarm)->out),
                   "{'campaigns_finished': %s, 'errors': 0, 'desyncs': 0}", bots);
    return host;
}

static size_t count_owners(const server *host, const char *goods, const char *condition)
{
    return json_array_size(
        SQL(host, "SELECT 1 FROM possessions WHERE goods = '%s' AND %s", goods, condition));
}

Test(examples, are_sound_and_pass_their_scenarios)
{
    for (const char *const *example = WORDS("dungeon", "blocks"); *example; example++) {
        ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "init", *example, "--example", *example));
        ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "check", *example)), "no faults");
        ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "sim", *example));
    }
    ASSERT_FAILS(RUN(SERVER_PROGRAM, "init", "x", "--example", "chess"), 2, "dungeon or blocks");
}

Test(examples, bots_solve_all_ten_levels_of_blocks_across_a_crash_and_an_update)
{
    server *host = play_through("blocks", "2", 6);
    WAIT_UNTIL(count_owners(host, "star", "count = 10") == 2);
    cr_assert_eq(count_owners(host, "ribbon", "count = 1"), 2);
    cr_assert_eq(json_array_size(SQL(host, "SELECT DISTINCT level FROM records")), 10);
}

Test(examples, a_party_of_bots_wins_the_dungeon_across_a_crash_and_an_update)
{
    server *host = play_through("dungeon", "3", 3);
    WAIT_UNTIL(count_owners(host, "crown", "count = 1") == 3);
    cr_assert_eq(count_owners(host, "xp", "count >= 140"), 3);
    cr_assert_eq(count_owners(host, "mail", "is_equipped"), 3);
    cr_assert_eq(count_owners(host, "ribbon", "count = 1"), 3);
    ASSERT_MATCHES(SQL(host, "SELECT rules FROM matches JOIN match_players ON match_id = id "
                             "WHERE outcome = 'win' GROUP BY rules ORDER BY min(sequence)"),
                   "[{'rules': 'gatehouse'}, {'rules': 'crypt'}, {'rules': 'warden'}, "
                   "{'rules': 'throne'}]");
}
