#include "tests/e2e/puzzle/riddles.h"

E2E_SUITE(puzzle_bots);

static bool has_stored(const server *host, size_t count, const char *condition)
{
    return json_array_size(SQL(host, "SELECT id FROM matches WHERE %s", condition)) >= count;
}

static bool have_all_played(const server *host, size_t bots)
{
    return json_array_size(SQL(host, "SELECT DISTINCT account_id FROM match_players")) == bots;
}

static json_t *stop(process *bots, int count)
{
    json_t *summary = value_parse(ASSERT_SUCCEEDS(process_stop(bots, SIGINT)));
    ASSERT_MATCHES(summary, "{'joined': %d, 'errors': 0, 'desyncs': 0, 'actions_lost': 0}", count);
    cr_assert_gt(int_at(summary, "checksums"), 0);
    return summary;
}

#define START(host, count, ...)                                                                    \
    BOTS_START(host, "--mode", "puzzle", "--hurry", "--seconds", "100", "--json", "--bots", count, \
               __VA_ARGS__)

static void solve_at_par(const char *rules, const char *over, int hunters)
{
    server *host = SERVE_RIDDLES();
    process *bots = START(host, "6", "--rules", rules, "--transport", over);
    WAIT_UNTIL(has_stored(host, 3, "ending = 'solved' AND undos > 0") && have_all_played(host, 6));
    cr_assert_gt(int_at(stop(bots, 6), "hits"), 0);

    json_t *best =
        SQL(host, "SELECT mode, map, difficulty, players, min(moves) AS par FROM matches "
                  "WHERE moves GROUP BY mode, map, difficulty, players");
    json_t *solution = ASK(peer_guest(host, TCP), "{'type': 'solution', 'rules': '%s'}", rules);
    ASSERT_MATCHES(best,
                   "[{'mode': 'puzzle', 'map': 'cellar', 'difficulty': 'normal', 'players': %d, "
                   "'par': %lld}]",
                   hunters, int_at(solution, "par"));
    ASSERT_MATCHES(SQL(host, "SELECT DISTINCT sum(kills) AS kills, min(outcome) AS outcome FROM "
                             "matches JOIN match_players ON match_id = id WHERE moves GROUP BY id"),
                   "[{'kills': 1, 'outcome': 'win'}]");
}

Test(puzzle_bots, stray_undo_and_solve_alone_and_their_results_are_stored)
{
    solve_at_par("solo", "tcp", 1);
}

Test(puzzle_bots, solve_together_over_websocket)
{
    solve_at_par("pair", "ws", 2);
}

Test(puzzle_bots, play_the_starter_pack)
{
    server *host = server_launch((launch){WORDS(SERVE)});
    process *bots = START(host, "4", "--transport", "tcp");
    WAIT_UNTIL(has_stored(host, 4, "ending = 'solved'") && have_all_played(host, 4));
    ASSERT_MATCHES(stop(bots, 4), "{'rules': 'puzzle'}");
}

Test(puzzle_bots, wander_and_give_up_where_there_are_no_hints)
{
    server *host = SERVE_RIDDLES();
    process *bots = START(host, "4", "--rules", "contest");
    WAIT_UNTIL(has_stored(host, 1, "ending = 'gave_up'") && have_all_played(host, 4));
    stop(bots, 4);
}

static int32_t match_field(const peer *client, const char *name)
{
    const rp_mirror *mirror = client->mirror;
    int kind = rp_mirror_entity_kind(mirror, "match");
    size_t index = 0;
    while (rp_mirror_at(mirror, index).kind != kind) index++;
    return rp_mirror_at(mirror, index).fields[rp_mirror_entity_field(mirror, kind, name)];
}

Test(puzzle_bots, ask_to_take_back_a_partners_wrong_move)
{
    server *host = SERVE_RIDDLES();
    peer *person = peer_player(host, TCP, "pair");
    process *bots = START(host, "1", "--rules", "pair");
    do peer_await(person, "update");
    while (match_field(person, "turn") != 0);
    json_t *choices = json_object_get(ASK(person, "{'type': 'solution'}"), "choices");
    ASSERT_MATCHES(json_array_get(choices, 0), "{'seat': 0, 'choice': 'move'}");
    ASSERT_MATCHES(CHOOSE(person, 0, "wait", "{}"), "{'type': 'reply'}");
    do peer_await(person, "update");
    while (match_field(person, "proposer") != 1);
    cr_assert_eq(match_field(person, "moves"), 1);
    ASSERT_MATCHES(CHOOSE(person, person->mirror->tick, "consent", "{}"), "{'type': 'reply'}");
    peer_await(person, "update");
    cr_assert_eq(match_field(person, "moves"), 0);
    stop(bots, 1);
}
