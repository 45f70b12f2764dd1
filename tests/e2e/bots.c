#include "tests/e2e/support/server.h"

E2E_SUITE(bots);

static bool has_stored_fights(const server *host)
{
    return json_array_size(SQL(host, "SELECT id FROM matches JOIN match_players ON match_id = id "
                                     "WHERE ending = 'time' AND damage_dealt > 0 GROUP BY id")) >=
           3;
}

static void play_and_check(const char *transport)
{
    server *host = server_start();
    process *bots = BOTS_START(host, "--mode", "arena", "--bots", "8", "--seconds", "100",
                               "--transport", transport, "--json");
    WAIT_UNTIL(has_stored_fights(host) && server_figure(host, "players") == 8);
    json_t *summary = value_parse(ASSERT_SUCCEEDS(process_stop(bots, SIGINT)));

    ASSERT_MATCHES(summary, "{'rules': 'quick', 'joined': 8, 'errors': 0, 'desyncs': 0, "
                            "'actions_lost': 0}");
    cr_assert_gt(int_at(summary, "checksums"), 0);
    cr_assert_gt(int_at(summary, "hits"), 0);
    cr_assert_gt(int_at(summary, "actions_acknowledged"), 0);
    cr_assert_geq(int_at(summary, "matches_finished"), 3);
    ASSERT_MATCHES(SQL(host, "SELECT DISTINCT mode, rules, map, ticks FROM matches "
                             "WHERE ending = 'time'"),
                   "[{'mode': 'arena', 'rules': 'quick', 'map': 'pit', 'ticks': 60}]");
    ASSERT_MATCHES(SQL(host, "SELECT id FROM matches WHERE players != "
                             "(SELECT count(*) FROM match_players WHERE match_id = id)"),
                   "[]");
    ASSERT_MATCHES(SQL(host, "SELECT count(*) AS n FROM accounts"), "[{'n': 8}]");
}

Test(bots, fight_over_the_native_stream_and_their_results_are_stored)
{
    play_and_check("tcp");
}

Test(bots, fight_over_websocket_and_their_results_are_stored)
{
    play_and_check("ws");
}

Test(bots, play_the_starter_pack_and_report_every_figure)
{
    server *host = server_launch((launch){WORDS(SERVE)});
    json_t *summary =
        value_parse(ASSERT_SUCCEEDS(BOTS_RUN(host, "--bots", "16", "--seconds", "2", "--json")));

    ASSERT_MATCHES(summary, "{'joined': 16, 'errors': 0, 'desyncs': 0, 'resumed': 0}");
    for (const char *const *key =
             WORDS("hits", "matches_finished", "actions_acknowledged", "actions_lost");
         *key; key++)
        cr_assert_geq(int_at(summary, *key), 0);
    for (const char *const *key = WORDS("seconds", "updates_per_player_second", "update_gap_p99_ms",
                                        "payload_bytes_per_player_second");
         *key; key++)
        cr_assert_gt(json_real_value(json_object_get(summary, *key)), 0, "%s", *key);
}

Test(bots, sum_up_for_people_and_keep_progress_off_a_pipe)
{
    process *bots = BOTS_RUN(server_start(), "--bots", "2", "--seconds", "1", "--rules", "pair");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(bots), "2 of 2 bots played 'pair'");
    cr_assert_str_empty(bots->err);
}

Test(bots, name_the_rule_sets_when_asked_for_an_unknown_one)
{
    process *bots = BOTS_RUN(server_start(), "--rules", "chess");
    ASSERT_FAILS(bots, 1, "no rule set 'chess'");
    ASSERT_CONTAINS(bots->err, "scuffle");
}

Test(bots, take_the_mode_from_the_rule_set_unless_they_are_given_another)
{
    server *host = SERVER_START("--grace", "0");
    ASSERT_SUCCEEDS(BOTS_RUN(host, "--rules", "battle", "--bots", "1", "--seconds", "1"));
    ASSERT_FAILS(BOTS_RUN(host, "--rules", "battle", "--mode", "puzzle"), 1,
                 "no puzzle rule set 'battle'");
}

Test(bots, fail_if_the_server_never_comes_back)
{
    server *host = server_start();
    process *bots =
        BOTS_START(host, "--bots", "2", "--seconds", "100", "--rules", "pair", "--json");
    WAIT_UNTIL(server_figure(host, "players") == 2);
    server_stop(host, SIGTERM);

    cr_assert_eq(process_stop(bots, SIGINT)->status, 1);
    ASSERT_CONTAINS(bots->err, "did not come back");
    ASSERT_MATCHES(value_parse(bots->out), "{'joined': 2, 'errors': 2}");
}
