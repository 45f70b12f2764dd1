#include "tests/e2e/puzzle/riddles.h"

E2E_SUITE(puzzle_playing);

#define ACCEPTED(sequence) "{'type': 'reply', 'sequence': %d}", sequence

Test(puzzle_playing, a_wrong_choice_gets_a_named_error_and_uses_no_sequence_number)
{
    server *host = SERVE_RIDDLES();
    peer *first = peer_player(host, TCP, "pair");
    ASSERT_REFUSED(CHOOSE(first, 0, "wait", "{}"), "out_of_turn");
    peer *second = peer_player(host, WS, "pair");

    ASSERT_REFUSED(CHOOSE(second, 0, "wait", "{}"), "out_of_turn");
    ASSERT_REFUSED(CHOOSE(first, 0, "move", "{'direction': 'up'}"), "illegal_choice");
    ASSERT_REFUSED(CHOOSE(first, 0, "move", "{'direction': 'north'}"), "bad_field");
    ASSERT_REFUSED(CHOOSE(first, 0, "move", "{'direction': 4}"), "bad_field");
    ASSERT_REFUSED(CHOOSE(first, 0, "undo", "{}"), "illegal_choice");
    ASSERT_REFUSED(CHOOSE(first, 0, "fly", "{}"), "illegal_choice");
    ASSERT_MATCHES(CHOOSE(first, 0, "move", "{'direction': 'right'}"), ACCEPTED(1));
    ASSERT_REFUSED(CHOOSE(first, 0, "move", "{'direction': 'right'}"), "stale_choice");
    ASSERT_REFUSED(CHOOSE(second, 0, "wait", "{}"), "stale_choice");
    ASSERT_MATCHES(CHOOSE(second, 1, "wait", "{}"), ACCEPTED(2));
}

Test(puzzle_playing, deadlines_pass_by_themselves_until_the_absent_forfeit)
{
    server *host = SERVE_RIDDLES();
    peer *first = peer_player(host, TCP, "hurried");
    peer_player(host, TCP, "hurried");
    cr_assert_leq(int_at(peer_await(first, "deadline"), "ms"), 100);
    ASSERT_MATCHES(peer_await(first, "result"),
                   "{'ending': 'forfeit', 'players': [{'outcome': 'loss', 'left_early': true}, "
                   "{'outcome': 'loss', 'left_early': true}]}");
}

E2E_SUITE(puzzle_solutions);

#define SOLUTION(client, keys) ASK(client, "{'type': 'solution', " keys "}")

Test(puzzle_solutions, the_one_for_a_seats_own_match_wins_it_and_the_result_is_stored)
{
    server *host = SERVE_RIDDLES();
    peer *client = peer_guest(host, TCP);
    peer_sit(client,
             ASK(client, "{'type': 'create', 'rules': 'solo', 'setup': {'difficulty': 'hard'}}"));
    json_t *solution = ASK(client, "{'type': 'solution'}");
    ASSERT_MATCHES(solution, "{'status': 'solved', "
                             "'setup': {'level': 'cellar', 'difficulty': 'hard', 'hunters': 1}}");

    int sequence = 0;
    CHOOSE(client, sequence++, "wait", "{}");
    CHOOSE(client, sequence++, "undo", "{}");
    size_t index;
    json_t *next;
    json_array_foreach (json_object_get(solution, "choices"), index, next)
        ASSERT_MATCHES(CHOOSE(client, sequence++, text_at(next, "choice"), dump_at(next, "with")),
                       "{'type': 'reply'}");
    ASSERT_MATCHES(peer_await(client, "result"), "{'ending': 'solved'}");
    const char *query = "SELECT difficulty, moves, undos FROM matches";
    WAIT_UNTIL(json_array_size(SQL(host, "%s", query)) == 1);
    ASSERT_MATCHES(SQL(host, "%s", query), "[{'difficulty': 'hard', 'moves': %lld, 'undos': 1}]",
                   int_at(solution, "par"));
}

Test(puzzle_solutions, without_hints_only_the_par_is_given)
{
    peer *client = peer_guest(SERVE_RIDDLES(), WS);
    long long par = int_at(SOLUTION(client, "'rules': 'solo'"), "par");
    json_t *answer = SOLUTION(client, "'rules': 'contest'");
    ASSERT_MATCHES(answer, "{'status': 'solved', 'par': %lld}", par);
    cr_assert_null(json_object_get(answer, "choices"));
}

Test(puzzle_solutions, an_unsolvable_level_has_no_par)
{
    json_t *answer = SOLUTION(peer_guest(SERVE_RIDDLES(), TCP),
                              "'rules': 'hopeless', 'setup': {'level': 'sealed'}");
    ASSERT_MATCHES(answer, "{'status': 'unsolvable'}");
    cr_assert_null(json_object_get(answer, "par"));
}

Test(puzzle_solutions, a_request_that_names_no_puzzle_is_refused)
{
    server *host = server_launch((launch){WORDS(SERVE)});
    ASSERT_REFUSED(SOLUTION(peer_connect(host, TCP), "'rules': 'puzzle'"), "out_of_phase");
    peer *client = peer_guest(host, TCP);
    ASSERT_REFUSED(ASK(client, "{'type': 'solution'}"), "bad_field");
    ASSERT_REFUSED(SOLUTION(client, "'rules': 'chess'"), "not_found");
    ASSERT_REFUSED(SOLUTION(client, "'rules': 'skirmish'"), "not_found");
    ASSERT_REFUSED(SOLUTION(client, "'rules': 'puzzle', 'setup': {'level': 'attic'}"), "bad_field");
    ASSERT_REFUSED(SOLUTION(client, "'rules': 'puzzle', 'setup': {'hunters': 2}"),
                   "illegal_choice");
    ASSERT_REFUSED(ASK(peer_player(host, TCP, "skirmish"), "{'type': 'solution'}"), "not_found");
}

static void write_game(const char *drawing)
{
    write_file("game/pack.yaml", read_file(RIDDLES "/pack.yaml"));
    write_file("game/walk.yaml", formatted("levels: {walk: {goal: exit, drawing: '%s'}}\n"
                                           "rules: {walk: {mode: puzzle, levels: [walk]}}\n",
                                           drawing));
}

Test(puzzle_solutions, after_a_reload_a_match_keeps_its_own_par)
{
    write_game("@.>");
    server *host = SERVER_START("--pack", "game");
    peer *client = peer_player(host, TCP, "walk");
    ASSERT_MATCHES(SOLUTION(client, "'rules': 'walk'"), "{'par': 2}");
    write_game("@...>");
    ASSERT_SUCCEEDS(ADMIN(host, "reload"));
    ASSERT_MATCHES(SOLUTION(client, "'rules': 'walk'"), "{'par': 4}");
    ASSERT_MATCHES(ASK(client, "{'type': 'solution'}"), "{'par': 2}");
}

Test(puzzle_solutions, a_long_search_holds_up_neither_other_requests_nor_a_stop)
{
    server *host = SERVE_RIDDLES();
    peer *patient = peer_guest(host, TCP);
    peer *hasty = peer_guest(host, TCP);
    for (const char *const *difficulty = WORDS("normal", "hard"); *difficulty; difficulty++) {
        json_t *request = value_of(formatted("{'type': 'solution', 'id': 99, 'rules': 'hopeless', "
                                             "'setup': {'level': 'warehouse', 'difficulty': '%s'}}",
                                             *difficulty));
        peer_send(patient, request);
        peer_send(hasty, request);
    }
    ASSERT_SERVED(hasty);
    peer_hang_up(hasty);
    ASSERT_SERVED(patient);
    server_stop(host, SIGTERM);
    ASSERT_REFUSED(peer_receive(patient), "shutting_down");
}

E2E_SUITE(puzzle_check);

Test(puzzle_check, prints_pars_blames_an_unsolvable_level_and_says_where_it_gave_up)
{
    write_file("game/pack.yaml", read_file(RIDDLES "/pack.yaml"));
    process *check = RUN(SERVER_PROGRAM, "check", "game", "--positions", "2000");
    cr_assert_eq(check->status, 1);
    ASSERT_CONTAINS(check->out, "level cellar, difficulty normal, hunters 1: par 6\n");
    ASSERT_CONTAINS(check->out, "level warehouse, difficulty hard, hunters 1: gave up after ");
    ASSERT_CONTAINS(check->out, "game/pack.yaml:19:3: level sealed, difficulty normal, hunters 1: "
                                "unsolvable; none of the 2 positions that can be reached wins\n");
    ASSERT_CONTAINS(check->err, "has 2 unsolvable set-ups");
    ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "check", "game", "--positions", "0"));
}
