/* What is kept of how matches were played, and the views over it. */
#include "tests/e2e/console/staff.h"

E2E_SUITE(console_history);

static void await_matches(const server *host, int count)
{
    WAIT_UNTIL(sql_number(host, "SELECT count(*) FROM matches") >= count);
}

Test(console_history, a_weapons_usage_agrees_with_the_matchs_own_tally)
{
    server *host = staffed_start();
    process *bots = BOTS_START(host, "--rules", "scuffle", "--bots", "3", "--seconds", "600");
    WAIT_UNTIL(sql_number(host, "SELECT count(*) FROM live_players WHERE kills > 0") >= 2);
    ASSERT_SUCCEEDS(
        ADMIN(host, "close", dump_at(json_array_get(ADMIN_JSON(host, "rooms"), 0), "room")));
    await_matches(host, 1);
    process_kill(bots);

    json_t *rows = SQL(host, "SELECT kind, thing, damage - damage_dealt AS damage_off, "
                             "u.kills - p.kills AS kills_off, damage = 10 * hits AS is_even "
                             "FROM match_usage AS u JOIN match_players AS p "
                             "USING (match_id, account_id) WHERE uses > 0 AND u.kills > 0 LIMIT 2");
    const char *row = "{'kind': 'weapon', 'thing': 'stick', 'damage_off': 0, 'kills_off': 0, "
                      "'is_even': 1}";
    ASSERT_MATCHES(rows, "[%s, %s]", row, row);
}

Test(console_history, skills_are_counted_for_the_player_whose_side_used_them)
{
    server *host = server_launch((launch){WORDS(SERVE)});
    process *bots =
        BOTS_START(host, "--mode", "battle", "--bots", "2", "--seconds", "600", "--hurry");
    await_matches(host, 2);
    process_kill(bots);
    cr_assert_gt(sql_number(host, "SELECT count(*) FROM skill_win_rates WHERE damage_per_use > 0"),
                 0);
    /* Poison and reflected blows are in the tally alone. */
    cr_assert_eq(sql_number(host, "SELECT count(*) FROM match_players AS p WHERE kills < "
                                  "(SELECT sum(kills) FROM match_usage AS u "
                                  "WHERE (u.match_id, u.account_id) = (p.match_id, p.account_id))"),
                 0);
}

Test(console_history, usage_is_counted_in_a_match_continued_on_the_same_connection)
{
    server *host = server_launch((launch){WORDS(SERVE)});
    player only =
        enter(host, "{'type': 'create', 'rules': 'battle_practice', "
                    "'setup': {'enemies': 'goblin_camp'}, 'loadout': {'party': 'vanguard'}}");
    peer *client = only.client;
    ASSERT_MATCHES(choose(client, "guard"), "{'type': 'reply'}");
    ASSERT_MATCHES(ASK(client, "{'type': 'leave'}"), "{'suspended': true}");
    peer_sit(client, ASK(client, "{'type': 'join', 'room': %lld}", int_at(only.seat, "room")));
    peer_await(client, "update");
    ASSERT_MATCHES(ASK(client,
                       "{'type': 'choose', 'sequence': %d, 'choice': 'item', "
                       "'with': {'item': 'potion', 'target': 2}}",
                       client->mirror->tick),
                   "{'type': 'reply'}");
    ASK(client, "{'type': 'leave', 'abandon': true}");
    await_matches(host, 1);
    ASSERT_MATCHES(SQL(host, "SELECT thing, uses FROM match_usage WHERE kind = 'item'"),
                   "[{'thing': 'potion', 'uses': 1}]");
}

static void add_duel(int match, int winner, int loser)
{
    tamper("riposte",
           formatted("INSERT INTO matches (id, mode, rules, started_at, ended_at, ticks, players, "
                     "ending, top_score, is_practice, is_ranked, mode_version, pack) "
                     "VALUES (%d, 'arena', 'duel', datetime(), datetime(), 1, 2, 'score', 0, 0, 0, "
                     "1, ''); "
                     "INSERT INTO match_players (match_id, account_id, ended_at, side, outcome, "
                     "left_early, score, kills, deaths, damage_dealt, damage_taken, longest_combo, "
                     "criticals, reflections) "
                     "SELECT %d, column1, datetime(), 0, column2, 0, 0, 0, 0, 0, 0, 0, 0, 0 "
                     "FROM (VALUES (%d, 'win'), (%d, 'loss'))",
                     match, match, winner, loser));
}

Test(console_history, win_rates_go_by_share_of_use_and_uncanny_aim_stands_out)
{
    server *host = staffed_start();
    for (int i = 0; i < 3; i++) peer_guest(host, TCP);
    add_duel(1, 1, 2);
    add_duel(2, 3, 2);
    tamper("riposte",
           "INSERT INTO match_usage VALUES "
           "(1, 1, 'weapon', 'bow', 75, 72, 720, 3), (1, 1, 'weapon', 'axe', 25, 5, 0, 0),"
           "(2, 1, 'weapon', 'bow', 200, 60, 600, 1), (2, 2, 'weapon', 'axe', 75, 15, 0, 0),"
           "(3, 2, 'weapon', 'bow', 125, 48, 480, 2)");
    ASSERT_MATCHES(SQL(host, "SELECT * FROM weapon_win_rates"),
                   "[{'rules': 'duel', 'weapon': 'bow', 'players': 3, 'win_rate': 0.636, "
                   "'uses': 400, 'hits_per_use': 0.45, 'damage_per_use': 4.5, 'kills': 6},"
                   " {'weapon': 'axe', 'players': 2, 'win_rate': 0.2}]");
    ASSERT_MATCHES(ADMIN_JSON(host, "suspects"),
                   "[{'account': 1, 'sign': 'hits_per_attack', 'figure': 0.96, 'usual': 0.33, "
                   "'detail': 'bow in duel'}]");

    tamper("riposte", "UPDATE match_players SET ended_at = '2020-02-0' || match_id || ' 12:00:00';"
                      "UPDATE accounts SET created_at = '2020-02-01 09:00:00'");
    ASSERT_MATCHES(SQL(host, "SELECT * FROM daily_players"),
                   "[{'day': '2020-02-02', 'players': 2, 'new_players': 0, 'matches': 1},"
                   " {'day': '2020-02-01', 'players': 2, 'new_players': 2, 'matches': 1}]");
}

Test(console_history, a_view_tells_where_puzzles_are_given_up)
{
    server *host = staffed_start();
    walk(sit_down(host, "solo").client, STEPS_TO_EXIT);
    player quitter = sit_down(host, "solo");
    walk(quitter.client, 2);
    ASSERT_DONE(choose(quitter.client, "give_up"));
    await_matches(host, 2);
    ASSERT_MATCHES(SQL(host, "SELECT * FROM puzzle_give_ups"),
                   "[{'level': 'corridor', 'attempts': 2, 'solved': 1, 'given_up': 1, "
                   "'give_up_rate': 0.5, 'rounds_before_giving_up': 2.0}]");
}
