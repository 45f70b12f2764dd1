/* Bots play the starter pack's battles to their ends. */
#include "tests/e2e/support/server.h"

E2E_SUITE(battle_bots);

static size_t count_stored(const server *host, const char *condition)
{
    return json_array_size(
        SQL(host, "SELECT id FROM matches JOIN match_players ON match_id = id WHERE %s GROUP BY id",
            condition));
}

/* Returns once three battles have been fought out, and stored. */
static server *play(const char *rules, const char *transport)
{
    server *host = server_launch((launch){WORDS(SERVE)});
    process *bots = BOTS_START(host, "--mode", "battle", "--rules", rules, "--bots", "6", "--hurry",
                               "--seconds", "100", "--transport", transport, "--json");
    WAIT_UNTIL(count_stored(host, "ending = 'knockout' AND damage_dealt > 0") >= 3);
    json_t *summary = value_parse(ASSERT_SUCCEEDS(process_stop(bots, SIGINT)));

    ASSERT_MATCHES(summary, "{'joined': 6, 'errors': 0, 'desyncs': 0, 'actions_lost': 0}");
    cr_assert_gt(int_at(summary, "hits"), 0);
    cr_assert_gt(int_at(summary, "actions_acknowledged"), 0);
    cr_assert_gt(int_at(summary, "matches_finished"), 0);
    ASSERT_MATCHES(SQL(host, "SELECT DISTINCT mode, rules FROM matches"),
                   "[{'mode': 'battle', 'rules': '%s'}]", rules);
    return host;
}

Test(battle_bots, fight_the_ai_and_their_results_are_stored)
{
    server *host = play("battle", "tcp");
    cr_assert_eq(count_stored(host, "players != 1 OR map IS NULL"), 0);
    cr_assert_eq(count_stored(host, "ending = 'knockout' AND outcome = 'none'"), 0);
    cr_assert_eq(count_stored(host, "outcome = 'win' AND kills < 4"), 0);
}

Test(battle_bots, fight_each_other_and_what_one_side_deals_the_other_takes)
{
    server *host = play("battle_duel", "ws");
    ASSERT_MATCHES(SQL(host,
                       "SELECT id FROM matches JOIN match_players ON match_id = id "
                       "WHERE ending = 'knockout' GROUP BY id HAVING count(*) != 2 "
                       "OR sum(outcome = 'win') != sum(outcome = 'loss') "
                       "OR sum(damage_dealt) != sum(damage_taken) OR sum(kills) != sum(deaths)"),
                   "[]");
}

Test(battle_bots, practise_with_undo)
{
    cr_assert_eq(count_stored(play("battle_practice", "tcp"), "NOT is_practice"), 0);
}
